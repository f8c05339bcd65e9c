import importlib
from pathlib import Path

import pytest


@pytest.fixture
def script(monkeypatch):
    """The launcher's modules are loose files beside it."""
    monkeypatch.syspath_prepend(Path(__file__).resolve().parents[2] / "packaging")
    return importlib.import_module
