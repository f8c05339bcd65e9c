import json

import pytest
from jsonschema import Draft202012Validator

from designer.content.folders import data_folder
from designer.formats import open_dungeon, save_dungeon
from designer.formats.native import dungeon_file
from designer.formats.native.saved_game import ENVELOPE, open_game, save_game
from docs.schemas import FOLDER, schemas
from tests.promises.frozen import FORMAT1, frozen, stored

FILES = [
    *(file for kind in FOLDER.glob("*.json") for file in frozen(f"*.{kind.stem}")),
    *data_folder("sample_dungeons").glob("*.dungeon"),
]
FILES.sort()


def migrated(data, envelope):
    head = {"overfiend": data["overfiend"], "format": envelope.format}
    return json.loads(json.dumps(envelope.unwrap(data, "f") | head))


def faults(data, suffix):
    schema = stored(FOLDER / f"{suffix[1:]}.json")
    return [f"{e.json_path}: {e.message}" for e in Draft202012Validator(schema).iter_errors(data)]


def test_the_published_schemas_are_those_of_the_models():
    published = {file.stem: stored(file) for file in FOLDER.glob("*.json")}
    assert published == schemas(), "run python docs/schemas.py"
    Draft202012Validator.check_schema(published["delve"])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_samples_and_frozen_files_fit_their_schemas(file):
    data = stored(file)
    if file.suffix == ".dungeon":
        data = migrated(data, dungeon_file.ENVELOPE)
    elif file.suffix == ".delve":
        data = migrated(data, ENVELOPE)
        data["dungeon"] = migrated(data["dungeon"], dungeon_file.ENVELOPE)
    assert faults(data, file.suffix) == []


def test_what_is_saved_today_fits_its_schema(tmp_path):
    save_dungeon(open_dungeon(FORMAT1 / "winter.dungeon"), tmp_path / "new.dungeon")
    save_game(open_game(FORMAT1 / "d8.delve")[0], tmp_path / "new.delve")
    assert [faults(stored(file), file.suffix) for file in tmp_path.glob("new.*")] == [[], []]


@pytest.mark.parametrize(
    "flaw",
    [
        {"terrain": ["..x"]},
        {"walls": [[0, 0, "south", "wall"]]},
        {"things": [{"id": 2, "at": [0, 0]}]},
        {"things": [{"type": "door", "id": 2, "at": [0, 0]}]},
        {"things": [{"type": "event", "id": 2, "at": [0, 0], "when": "never"}]},
        {"chunks": {}},
    ],
)
def test_the_schema_refuses_what_the_app_refuses(flaw):
    sound = {"overfiend": "dungeon", "format": 2, "next_id": 3, "levels": [{"id": 1}]}
    assert not faults(sound, ".dungeon")
    assert faults(sound | {"levels": [{"id": 1, **flaw}]}, ".dungeon")
