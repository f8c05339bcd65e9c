"""Phases 1 and 2: who moves next, and how far."""

from dataclasses import dataclass

from designer.engine.board.grid import NOWHERE, Tile
from designer.engine.core.action import Action, by_verb
from designer.engine.core.choices import Choice, Option, Play
from designer.engine.core.figure import HEROES
from designer.engine.core.log import LogEntry
from designer.engine.core.state import Table
from designer.engine.core.words import Line, Phrase, phrase
from designer.engine.fight.turn import ALL_STAY, ROLL_TO_MOVE, STAY, WAIT
from designer.engine.fight.whose_go import GIVE_GO, put_first
from designer.rulebook.dice import RealDice, Roll
from designer.rulesets.dungeoneer.book.odds import FACES
from designer.rulesets.dungeoneer.book.settings import (
    DEVIL_WALKS,
    FIXED_MOVEMENT,
    ONE_STEP,
)
from designer.rulesets.dungeoneer.rules.movement import stealth
from designer.rulesets.dungeoneer.rules.movement.turn import MoveTurn
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.text import counted


class RollToMove(Action[MoveTurn]):
    verb = ROLL_TO_MOVE.verb

    def option(self, turn: MoveTurn, choice: Choice) -> Option:
        return Option(choice, "Roll to move")

    def do(self, turn: MoveTurn, choice: Choice) -> None:
        """The phase rolls the die, and gives the hero a turn with it."""


class UnrolledTurn(MoveTurn):
    """A hero with a real die rolls it only to move. Until then it can do all that takes no step."""

    __slots__ = ()
    actions = by_verb(RollToMove()) | MoveTurn.actions

    def can_act(self) -> bool:
        return bool(self.figure.tiles) and not self.figure.asleep

    def do(self, choice: Choice) -> Play[None]:
        may_wait = self.may_wait
        yield from super().do(choice)
        self.may_wait = may_wait and choice == ROLL_TO_MOVE

    def prompt(self) -> Phrase:
        return phrase(self.figure, " can stay, or move. To move, roll a D6 and type what it shows.")

    def pointing_at(self, tile: Tile) -> str:
        return f"{self.figure.name} must roll to move first. Roll a D6, and type what it shows."

    def advice(self) -> Choice:
        """Stay only if no roll would change that, so that real dice leave the odds as they are."""
        table, hero = self.table, self.figure
        turns = (MoveTurn(table, hero, _squares(table, hero, n), self.may_wait) for n in FACES)
        return STAY if all(turn.advice() == STAY for turn in turns) else ROLL_TO_MOVE


def move_side(table: DungeoneerTable, figures: list[Combatant]) -> Play[None]:
    """Each moves in turn. One that waits keeps its roll. Monsters must have seen a hero."""
    queue = figures[:]
    kept: dict[int, int | None] = {}
    waited: set[int] = set()
    while queue and not table.gave_up:
        figure = queue.pop(0)
        if not figure.tiles or figure.asleep or (figure.is_monster and not figure.last_saw_hero_at):
            continue
        start, allowance = figure.tile, kept.get(figure.id)
        may_wait = bool(queue) and figure.id not in waited
        choice: Choice | None = ROLL_TO_MOVE
        if table.dice.real and allowance is None and _rolls_late(table, figure):
            unrolled = UnrolledTurn(table, figure, 0, may_wait)
            unrolled.queue = queue
            choice, may_wait = (yield from unrolled.play()), unrolled.may_wait
        if choice == ROLL_TO_MOVE:
            allowance = _allowance(table, figure) if allowance is None else allowance
            turn = MoveTurn(table, figure, allowance, may_wait)
            turn.queue = queue
            choice = yield from turn.play()
        if choice == WAIT:
            queue.append(figure)
            waited.add(figure.id)
            kept[figure.id] = allowance
        elif choice and choice.verb == GIVE_GO:
            put_first(queue, figure, choice)
            kept[figure.id] = allowance
        elif choice == ALL_STAY:
            return
        elif figure.is_monster and figure.tile == start and _has_lost_them(table, figure):
            # Glimpsing them again starts no new fight, unless it can get at them.
            figure.last_saw_hero_at, figure.cannot_reach_party = NOWHERE, True


def _has_lost_them(table: DungeoneerTable, monster: Combatant) -> bool:
    plain = monster.in_sight and table.heroes and not table.heroes[0].hidden
    return not plain and bool(monster.tiles) and not stealth.sees(table, monster)


@dataclass(slots=True)
class _RolledToMove(LogEntry):
    """It is logged so often that wording it at once would slow the simulator."""

    hero: int
    face: int
    bonus: int
    squares: int

    def line(self, table: Table) -> Line:
        roll = Roll((self.face,), self.bonus, HEROES)
        words = phrase(table.figures[self.hero], " rolls to move")
        return Line(words, roll, verdict=counted(self.squares, "square"), tone="quiet")


def _rolls_late(table: DungeoneerTable, figure: Combatant) -> bool:
    fixed = figure.is_monster or figure.raised_by or FIXED_MOVEMENT in table.delve.house_rules
    return table.dice.real != RealDice.EVERY_DIE and not fixed and figure.move is not None


def _squares(table: DungeoneerTable, hero: Combatant, face: int) -> int:
    squares = face + (hero.move or 0)
    return squares if squares > 0 else int(ONE_STEP in table.delve.house_rules)


def _allowance(table: DungeoneerTable, figure: Combatant) -> int:
    """1D6 + Move for a hero (DG-11), and 3 + Move for a monster on either side (DG-12)."""
    house = table.delve.house_rules
    if figure.move is None:
        return table.settings.monster_pace if figure.is_monster and DEVIL_WALKS in house else 0
    least = 1 if ONE_STEP in house else 0
    if figure.is_monster or figure.raised_by:
        squares = table.settings.monster_pace + figure.move
        return squares if squares > least else least
    if FIXED_MOVEMENT in house:
        return max(table.settings.hero_pace + figure.move, 1)
    face = table.dice.roll(6, figure, "to move")
    squares = _squares(table, figure, face)
    table.log.append(_RolledToMove(figure.id, face, figure.move, squares))
    return squares
