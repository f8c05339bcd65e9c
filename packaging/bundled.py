"""The bundle's main script."""

import multiprocessing
import os
import sys

from designer.__main__ import start


def spare_other_programs() -> None:
    """A PDF viewer opened from here must load the system's libraries, and not the bundle's."""
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original
    else:
        os.environ.pop("LD_LIBRARY_PATH", None)
    # A worker then finds the bundle's for itself.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    multiprocessing.freeze_support()
    if sys.platform == "linux":
        spare_other_programs()
    sys.exit(start())
