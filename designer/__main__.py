"""Where every process begins: `overfiend`, `overfiend-window`, the bundle and `python -m`."""

import gc
import os
import sys

_WHILE_LOADING = 100_000
"""New objects between collections. Imports make about that many, and none is rubbish."""


def start() -> int:
    gc.set_threshold(_WHILE_LOADING)
    # Neither is used here, and each costs time: a thread for every core, and a search of packages.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    from designer.cli import main

    status = main()
    # Python would otherwise look through everything several times on its way out.
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(start())
