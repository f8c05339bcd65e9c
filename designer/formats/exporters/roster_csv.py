"""Every placed monster as a row of a spreadsheet."""

import csv
import re
from io import StringIO

from designer.drawing.events.causes import Causes
from designer.drawing.events.names import Names
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.markup import plain
from designer.model.things import Monster
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import catalogue

_FIRST = ("Dungeon level", "Room", "Name", "Kind", "How many")
_LAST = ("Gear", "Traits", "Stance", "Gold", "Notes")
_RULE = "Special rule (not simulated)"
_EXTRA = ("Attitude", "Wants", "Says", "If losing", "Brought in by", "Spells drawn from", _RULE)
"""The last columns, each of which is there only if some monster has a use for it."""


def roster_csv(dungeon: Dungeon, level_id: int | None = None) -> bytes:
    """With a byte-order mark, without which Excel takes it for Windows-1252."""
    kinds, causes = catalogue(dungeon), Causes(dungeon)
    rows = [
        _row(dungeon, kinds, level, monster) | _extras(dungeon, kinds, causes, monster)
        for level, monster in dungeon.all(Monster)
        if level_id in (None, level.id)
    ]
    rows.sort(key=lambda row: (int(row["Dungeon level"]), float(row["Room"] or "inf")))
    stats = dict.fromkeys(
        name for row in rows for name in row if name not in (*_FIRST, *_LAST, *_EXTRA)
    )
    last = (*_LAST, *(name for name in _EXTRA if any(name in row for row in rows)))
    text = StringIO()
    # Quoted, so that no semicolon or tab can start a new cell, whatever a spreadsheet splits on.
    writer = csv.DictWriter(text, (*_FIRST, *stats, *last), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({name: _inert(cell) for name, cell in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _row(dungeon: Dungeon, kinds: Catalogue, level: Level, monster: Monster) -> dict[str, str]:
    summary, room = kinds.summary(monster, "monster"), room_at(level, monster.at)
    usual_gold = kinds.rules.usual_treasure(kinds.settings, kinds.stats(monster, "monster"))[0]
    return {
        "Dungeon level": str(dungeon.level_number(level.id)),
        "Room": str(room.number) if room else "",
        "Name": kinds.name(monster),
        "Kind": kinds.entry(monster, "monster").name,
        "How many": str(monster.headcount.count(kinds.party_kinds(dungeon.party))),
        **{stat.name: stat.value.removeprefix("+") for stat in summary.stats},
        "Gear": summary.gear,
        "Traits": ", ".join(trait.name for trait in summary.traits),
        "Stance": monster.stance,
        "Gold": usual_gold if monster.treasure.gold is None else str(monster.treasure.gold),
        "Notes": plain(monster.notes),
    }


def _extras(dungeon: Dungeon, kinds: Catalogue, causes: Causes, monster: Monster) -> dict[str, str]:
    _, deck = kinds.rules.spell_deck(kinds.settings, kinds.stats(monster, "monster"))
    attitude = {"hostile": "", "parley": "talks before fighting"}
    bringer = causes.of(Names(dungeon, kinds), monster, "bring") * (monster.stance == "reserve")
    cells = (
        attitude.get(monster.attitude, monster.attitude),
        monster.want,
        plain(monster.says),
        {"fights": "", "flees": "runs away"}.get(monster.morale, monster.morale),
        bringer.replace("\xa0", " "),
        ", ".join(spell.name for spell in deck),
        plain(monster.special_rule),
    )
    return {name: cell for name, cell in zip(_EXTRA, cells, strict=True) if cell.strip()}


def _inert(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running text that begins like a formula."""
    formula = re.match(r"\s*[=+\-@＝＋－＠]|[\t\r]", cell) and not re.fullmatch("-[0-9]+", cell)
    return f"'{cell}" if formula else cell
