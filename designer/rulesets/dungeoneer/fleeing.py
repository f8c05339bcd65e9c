"""Running away, from a wound or from a terror (DG-33, DG-41, DG-42)."""

from collections.abc import Iterator, Sequence

from designer.engine.decisions import Choice, Decision, Option, Play
from designer.engine.events import Did
from designer.engine.fray.go import MOVE, STAY
from designer.engine.lines import Phrase, counted, phrase
from designer.engine.tiles import NOWHERE, Tile
from designer.engine.trouble import watch
from designer.rulesets.dungeoneer import tactics
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.kit import numbers
from designer.rulesets.dungeoneer.movement import reach_of
from designer.rulesets.dungeoneer.switches import MONSTERS_STAND, MUST_RUN
from designer.rulesets.dungeoneer.treading import tread


class RunAway(Decision[Combatant]):
    __slots__ = ("foe", "furthest", "reach")

    def __init__(self, table: DungeoneerTable, figure: Combatant, foe: Combatant, must: bool):
        self.table, self.figure, self.foe = table, figure, foe
        self.reach = reach = reach_of(table, figure, numbers(table).run_away, foe)
        self.furthest: list[Tile] = []
        """For one that has to run, and as far as it can, where that could end."""
        if must and (steps := {tile: len(reach.path(tile)) for tile in reach.tiles()}):
            most = max(steps.values())
            self.furthest = [tile for tile in steps if steps[tile] == most]

    def prompt(self) -> Phrase:
        if self.furthest:
            return phrase(self.figure, " must run from ", self.foe, ". Pick a square.")
        return phrase(self.figure, " is down to 1 Toughness, and may run from ", self.foe, ".")

    def options(self) -> Iterator[Option]:
        if tile := self._refuge():
            yield Option(Choice(MOVE, tile), "Run away")
        if not self.furthest:
            yield Option(STAY, "Stand firm")
        for tile in self.furthest or self.reach.tiles():
            yield Option(Choice(MOVE, tile), "Run here", "square", (tile,))

    def advice(self) -> Choice:
        runs = self.furthest or tactics.runs_away(self.table, self.figure)
        return Choice(MOVE, tile) if runs and (tile := self._refuge()) else STAY

    def allows(self, choice: Choice) -> bool:
        if self.furthest:
            return choice == Choice(MOVE, choice.target) and choice.target in self.furthest
        return choice == STAY or (not choice.amount and bool(self.path(choice)))

    def why_not(self, choice: Choice) -> str:
        return self.pointing_at(choice.target)

    def pointing_at(self, tile: Tile) -> str:
        if self.furthest:
            return f"{self.figure.name} must run as far from {self.foe.name} as the way allows."
        steps = counted(self.reach.allowance, "step")
        return f"A run is at most {steps}, each further from {self.foe.name}."

    def path(self, choice: Choice) -> Sequence[Tile]:
        return self.reach.path(choice.target) if choice.verb == MOVE else ()

    def _refuge(self) -> Tile:
        tile = tactics.refuge(self.table, self.reach)
        if self.furthest and tile not in self.furthest:
            return self.furthest[0]
        return tile or NOWHERE


def offer_run_away(table: DungeoneerTable, figure: Combatant, attacker: Combatant) -> Play[None]:
    """For a figure that has just been left on 1 Toughness."""
    house = table.delve.house_rules
    if not (figure.side and MONSTERS_STAND in house):
        yield from run_away(table, figure, attacker, MUST_RUN in house)


def run_away(table: DungeoneerTable, figure: Combatant, foe: Combatant, must: bool) -> Play[None]:
    if figure.move is None:
        return
    decision = RunAway(table, figure, foe, must)
    if not decision.reach.bold().nearby(0, 1):
        if must:
            table.tell(Did(figure.id, "has nowhere to run"))
        return
    choice = decision.advice() if len(decision.furthest) == 1 else (yield decision)
    if path := decision.path(choice):
        yield from tread(table, figure, path, "runs away")
        watch(table)
