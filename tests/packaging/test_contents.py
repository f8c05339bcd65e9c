import plistlib
import tomllib
from pathlib import Path
from typing import get_args, get_type_hints

from designer.cli.commands import COMMANDS
from designer.content.folders import data_folder
from designer.rulesets import GAMES

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = get_args(get_type_hints(data_folder)["name"])


def test_the_wheel_carries_each_folder_to_where_the_app_looks():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert wheel["sources"] == {name: f"designer/_data/{name}" for name in FOLDERS}
    assert set(wheel["only-include"]) == {"designer", *FOLDERS}


def test_the_bundle_carries_the_data_and_no_scripts(script):
    carried = {Path(folder, Path(file).name) for file, folder in script("bundle").own_data()}
    assert Path("designer/_data/resources/themes/ink.toml") in carried
    assert Path("designer/_data/docs/games/quantum.md") in carried
    assert {path.parts[2] for path in carried} == set(FOLDERS)
    assert not [path for path in carried if path.suffix in (".py", ".pyc")]


def test_the_bundle_has_what_is_imported_by_name(script):
    commands = {module for module, _ in COMMANDS.values()}
    games = {f"designer.rulesets.{game}.game" for game in GAMES}
    assert commands | games <= set(script("bundle").own_modules())


def test_a_mac_is_told_of_the_file_type(script):
    plist = plistlib.loads(plistlib.dumps(script("bundle").INFO_PLIST))
    [opened], [declared] = plist["CFBundleDocumentTypes"], plist["UTExportedTypeDeclarations"]
    assert opened["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert declared["UTTypeTagSpecification"] == {"public.filename-extension": ["dungeon"]}
