"""What the designer has set to happen: a check, and what comes of passing or failing it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from designer.engine.decisions import Choice, Option, Play, done
from designer.engine.deeds import Deed, option_on, spots_by
from designer.engine.features import SECRET, Cue
from designer.engine.lines import Event, Line, Span, phrase
from designer.engine.looking import look_about, reveal, uncover
from designer.engine.table import HEROES, AnyTable, F, Table
from designer.engine.tiles import Tile, distance
from designer.engine.trouble import disturb, muster, rouse, watch
from designer.model.things import Effect


@dataclass(slots=True)
class Cued(Event):
    hero: int
    cue: int

    def line(self, table: AnyTable) -> Line:
        cue = table.board.cues[self.cue]
        if cue.design.when == "examine":
            return Line(phrase(table.figures[self.hero], f" examines the {cue.name}"))
        words = phrase(table.figures[self.hero], " sets off ", Span(cue.name, stressed=True))
        return Line(words, tone="quiet", private=True)


@dataclass(slots=True)
class Narrated(Event):
    heroes: list[int]
    text: str

    def line(self, table: AnyTable) -> Line:
        names = ", ".join(table.figures[hero].name for hero in self.heroes)
        return Line(phrase("To ", Span(names, HEROES), ": ", self.text), tone="notable")


class Examine(Deed[Any]):
    verb = "examine"

    def targets(self, table: AnyTable) -> list[int]:
        cues = table.board.cues.values()
        waiting = (c.id for c in cues if c.design.when == "examine" and c.id not in table.fired)
        return [cue for cue in waiting if cue in table.noticed]

    def spots(self, table: AnyTable, target: int) -> Collection[Tile]:
        return spots_by(table, table.board.cues[target])

    def option(self, table: AnyTable, target: int) -> Option:
        cue = table.board.cues[target]
        return option_on(table, self.verb, cue, f"Examine the {cue.name}")

    def do(self, table: AnyTable, target: int) -> Play[None]:
        table.fired.add(target)
        table.cued.append((target, table.heroes[0].id))
        table.turn += 1
        return done()


def curiosities(table: AnyTable) -> list[Choice]:
    return [Choice(Examine.verb, cue) for cue in Examine().targets(table)]


def fire(table: Table[F]) -> Play[None]:
    """A round of its own, for the triggers that were set off in the last."""
    cued, rules = list(table.cued), table.delve.rules
    for cue_id, hero_id in cued:
        cue, first = table.board.cues[cue_id], table.figures[hero_id]
        design = cue.design
        table.tell(Cued(hero_id, cue_id))
        results: dict[bool, list[F]] = {True: [], False: []}
        for hero in list(table.heroes) if design.everybody else [first]:
            if hero.tiles and not hero.helpless:
                passed = cue.check is None or (yield from rules.check(table, hero, cue.check))
                results[passed].append(hero)
        for heroes, text, effect in (
            (results[True], design.success_text, design.success),
            (results[False], design.failure_text, design.failure),
        ):
            if heroes and text.strip():
                table.tell(Narrated([hero.id for hero in heroes], " ".join(text.split())))
            for hero in heroes:
                yield from _befall(table, cue, hero, effect, hero is heroes[0])
    # Whatever lurks has held still until now.
    del table.cued[: len(cued)]
    for hero in list(table.heroes):
        look_about(table, hero)
    for cue_id, hero_id in cued:
        if table.board.cues[cue_id].design.when == "search" and table.figures[hero_id].tiles:
            disturb(table, table.figures[hero_id].tile, ["approach", "entry", "search"])
    watch(table)


def _befall(table: Table[F], cue: Cue, hero: F, effect: Effect, first: bool) -> Play[None]:
    board = table.board
    area = board.areas[cue.tiles[0]]
    lurking = [muster(table, recruit) for recruit in board.lurkers.get(area.first, ())]
    lurking = [monster for monster in lurking if monster.dormant and monster.tiles]
    lurking.sort(key=lambda monster: distance(monster.tile, cue.tiles[0]))
    if effect == "forewarn":
        hero.forewarned = True
    elif effect == "reveal" and first:
        for monster in lurking:
            monster.hidden = False
        _reveal_near(table, cue, hero)
    elif effect in ("wake", "attack") and lurking:
        rouse(table, lurking[0], hero.tile)
        if effect == "attack" and hero.tiles:
            yield from table.delve.rules.free_blow(table, lurking[0], hero)
    elif effect == "harm" and hero.tiles:
        yield from table.delve.rules.spring(table, board.traps[cue.id], hero)
    elif effect == "reward":
        table.delve.rules.reward(table, hero)


def _reveal_near(table: Table[F], cue: Cue, hero: F) -> None:
    """The hidden things, traps and secret doors of its room."""
    tiles = table.board.areas[cue.tiles[0]].tiles
    uncover(table, hero, tiles)
    for door in table.board.doors.values():
        if table.gates[door.index] == SECRET and not tiles.isdisjoint(door.tiles):
            reveal(table, door)
    for trap in table.board.traps.values():
        if not tiles.isdisjoint(trap.tiles) and trap.id not in table.disarmed:
            table.traps[trap.id] = trap
