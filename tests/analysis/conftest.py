import pytest

from designer.analysis.simulate.workers import Workers


@pytest.fixture(scope="package")
def workers():
    """The tests share them, since they are slow to start."""
    with Workers(2) as pool:
        yield pool
