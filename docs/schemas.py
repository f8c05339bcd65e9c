"""Makes the JSON Schemas of the app's own files from its models: `python docs/schemas.py`."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

from designer.engine.saved_state import Snapshot
from designer.formats.native import dungeon_file, library_file, party_file, saved_game
from designer.formats.native.envelope import MARK, Envelope
from designer.formats.native.terrain_rows import SYMBOLS
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.limits import MAX_LEVELS
from designer.model.party import Party
from designer.model.things import AnyThing

FOLDER = Path(__file__).parent / "schema"
_HINTS = ("editor", "when", "ours", "fixed", "discriminator")
"""What the models say to the inspector and to pydantic, which means nothing in a schema."""

Row = Annotated[str, Field(pattern=f"^[{''.join(SYMBOLS.values())}]*$")]
Png = Annotated[
    str, Field(json_schema_extra={"contentEncoding": "base64", "contentMediaType": "image/png"})
]
Pictures = (dict[Annotated[str, Field(pattern="^[0-9a-f]{64}$")], Png], {})


def _written(name: str, *models: type[BaseModel], **changes: Any) -> type[BaseModel]:
    """The fields of these models, but for what the file holds in another way or not at all."""
    fields = {key: (f.annotation, f) for model in models for key, f in model.model_fields.items()}
    kept: dict[str, Any] = {key: field for key, field in (fields | changes).items() if field}
    return create_model(name, __config__=ConfigDict(extra="forbid"), **kept)


def _file(envelope: Envelope, model: type[BaseModel], **changes: Any) -> type[BaseModel]:
    marks = {MARK: (Literal[envelope.kind], ...), "format": (Literal[envelope.format], ...)}
    return _written(f"Overfiend {envelope.kind}", model, **marks, **changes)


def _tidied(part: Any) -> Any:
    if isinstance(part, list):
        return [_tidied(item) for item in part]
    if not isinstance(part, dict):
        return part
    tidy = {key: _tidied(value) for key, value in part.items() if key not in _HINTS}
    if "default" in part:
        tidy["default"] = part["default"]
    if fields := part.get("properties"):
        tidy["properties"] = {name: _tidied(field) for name, field in fields.items()}
        if "const" in fields.get("type", ()):
            # A thing's type has a default in its model, but is all that tells it apart in a file.
            tidy["required"] = ["type", *part["required"]]
    if "patternProperties" in part:
        tidy["additionalProperties"] = False
    return tidy


def schemas() -> dict[str, dict[str, Any]]:
    """By the ending of the file that each describes."""
    level = _written(
        "Level",
        Level,
        dungeon_file.LevelContents,
        chunks=None,
        terrain=(list[Row], []),
        things=(list[AnyThing], []),
    )
    levels = (list[level], Field(min_length=1, max_length=MAX_LEVELS))
    dungeon = _file(dungeon_file.ENVELOPE, Dungeon, levels=levels, pictures=Pictures)
    play = (dict[Literal[*Snapshot.model_fields], Any], ...)
    files = {
        "dungeon": dungeon,
        "party": _file(party_file.ENVELOPE, Party),
        "library": _file(library_file.ENVELOPE, library_file.Shelf, pictures=Pictures),
        "delve": _file(
            saved_game.ENVELOPE, saved_game.SavedGame, dungeon=(dungeon, ...), snapshot=play
        ),
    }
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {name: dialect | _tidied(model.model_json_schema()) for name, model in files.items()}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, schema in schemas().items():
        text = json.dumps(schema, ensure_ascii=False, indent=1) + "\n"
        (FOLDER / f"{name}.json").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
