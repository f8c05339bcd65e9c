import os
from itertools import count
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
_FOLDERS = count()


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    """No test touches the real user's settings, library or recovery copies."""
    # A numbered folder would list all the others first.
    folder = tmp_path_factory.mktemp(f"user{next(_FOLDERS)}", numbered=False)
    monkeypatch.setenv("OVERFIEND_HOME", str(folder))
    return folder


@pytest.fixture
def shared():
    """The folder of reference material beside the checkout. Tests that use it skip without it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference material is not beside this checkout")
    return folder
