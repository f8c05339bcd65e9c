"""The part of the smoke test that needs a Linux desktop's tools."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable

from smoke_user import PATIENCE, User, expect

MIME_TYPE = "application/x-overfiend-dungeon"
_TOOLS = ("desktop-file-validate", "update-mime-database", "update-desktop-database", "gio")


def try_desktop(user: User) -> str | None:
    tools = {name: shutil.which(name) or "" for name in _TOOLS}
    if sys.platform != "linux" or not all(tools.values()):
        return f"SKIPPED: it needs {', '.join(_TOOLS)}"
    for name, tool in tools.items():
        (user.path / name).symlink_to(tool)
    names = ("by name.dungeon", "by content")
    for name in names:
        shutil.copy(user.samples[0], user.folder / name)

    def known() -> list[bool]:
        asked = (("info", "-a", "standard::content-type", name) for name in names)
        return [MIME_TYPE in user.run(*words, program="gio") for words in asked]

    user.run("desktop")
    entry = str(user.home / "share/applications/overfiend.desktop")
    expect(not user.run(entry, program="desktop-file-validate"), "the menu entry is valid")
    expect(all(known()), "a dungeon is known by its name and by its content")
    expect("overfiend.desktop" in user.run("mime", MIME_TYPE, program="gio"), "Overfiend opens it")
    user.run("desktop", "--remove")
    expect(not any(known()), "the file type has gone")
    return None


def try_window(user: User) -> str | None:
    """The first start, which opens a sample; then Play, Balance, Print and the manual."""
    if not (user.variables.get("DISPLAY") and shutil.which("xdotool")):
        return "SKIPPED: it needs an X display and xdotool"
    user.variables["QT_QPA_PLATFORM"] = "xcb"
    with (user.folder / "window.log").open("wb") as log:
        app = subprocess.Popen([user.program], cwd=user.folder, env=user.variables, stderr=log)
    try:
        window = _window_called(app, "Supper Bell")
        for name, keys in (("design", "ctrl+1"), ("play", "ctrl+2"), ("balance", "ctrl+3")):
            _press(window, keys)
            _look(user, app, name)
        expect(_workers_of(app), "Balance has its workers")
        for title, keys in (("Print", "ctrl+p"), ("Manual", "F1")):
            _press(window, keys)
            dialog = _window_called(app, title)
            _look(user, app, title.lower())
            _press(dialog, "Escape")
            time.sleep(2)
        _press(window, "ctrl+q")
        _wait(lambda: app.poll() is not None, "the app quits")
    finally:
        app.kill()
        app.wait()
    said = user.read("window.log").decode(errors="replace")
    expect(app.returncode == 0 and "Traceback" not in said, f"it ends quietly, and not so: {said}")
    expect(not (user.home / "faults.log").exists(), f"there is no faults.log in {user.home}")
    return None


def _xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


def _window_called(app: subprocess.Popen[bytes], title: str) -> str:
    words = ("search", "--all", "--onlyvisible", "--pid", str(app.pid), "--name", title)
    _wait(lambda: app.poll() is not None or _xdotool(*words), f"a window is called {title}")
    expect(app.poll() is None, "the app is still running: see window.log")
    return _xdotool(*words).split()[0]


def _press(window: str, keys: str) -> None:
    _xdotool("windowfocus", "--sync", window, "sleep", "1", "key", keys)


def _look(user: User, app: subprocess.Popen[bytes], name: str) -> None:
    """Give it time to work, and keep a picture if ImageMagick is there to take one."""
    time.sleep(12 if name in ("balance", "print") else 3)
    expect(app.poll() is None, f"the app outlives {name}: see window.log")
    if shutil.which("import"):
        subprocess.call(["import", "-window", "root", user.folder / f"window-{name}.png"])


def _workers_of(app: subprocess.Popen[bytes]) -> list[str]:
    found = subprocess.run(
        ["ps", "-ww", "-o", "args=", "--ppid", str(app.pid)], capture_output=True
    )
    return [line for line in found.stdout.decode().splitlines() if "multiprocessing-fork" in line]


def _wait(happened: Callable[[], object], that: str) -> None:
    end = time.monotonic() + PATIENCE / 3
    while not happened():
        expect(time.monotonic() < end, that)
        time.sleep(0.5)
