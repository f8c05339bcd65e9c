"""What other people's scripts and files may name, a fact a line.

`python -m tests.promises.surface` adds new facts to `pinned/`. It never takes one away.
"""

import contextlib
import inspect
import io
import json
import re
import tempfile
from enum import EnumType
from pathlib import Path

import typer

import designer
from designer import formats
from designer.cli import main
from designer.cli.commands import _commands_for
from designer.content.props import prop_kinds
from designer.content.themes import themes
from designer.model import errors
from designer.rulesets import rulebooks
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
    for name, schema in schemas().items():
        if name == "delve":
            del schema["properties"]["dungeon"], schema["properties"]["party"]
        yield from _fields(schema, schema.get("$defs"), name, defaults=True)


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
    fields = schema.get("properties", {})
    if "const" in fields.get("type", ()):
        place += f"<{fields['type']['const']}>"
    if defaults and "default" in schema:
        yield from _default(place, schema["default"])
    yield from (f"{place} has {key} {schema[key]}" for key in _UPPER + _LOWER if key in schema)
    yield from (f"{place} may be {json.dumps(choice)}" for choice in schema.get("enum", ()))
    inside = [(f"{place}.{name}", field) for name, field in fields.items()]
    yield from (name for name, _ in inside)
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
    each.__name__: each for each in (commands, json_keys, python_names, file_fields, game_names)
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
