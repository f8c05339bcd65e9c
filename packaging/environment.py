"""The checkout's own Python environment, made from the pinned versions. Standard library only."""

import compileall
import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from systems import this_system, why_unsuited

ROOT = Path(__file__).resolve().parent.parent


class SetupError(Exception):
    """The message tells the user what to do about it."""


def say(words: str) -> None:
    """Standard output belongs to the command, which may be printing JSON."""
    print(words, file=sys.stderr, flush=True)


def program_in(folder: Path, name: str) -> Path:
    return folder / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}")


class Environment:
    """It is whole only while it holds a receipt, which is written last and lists what is in it."""

    def __init__(self, root: Path, folder: str = ".venv", tools: str = "dev") -> None:
        self.root = root
        self.folder = root / folder
        self.python = program_in(self.folder, "python")
        self._app = root / "packaging" / "requirements.txt"
        self._tools = root / "packaging" / f"requirements-{tools}.txt"
        self._receipt = self.folder / "installed.txt"

    def prepare(self, *, with_tools: bool) -> None:
        pins = [self._app, self._tools] if with_tools else [self._app]
        try:
            wanted = [f"{sys.version_info[:2]} {sys.base_prefix!a}", *map(_fingerprint, pins)]
            if self._installed()[: len(wanted)] != wanted:
                with _alone(self._app):
                    self._install(pins, wanted)
        except OSError as error:
            raise SetupError(
                f"Could not set up {self.folder}: {error}\n"
                "Close Overfiend if it is open, and keep it in a folder that you may write in."
            ) from error

    def _installed(self) -> list[str]:
        if not (self.python.exists() and self._receipt.exists()):
            return []
        return self._receipt.read_text("ascii", "replace").splitlines()

    def _install(self, pins: list[Path], wanted: list[str]) -> None:
        had = self._installed()
        if had[: len(wanted)] == wanted:
            return  # Another launcher did it while this one waited.
        if why := why_unsuited(this_system()):
            raise SetupError(why)
        say(f"Setting up {self.folder}. This is done once, and takes a minute or two.")
        self._receipt.unlink(missing_ok=True)
        if had[:2] != wanted[:2]:
            had = []
            self._create()
        installed = self._pip(pins)
        # Failing to fetch the tools must not cost somebody an app that worked.
        self._receipt.write_text("\n".join(wanted if installed else had), "ascii")
        if not installed:
            raise SetupError(
                "The packages could not be installed; pip's reason is above. "
                "Check the network and the free disk space, then run this again."
            )
        # As pip does for what it installs. Where Python may keep no bytecode, starts are slow.
        compileall.compile_dir(self.root / "designer", quiet=2)

    def _create(self) -> None:
        if not (find_spec("venv") and find_spec("ensurepip")):
            package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
            raise SetupError(
                "This Python lacks its venv module. On Debian or Ubuntu, add it with:\n"
                f"    sudo apt-get install {package}"
            )
        import venv

        if self.folder.exists():
            shutil.rmtree(self.folder)
        try:
            venv.create(self.folder, symlinks=os.name != "nt", with_pip=True)
        except subprocess.CalledProcessError as error:
            raise SetupError(f"Python could not put pip into {self.folder}: {error}") from error
        paths = {"base": str(self.folder), "platbase": str(self.folder)}
        packages = Path(sysconfig.get_path("purelib", "venv", paths))
        # A relative path outlasts a move of the checkout, and has no letters to misread.
        (packages / "overfiend.pth").write_text(os.path.relpath(self.root, packages), "ascii")

    def _pip(self, pins: list[Path]) -> bool:
        command = [str(self.python), "-m", "pip", "install", "--disable-pip-version-check"]
        command += ["--no-input", "--no-deps", "--only-binary=:all:"]
        command += [f"--requirement={file}" for file in pins]
        command += [] if sys.stderr.isatty() else ["--quiet"]
        status = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        if status < 0:
            raise SetupError("The installation was stopped. Run this again to start it afresh.")
        return status == 0


def _fingerprint(pins: Path) -> str:
    return f"{pins.name} {hashlib.sha256(pins.read_bytes()).hexdigest()}"


@contextmanager
def _alone(file: Path) -> Iterator[None]:
    """A second double-click waits for the first. The system drops a killed launcher's lock."""
    with file.open("rb") as held:
        if not _lock(held.fileno()):
            say("Waiting for another copy of Overfiend to finish setting up.")
            while not _lock(held.fileno()):
                time.sleep(0.5)
        yield


def _lock(handle: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            # Nobody may read a locked byte, so take one far beyond the end.
            os.lseek(handle, 2**30, os.SEEK_SET)
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is from a disk that has no locks, which is no reason to stop.
        return not isinstance(error, BlockingIOError | PermissionError)
    return True
