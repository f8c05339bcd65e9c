import pytest

from tests.ui.design.user import User


@pytest.fixture
def user(qtbot, monkeypatch):
    """At a new, empty dungeon."""
    user = User(qtbot, monkeypatch, new=True)
    user.settle()
    yield user
    assert user.answers == [], "a question that was expected was never asked"
    user.leave()
