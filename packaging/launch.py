"""What `run.py` does, once it knows that Python is new enough. Standard library only."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from environment import ROOT, Environment, SetupError, program_in, say
from qt_libraries import FOR_A_WINDOW, FOR_DRAWING, provide

SOURCES = ("designer", "docs", "packaging", "tests")
CHECKS = {
    "ruff check": ("-m", "ruff", "check", *SOURCES),
    "ruff format": ("-m", "ruff", "format", "--check", *SOURCES),
    "mypy": ("-m", "mypy"),
    "import-linter": ("-c", "from importlinter.cli import lint_imports_command as lint; lint()"),
}


def main(words: list[str]) -> int:
    environment = Environment(ROOT)
    try:
        if words[:1] == ["test"]:
            _test(environment, words[1:])
        if words == ["check"]:
            return _check(environment)
        if words == ["bundle"]:
            _bundle()
        _app(environment, words)
    except SetupError as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


def _test(environment: Environment, words: list[str]) -> NoReturn:
    provide(FOR_DRAWING)
    environment.prepare(with_tools=True)
    os.chdir(ROOT)
    _become([str(environment.python), "-m", "pytest", *(words or ["-n", "auto"])])


def _check(environment: Environment) -> int:
    """Every check runs, so that one pass shows all there is to mend."""
    environment.prepare(with_tools=True)
    failed = [
        name
        for name, words in CHECKS.items()
        if subprocess.call([str(environment.python), *words], cwd=ROOT)
    ]
    say(f"Failed: {', '.join(failed)}" if failed else "All the checks passed.")
    return int(bool(failed))


def _bundle() -> NoReturn:
    """In an environment of its own, so that no test tool can find its way in."""
    provide(FOR_A_WINDOW)
    environment = Environment(ROOT, "build/venv", tools="bundle")
    environment.prepare(with_tools=True)
    _become([str(environment.python), str(ROOT / "packaging" / "bundle.py")])


def _app(environment: Environment, words: list[str]) -> NoReturn:
    provide(libraries_for(words))
    environment.prepare(with_tools=False)
    # -P keeps a folder of the user's that happens to be called "designer" off the path.
    arguments = ["-P", "-m", "designer", *words]
    if sys.platform == "win32" and opens_window(words):
        sys.exit(run_without_console([str(program_in(environment.folder, "pythonw")), *arguments]))
    _become([str(environment.python), *arguments])


def opens_window(words: list[str]) -> bool:
    if {"-h", "--help"} & set(words):
        return False
    return not words or words[0] == "open" or (len(words) == 1 and Path(words[0]).is_file())


def run_without_console(command: list[str]) -> int:
    """Windows ends every program that uses a console when that is closed, and asks nothing.

    The launcher stays only to pass on the reason, should the app fail.
    """
    say("Overfiend is opening. You may close this window: the app will stay open.")
    variables = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    with tempfile.TemporaryFile() as output:
        # Not `subprocess.call`, which would kill the app if the launcher were interrupted.
        status = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=variables,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        ).wait()
        output.seek(0)
        if said := output.read().decode("utf-8", "replace").strip():
            say(said)
    return status


def libraries_for(words: list[str]) -> dict[str, str]:
    """Only a window and a picture need Qt."""
    if opens_window(words):
        platform = os.environ.get("QT_QPA_PLATFORM") or (
            "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
        )
        return FOR_A_WINDOW if platform == "xcb" and os.environ.get("DISPLAY") else FOR_DRAWING
    pictures = any(word.lower().endswith((".png", ".dd2vtt")) for word in words)
    return FOR_DRAWING if pictures or words[0] == "desktop" else {}


def _become(command: list[str]) -> NoReturn:
    """Signals then go straight to the app. Windows has no true `exec`."""
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
