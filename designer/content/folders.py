"""Where the app's own data is, and its user's."""

import os
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent


def data_folder(name: Literal["docs", "libraries", "resources", "sample_dungeons"]) -> Path:
    """A wheel carries the data inside the package; a checkout has it beside the package."""
    installed = _PACKAGE / "_data" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def user_folder() -> Path:
    """Holds settings, the user's library and recovery copies. `OVERFIEND_HOME` moves it."""
    return Path(os.environ.get("OVERFIEND_HOME") or user_data_path("Overfiend", appauthor=False))
