"""What other people's scripts and files may name, a fact a line.

`python -m tests.promises.surface` adds new facts to `pinned/`. It never takes one away.
"""

import contextlib
import inspect
import io
import json
import re
import tempfile
import tomllib
from dataclasses import MISSING, fields, is_dataclass
from enum import EnumType
from pathlib import Path
from typing import get_args, get_type_hints

import typer
from pydantic_core import to_jsonable_python

import designer
from designer import formats
from designer.cli import main
from designer.cli.commands import _commands_for
from designer.content.folders import data_folder
from designer.content.props import prop_kinds
from designer.content.themes import themes
from designer.engine.board.features import Loot
from designer.engine.core.log import Began
from designer.engine.core.words import Line
from designer.engine.saved_state import Facts
from designer.formats.native.house_rule_sets import HouseRuleSet
from designer.formats.native.terrain_rows import SYMBOLS
from designer.generation.theme_format import LOCAL_NAMES, STORY_NAMES, DungeonTheme
from designer.generation.themes import theme_files
from designer.model import errors
from designer.printing import PARTS
from designer.rulesets import GAMES, rulebooks, ruleset
from docs.schemas import schemas

PINNED = Path(__file__).parent / "pinned"
SKETCH = "party: Thief\ng = Goblin\nO = Ogre\n@...g.OO#$\n....g.OO#.\n"
DEN = "party: Thief\nd = Devil\n@d\n..\n"
TABLES = {
    "dungeoneer": "Name,Attack,Defence,Magic,Move,Toughness\nImp,1,2,1,1,2\nBad,x,x,x,x,x\n",
    "fudge": "Name,Attack skill,ODF,DDF\nImp,Fair,2,1\n",
    "quantum": "Name,Stamina,Combat,Defense,Damage\nImp,4,1,8,1d6\n",
    "d8": "Name,Level,Luck,Armour\nImp,2,3,0\n",
    "kazuhiko": "Name,Strength,Will\nImp,2,2\n",
}
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_LIMIT = re.compile(rf"(.* has ({'|'.join(_UPPER + _LOWER)})) (\S+)")


def commands():
    yield from (f"print --parts {part}" for part in PARTS)
    yield from (f"generate --theme {theme}" for theme in theme_files(own=False))
    group = typer.main.get_command(_commands_for("--help"))
    for name, command in {"overfiend": group, **group.commands}.items():
        yield name
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for place, argument in enumerate(arguments, 1):
            yield f"{name} argument {place}"
            if not argument.required:
                yield f"{name} argument {place} may be left out"
        for option in command.params:
            for flag in () if option in arguments else (*option.opts, *option.secondary_opts):
                yield f"{name} {flag}{'' if option.is_flag else ' VALUE'}"
                if not option.required:
                    yield f"{name} {flag} may be left out"
                    yield f"{name} {flag} defaults to {json.dumps(option.default)}"
                if option.multiple:
                    yield f"{name} {flag} may be repeated"
                if isinstance(kind := option.type_descriptor.annotation, EnumType):
                    yield from (f"{name} {flag} {choice.value}" for choice in kind)


def json_keys():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("map.txt").write_text(SKETCH, encoding="utf-8")
        Path("den.txt").write_text(DEN, encoding="utf-8")
        lines = [
            "info map.txt",
            "check map.txt",
            "simulate map.txt --runs 6 --seed 1 --tactics reckless",
            "suggest den.txt --difficulty easy --seed 1 --jobs 1",
        ]
        for game, table in TABLES.items():
            Path(f"{game}.csv").write_text(table, encoding="utf-8")
            lines.append(f"monsters {game}.csv --rules {game}")
        for line in lines:
            words = line.split()
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                main([*words, "--json"])
            name = f"monsters {words[-1]}" if words[0] == "monsters" else words[0]
            yield from _keys(json.loads(printed.getvalue()), f"{name} ")


def _keys(value, place):
    kinds = {dict: "object", list: "list", str: "text", bool: "truth"}
    yield place.strip()
    if value is not None:
        yield f"{place.strip()} is {kinds.get(type(value), 'number')}"
    if isinstance(value, dict) and not place.endswith(".causes"):
        for key, item in value.items():
            yield from _keys(item, f"{place}.{key}")
    for item in value if isinstance(value, list) else ():
        yield from _keys(item, f"{place}[]")


def python_names():
    yield f"designer.__version__ is {type(designer.__version__).__name__}"
    yield f"designer.model.errors.Refusal is an exception: {issubclass(errors.Refusal, Exception)}"
    for name in ("open_dungeon", "save_dungeon"):
        parameters = inspect.signature(getattr(formats, name)).parameters.values()
        needed = [each.name for each in parameters if each.default is each.empty]
        yield f"designer.formats.{name} needs {needed}"
        for place, each in enumerate(parameters, 1):
            yield f"designer.formats.{name} parameter {place}: {each.name}, {each.kind.description}"


def file_fields():
    prop = "dungeon.levels[].things[]<prop>"
    yield from (f"{prop}.kind may be {json.dumps(kind)}" for kind in prop_kinds())
    for kind, sign in SYMBOLS.items():
        words = kind.under.name, kind.crossing and kind.crossing.name
        words += "rough" * kind.rough, "outdoors" * kind.open_sky
        yield f"terrain {json.dumps(sign)} is {', '.join(filter(None, words)).lower()}"
    rule_set = {"houserules": HouseRuleSet.model_json_schema()}
    for name, schema in (schemas() | rule_set).items():
        if name == "delve":
            del schema["properties"]["dungeon"], schema["properties"]["party"]
        yield from _fields(schema, schema.get("$defs"), name, defaults=True)


