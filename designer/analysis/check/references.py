"""References to what is not there: in prose, and in figures' recipes."""

from collections.abc import Iterator

from designer.analysis.check.findings import Finding
from designer.content.figures.pieces import faults
from designer.editing.writing.references import Targets, references_in, referring
from designer.model.dungeon import Dungeon
from designer.model.markup import Reference
from designer.model.things import Monster
from designer.rulesets import catalogue
from designer.text import listed


def broken_references(dungeon: Dungeon) -> Iterator[Finding]:
    targets = Targets(dungeon)

    def lost(held: list[Reference]) -> str:
        gone = dict.fromkeys(f"“{each.words}”" for each in held if not targets.words(each))
        verb = "is" if len(gone) == 1 else "are"
        return f"refers to {listed(gone)}, which {verb} no longer in the dungeon." if gone else ""

    for number, level in enumerate(dungeon.levels, 1):
        for thing, held in referring(level):
            if fault := lost(held):
                words = f"The text of this {thing.type} {fault}"
                yield Finding("broken-reference", "warning", words, number, *thing.at, thing.id)
    if fault := lost(references_in(dungeon)):
        start = dungeon.entrance
        number, at = (dungeon.level_number(start.level), start.at) if start else (1, (0, 0))
        words = f"The introduction, the background, a handout or an ending {fault}"
        yield Finding("broken-reference", "warning", words, number, *at)


def unknown_parts(dungeon: Dungeon) -> Iterator[Finding]:
    """Once for each monster with a recipe of its own, and once for each kind."""
    kinds, told = catalogue(dungeon), set()
    for number, level in enumerate(dungeon.levels, 1):
        for monster in level.all(Monster):
            entry = kinds.entry(monster, "monster")
            recipe = monster.figure or entry.figure
            name = kinds.name(monster) if monster.figure else entry.name
            if recipe and (name, recipe) not in told and (unknown := faults(recipe)):
                told.add((name, recipe))
                words = f"{name} is drawn with a simpler figure: {listed(unknown)}."
                yield Finding("unknown-part", "warning", words, number, *monster.at, monster.id)
