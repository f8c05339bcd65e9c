"""The checker: finds a dungeon's design problems, for this party under these rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from functools import cached_property

from designer.analysis.check.barriers import barrier_faults
from designer.analysis.check.dead_events import event_faults
from designer.analysis.check.endings import goal_faults, slip_faults
from designer.analysis.check.findings import Finding, Severity
from designer.analysis.check.gaps import crossable
from designer.analysis.check.links import link_faults
from designer.analysis.check.outlook import Outlook
from designer.analysis.check.placement import placement_faults
from designer.analysis.check.plotting import Plotter
from designer.analysis.check.references import broken_references, unknown_parts
from designer.analysis.check.search import Search
from designer.analysis.simulate.trial import Trial
from designer.engine.board.board import Board, GroundRules
from designer.engine.board.compile import compile_board
from designer.engine.board.features import SHUT, Feature, Spawn
from designer.engine.board.grid import distance, tile_at
from designer.engine.core.figure import MONSTERS, Figure
from designer.engine.core.state import Table
from designer.engine.delve import lay_table
from designer.engine.rules.move_range import MoveRange
from designer.model.limits import MAX_FOOTPRINT
from designer.model.terrain import Terrain
from designer.rulesets import catalogue
from designer.text import counted

_ROOMY = 2_500
"""Nothing is thought to be cooped up in a room of more squares than this."""
_REMEDIES: dict[Terrain | None, str] = {
    Terrain.CHASM: " A chasm is in the way: add a bridge.",
    Terrain.DEEP_WATER: " Deep water is in the way: add a bridge or stepping stones.",
    Terrain.LAVA: " Lava is in the way: add a bridge or stepping stones.",
    Terrain.LEDGE: " A ledge is in the way: add steps.",
}


def check(trial: Trial) -> list[Finding]:
    """Errors first, then in reading order. It includes those that have been dismissed.

    Raises `Refusal` for a party, tactics or house rule that the game does not have.
    """
    dungeon = trial.dungeon
    board = compile_board(catalogue(dungeon), dungeon, GroundRules())
    findings = list(link_faults(board))
    broken = {finding.thing for finding in findings}
    findings += [*placement_faults(board), *broken_references(dungeon), *unknown_parts(dungeon)]
    if board.entrance and board.can_stand(board.entrance):
        findings += _Inspection(lay_table(replace(trial, room=None).delve(), 0)).findings(broken)
    else:
        findings.append(_no_entrance(board))
    return sorted(findings, key=lambda f: (f.severity, f.level, f.y, f.x, f.kind))


def _no_entrance(board: Board) -> Finding:
    dungeon, words = board.dungeon, "There is no entrance, so the party has nowhere to start."
    if entrance := dungeon.entrance:
        words = "The entrance is not on open floor, so the party has nowhere to start."
        tile = tile_at(dungeon.level_number(entrance.level) - 1, entrance.at)
    else:
        tile = tile_at(0, min(dungeon.levels[0].floor(), key=lambda s: s[::-1], default=(0, 0)))
    return Finding.at(tile, "no-entrance", "error", words)


class _Inspection:
    def __init__(self, table: Table) -> None:
        self.table, self.board, self.rules = table, table.board, table.delve.rules
        self.outlook = outlook = Outlook(table)
        self.ways = outlook.stage.ways
        self.everywhere = self.ways.everywhere()
        required = [goal for goal in table.delve.goals if not goal.optional]
        self.needed = {thing.id: thing for goal in required for thing in outlook.wanted_by(goal)}
        """What the party must get to, in order to win."""

    def findings(self, broken: set[int]) -> list[Finding]:
        """`broken` are the things with a missing target."""
        outlook = self.outlook
        found = list(event_faults(outlook, broken))
        found += barrier_faults(outlook, broken | {finding.thing for finding in found})
        found += [*self._unreachable(), *slip_faults(outlook)]
        explained = any(finding.severity == "error" for finding in found)
        found += goal_faults(outlook, explained)
        return [*self._unless_roped(found), *self._monsters()]

    def _unless_roped(self, found: list[Finding]) -> list[Finding]:
        """A story that a party could finish with the right supplies has no error."""
        faults = [f for f in found if f.severity == "error" and f.kind != "unreachable"]
        gaps = crossable(self.table) if faults and self.board.events else frozenset()
        if not gaps or Search(Plotter(self.table, gaps).plot).impossible:
            return found
        hope = " Only a party that has something to cross a gap with could still win."
        return [
            replace(f, severity="warning", message=f.message + hope) if f in faults else f
            for f in found
        ]

    def _pockets_of(self, thing: Feature) -> set[int]:
        """A room is reached by setting foot anywhere in it."""
        if thing.id in self.board.rooms:
            pocket_at, tiles = self.ways.pocket_at, self.board.areas[thing.tiles[0]].tiles
            return {pocket_at[tile] for tile in tiles if tile in pocket_at}
        return self.ways.beside(thing)

    def _out_of(self, pockets: Set[int], things: Iterable[Feature]) -> list[Feature]:
        doubtful = (t for t in things if self.ways.pocket_at.get(t.tiles[0]) not in pockets)
        return [thing for thing in doubtful if pockets.isdisjoint(self._pockets_of(thing))]

    def _unreachable(self) -> Iterator[Finding]:
        """Once for each room or monster that is cut off, and for bare floor once a pocket."""
        board, told = self.board, set(self.everywhere)
        aimed_at = self.needed.keys() & board.dungeon.goal_links
        things = (
            *(self.needed[goal] for goal in sorted(aimed_at)),
            *board.rooms.values(),
            *board.monsters.values(),
        )
        for thing in self._out_of(self.everywhere, {t.id: t for t in things}.values()):
            pockets = self._pockets_of(thing)
            if thing.id not in board.rooms and thing.id not in aimed_at and pockets <= told:
                continue
            told.update(*map(self.ways.unparted, pockets))
            name = board.rooms[thing.id].title if thing.id in board.rooms else thing.name
            name += ", which is the goal" * (thing.id in aimed_at)
            words = f"No way leads from the entrance to {name}.{self._why_cut_off(pockets)}"
            bars = thing.id in self.needed and self.outlook.search.impossible
            severity: Severity = "error" if bars else "warning"
            yield Finding.at(thing.tiles[0], "unreachable", severity, words, thing.id)
        for number, tiles in enumerate(self.ways.pockets):
            if number not in told and board.can_stand(tiles[0]) and not self.ways.is_nook(number):
                told |= (floor := self.ways.unparted(number) - told)
                squares = sum(len(self.ways.pockets[each]) for each in floor)
                words = f"No way leads to this floor ({counted(squares, 'square')})."
                words += self._why_cut_off({number})
                yield Finding.at(tiles[0], "unreachable", "warning", words)

    def _why_cut_off(self, pockets: Set[int]) -> str:
        obstacle = next((self._obstacles[n] for n in sorted(pockets) if n in self._obstacles), None)
        if obstacle is None and not self._against_arrows.isdisjoint(pockets):
            return " A one-way door leads only out of there: turn it round, or add another way."
        return _REMEDIES.get(obstacle, "")

    @cached_property
    def _against_arrows(self) -> set[int]:
        return self.ways.against_arrows(self.everywhere)

    @cached_property
    def _obstacles(self) -> dict[int, Terrain]:
        return self.ways.obstacles(self.everywhere)

    def _monsters(self) -> Iterator[Finding]:
        table, cast = self.table, self.outlook.cast
        all_loot = [h for h in self.ways.all_loot() if h.items and self.outlook.gets_to(h)]
        stock = Counter(item for loot in all_loot for item in loot.items or ())
        results = (r for event in self.board.events.values() for r in event.design.results)
        stock.update(result.item for result in results if result.do == "give" and result.item)
        stock = Counter(
            {i: n for i, n in stock.items() if self.board.catalogue.library.get("item", i)}
        )
        carried = {loot.id: Counter(loot.items) for loot in all_loot}
        for monster in self.board.monsters.values():
            design = cast.design(monster)
            figure = table.figures.get(monster.id) or self.rules.figure(table, monster, MONSTERS)
            items = set(stock - carried[monster.id] if monster.id in carried else stock)
            why = not design.is_character and self.rules.tactics.invulnerable(table, figure, items)
            if why:
                words = f"Nobody in this party can hurt {monster.name}. {why}"
                bars = monster.id in self.needed and not cast.can_be_spared(design.id)
                severity: Severity = "error" if bars else "warning"
                yield Finding.at(monster.tiles[0], "unbeatable", severity, words, monster.id)
            if (
                monster.size == (1, 1)
                or design.attitude == "neutral"
                or not self._confined(monster)
            ):
                continue
            if design.is_character:
                words = f"{monster.name} is too big to walk out of this room."
                yield Finding.at(monster.tiles[0], "trapped-prisoner", "warning", words, monster.id)
            else:
                words = f"{monster.name} is too big to leave its room, so it cannot give chase."
                yield Finding.at(monster.tiles[0], "confined-figure", "warning", words, monster.id)

    def _confined(self, monster: Spawn) -> bool:
        board, area = self.board, self.board.areas[monster.tiles[0]].tiles
        ways_out = any(
            t not in area
            for tile in area
            for t in (*board.links[tile], *board.doors_at.get(tile, ()))
        )
        if (
            board.ground_rules.squeeze
            or len(area) > _ROOMY
            or not ways_out
            or not board.fits(monster.tiles)
        ):
            return False
        span = max(distance(monster.tiles[0], tile) for tile in area) + MAX_FOOTPRINT
        ground = self.table.delve.windows.ground(
            monster.tiles[0], span, bytes([SHUT]) * len(board.first_states)
        )
        figure = Figure(
            monster.id, monster.name, MONSTERS, monster.size, monster.tiles[0], monster.tiles
        )
        reach = MoveRange(ground, figure, 0)
        return not reach.toward_anchors(
            ~reach.steps.anchors(ground.window.mask(area), monster.size)
        )