def theme_fields():
    schema = DungeonTheme.model_json_schema()
    yield from _fields(schema, schema["$defs"], "theme", defaults=True)
    file = data_folder("resources") / "adventures" / "common.toml"
    common = tomllib.loads(file.read_text(encoding="utf-8"))
    blanks = (*STORY_NAMES, *LOCAL_NAMES, *common["names"], *common["words"])
    yield from (f"theme blank {name}" for name in blanks)
    yield from (f"theme.{table}.{key}" for table in ("lines", "grounds") for key in common[table])


def dataclasses_in(hint):
    if is_dataclass(hint):
        yield hint
    inner = get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint)
    for each in inner:
        yield from dataclasses_in(each)


def saved_keys():
    """Those of a saved game's snapshot. An older file lacks some, and gets their defaults."""
    kinds = {"facts": Facts, "loot": Loot, "line": Line, "began": Began}
    for game in map(ruleset, GAMES):
        kinds |= {f"{game.book.id} figure": game.figure_type}
        kinds |= {f"{game.book.id} state": game.state_type}
    for place, kind in kinds.items():
        yield from _saved_keys(kind, place)


def _saved_keys(kind, place):
    hints = get_type_hints(kind)
    for field in fields(kind):
        yield (key := f"{place}.{field.metadata['alias']}")
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if not (default is MISSING or is_dataclass(default)):
            yield f"{key} defaults to {json.dumps(to_jsonable_python(default))}"
        for inner in list(dataclasses_in(hints[field.name]))[:1]:
            yield from _saved_keys(inner, key)


def game_names():
    yield from (f"theme {name}" for name in themes())
    for rules in rulebooks():
        yield from (f"{rules.id} house rule {name}" for name in rules.house_rules)
        for entry in rules.library:
            yield f"{rules.id} {entry.role} {entry.id}"
            if entry is rules.library.get(entry.role, ""):
                yield f"{rules.id} {entry.role} with no entry named is {entry.id}"
        for role, model in {**rules.stat_models, "tables": rules.settings_model}.items():
            schema = model.model_json_schema()
            # A table's numbers follow a correction, as a built-in entry's do.
            place, defaults = f"{rules.id} {role} ", role != "tables"
            yield from _fields(schema, schema.get("$defs"), place, defaults=defaults)


def _fields(schema, known, place, *, defaults):
    """A file leaves out whatever is at its default, so a default is part of the format."""
    if "$ref" in schema:
        schema = known[schema["$ref"].split("/")[-1]] | schema
    keys = schema.get("properties", {})
    if "const" in keys.get("type", ()):
        place += f"<{keys['type']['const']}>"
    if defaults and "default" in schema:
        yield from _default(place, schema["default"])
    yield from (f"{place} has {key} {schema[key]}" for key in _UPPER + _LOWER if key in schema)
    yield from (f"{place} may be {json.dumps(choice)}" for choice in schema.get("enum", ()))
    inside = [(f"{place}.{name}", field) for name, field in keys.items()]
    yield from (name for name, _ in inside)
    for name in keys.keys() - set(schema.get("required", ())):
        if "default" not in keys[name]:
            yield f"{place}.{name} may be left out"
    inside += [(place, each) for key in ("anyOf", "oneOf") for each in schema.get(key, ())]
    inside += [(f"{place}[{n}]", each) for n, each in enumerate(schema.get("prefixItems", ()))]
    for key, mark in (("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", " key")):
        if isinstance(schema.get(key), dict):
            inside.append((place + mark, schema[key]))
    for name, part in inside:
        yield from _fields(part, known, name, defaults=defaults)


def _default(place, value):
    """An object's is given key by key, so that it may gain keys."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _default(f"{place} (left out).{key}", item)
    else:
        yield f"{place} defaults to {json.dumps(value)}"


SURFACES = {
    each.__name__: each
    for each in (
        commands,
        json_keys,
        python_names,
        file_fields,
        theme_fields,
        saved_keys,
        game_names,
    )
}


def pinned(name):
    file = PINNED / f"{name}.txt"
    return set(file.read_text(encoding="utf-8").splitlines()) if file.exists() else set()


def broken(promised, facts):
    """A limit may be widened or dropped. Anything else must be there as it was."""
    limits = {found[1]: float(found[3]) for found in map(_LIMIT.fullmatch, facts) if found}

    def is_kept(fact):
        if not (found := _LIMIT.fullmatch(fact)):
            return False
        then = float(found[3])
        now = limits.get(found[1], then)
        return now >= then if found[2] in _UPPER else now <= then

    return sorted(fact for fact in promised.difference(facts) if not is_kept(fact))


if __name__ == "__main__":
    PINNED.mkdir(exist_ok=True)
    for name, facts in SURFACES.items():
        text = "".join(f"{fact}\n" for fact in sorted(pinned(name).union(facts())))
        (PINNED / f"{name}.txt").write_text(text, encoding="utf-8", newline="\n")
