import ctypes
import json
import runpy
import shutil
import subprocess
import sys
from io import BytesIO
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from PIL import Image

from designer import desktop
from designer.cli import main
from designer.desktop import linux
from designer.desktop.icon_files import icon_set
from designer.formats import save_dungeon
from designer.model.dungeon import Dungeon
from designer.ui.dialogs import messages
from designer.ui.dialogs.desktop import offer_desktop

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they would change a real desktop")
TOOLS = ("gio", "update-mime-database", "update-desktop-database", "desktop-file-validate")
with_tools = pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason="needs a desktop's tools")


@pytest.fixture(autouse=True)
def share(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_DATA_DIRS"):
        monkeypatch.setenv(name, str(tmp_path / "share"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    return tmp_path / "share"


def said(*words):
    return subprocess.check_output(words, text=True)


@with_tools
def test_a_dungeon_is_known_by_name_and_by_content_until_it_is_removed(share, tmp_path):
    files = [tmp_path / "cave.dungeon", tmp_path / "cave"]
    for file in files:
        save_dungeon(Dungeon(), file)

    def known():
        asked = (said("gio", "info", "-a", "standard::content-type", file) for file in files)
        return [linux.MIME_TYPE in answer for answer in asked]

    assert main(["desktop"]) == 0
    assert said("desktop-file-validate", share / "applications/overfiend.desktop") == ""
    assert known() == [True, True]
    assert "overfiend.desktop" in said("gio", "mime", linux.MIME_TYPE)
    assert main(["desktop", "--remove"]) == 0
    assert known() == [False, False]
    assert not list(share.rglob("*overfiend*"))


@with_tools
def test_the_entry_passes_on_words_that_a_shell_would_spoil(share, tmp_path):
    heard, odd = tmp_path / "heard", 'é "a" $b `c` \\ 100% it\'s'
    code = "import json, sys; json.dump(sys.argv[2:], open(sys.argv[1], 'w'))"
    linux.add([sys.executable, "-c", code, str(heard), odd])
    entry = share / "applications/overfiend.desktop"
    assert said("desktop-file-validate", entry) == ""
    said("gio", "launch", entry, tmp_path / "my cave.dungeon")
    assert json.loads(heard.read_bytes()) == [odd, str(tmp_path / "my cave.dungeon")]


def test_a_folder_that_cannot_be_made_is_explained(share, capsys):
    share.touch()
    assert main(["desktop"]) == 2
    assert "cannot be changed" in capsys.readouterr().err


def test_the_window_offers_to_add_and_then_to_remove(monkeypatch):
    answers, states = iter(("Cancel", "Add it", "Remove it")), []
    monkeypatch.setattr(messages, "tell", Mock())
    monkeypatch.setattr(
        messages, "ask", lambda _, __, ___, *offered: offered[offered.index(next(answers))]
    )
    for _ in range(3):
        offer_desktop(None)
        states.append(desktop.is_added())
    assert states == [False, True, False]


@pytest.mark.parametrize("kind", ["ico", "icns"])
def test_the_icon_is_a_white_mark_on_a_disc(kind):
    icon = Image.open(BytesIO(icon_set(kind))).convert("RGBA")
    assert icon.width >= 256
    assert icon.getpixel((0, 0))[3] == 0
    assert icon.getpixel((icon.width // 2, icon.height // 10))[3] == 255
    assert (255, 255, 255, 255) in {colour for _, colour in icon.getcolors(10**6)}


def test_on_windows_only_the_users_keys_are_written_and_they_are_taken_away(monkeypatch):
    keys = {}
    registry = SimpleNamespace(
        HKEY_CURRENT_USER=keys,
        REG_SZ=1,
        SetValue=lambda root, key, _, value: root.update({key: value}),
        QueryValue=lambda root, key: root.get(key, ""),
        DeleteKey=lambda root, key: root.pop(key, None),
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(ctypes, "windll", Mock(), raising=False)
    with monkeypatch.context() as pretend:
        pretend.setattr(sys, "platform", "win32")
        windows = SimpleNamespace(**runpy.run_module("designer.desktop.windows"))
    windows.add([r"C:\My Games\overfiend-window.exe", "open"])
    kind = keys[r"Software\Classes\.dungeon"]
    command = keys[rf"Software\Classes\{kind}\shell\open\command"]
    assert command == r'"C:\My Games\overfiend-window.exe" open "%1"'
    assert windows.is_added()
    windows.remove()
    assert not any(keys.values())
