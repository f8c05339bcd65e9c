import gc
import os
from itertools import count
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# The rest is as the app sets itself up, in designer/__main__.py.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
gc.set_threshold(100_000)
_FOLDERS = count()


def pytest_collection_finish():
    """The modules and the tests are there to stay, so the collector need not look through them."""
    gc.freeze()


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
