"""The three ways to install. Each fills a scratch folder, and gives the `overfiend` program."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import ROOT, program_in


def from_wheel(scratch: Path) -> Path:
    """`build` makes the wheel from the sdist, so both are tried."""
    builder = _with_installed(scratch / "builder", "build")
    subprocess.check_call([program_in(builder, "python"), "-m", "build", "-o", scratch, ROOT])
    [wheel] = scratch.glob("*.whl")
    return program_in(_with_installed(scratch / "venv", str(wheel)), "overfiend")


def from_git(scratch: Path) -> Path:
    return program_in(_with_installed(scratch / "venv", f"git+{ROOT.as_uri()}"), "overfiend")


def from_bundle(scratch: Path) -> Path:
    subprocess.check_call([sys.executable, ROOT / "packaging" / "run.py", "bundle"])
    shutil.unpack_archive(max(ROOT.glob("dist/Overfiend-*"), key=os.path.getmtime), scratch)
    inside = {
        "win32": "Overfiend/overfiend.exe",
        "darwin": "Overfiend.app/Contents/MacOS/overfiend",
    }
    return scratch / inside.get(sys.platform, "Overfiend/overfiend")


def _with_installed(folder: Path, requirement: str) -> Path:
    subprocess.check_call([sys.executable, "-m", "venv", folder])
    subprocess.check_call([program_in(folder, "python"), "-m", "pip", "install", "-q", requirement])
    return folder


INSTALLS = {"wheel": from_wheel, "git": from_git, "bundle": from_bundle}
