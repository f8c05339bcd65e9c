"""One game, from the entrance to its outcome. Clicks, tactics and replays all call `choose`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Self

from designer.engine.bearing import company, set_down
from designer.engine.decisions import AGAIN, Choice, Decision, Play
from designer.engine.delve import Delve
from designer.engine.dice import Dice
from designer.engine.encounter import Approach
from designer.engine.entrance import admit, leave
from designer.engine.events import Arrived, Stranded
from designer.engine.exploring import explore, form_up
from designer.engine.features import OPEN
from designer.engine.goal import Outcome, outcome_of
from designer.engine.lines import Event, begin
from designer.engine.looking import look_about, reveal
from designer.engine.overrules import is_overrule, overrule
from designer.engine.table import EXPLORING, HEROES, F, Table
from designer.engine.triggers import fire
from designer.engine.trouble import fell, muster, settle, watch
from designer.engine.waiting import HOUR, day_of
from designer.engine.wandering import wander
from designer.model.errors import Refusal

_HOURS_OF_HOPE = 48


class Game(Generic[F]):
    """Exactly one of `decision` and `outcome` is set."""

    decision: Decision[Any] | None
    outcome: Outcome | None

    def __init__(self, table: Table[F], each_round: Callable[[Table[F]], None] | None = None):
        """Play on from a table that is between rounds.

        `each_round` is called whenever it is so again: the moment at which to copy it.
        """
        self.table, self._each_round = table, each_round
        self.decision = self.outcome = None
        self.choices: list[Choice] = []
        self._next_round()

    @classmethod
    def start(
        cls,
        delve: Delve[F],
        seed: int | str,
        dice: Iterable[int] = (),
        each_round: Callable[[Table[F]], None] | None = None,
    ) -> Self:
        """`dice` are faces to use before any is rolled."""
        return cls(lay_table(delve, seed, dice), each_round)

    def choose(self, choice: Choice) -> Sequence[Event]:
        """Answer the decision, and play on to the next. An illegal choice changes nothing."""
        decision = self.decision
        if decision is None:
            raise Refusal("The game is over.")
        if not decision.allows(choice):
            return self._overrule(decision, choice)
        log = self.table.log
        told = len(log)
        self.choices.append(choice)
        try:
            self.decision = self._round.send(choice)
        except StopIteration:
            self._next_round()
        return log[told:]

    def step(self) -> Sequence[Event]:
        """Let the tactics answer."""
        if self.decision is None:
            raise Refusal("The game is over.")
        return self.choose(self.decision.advice())

    def finish(self) -> Outcome:
        """Let the tactics play to the end."""
        while self.decision:
            self.choose(self.decision.advice())
        assert self.outcome
        return self.outcome

    def _overrule(self, decision: Decision[Any], choice: Choice) -> Sequence[Event]:
        if not is_overrule(choice):
            raise Refusal(decision.why_not(choice))
        log = self.table.log
        told = len(log)
        changed = overrule(self.table, choice, decision.between_actions)
        self.choices.append(choice)
        if changed:
            try:
                self.decision = self._round.send(AGAIN)
            except StopIteration:
                self._next_round()
        return log[told:]

    def _next_round(self) -> None:
        table = self.table
        while True:
            if self._each_round:
                self._each_round(table)
            if table.waiting:
                admit(table)
            if table.turn > table.clock and _led(table):
                _pass_time(table)
            if table.carried:
                set_down(table)
            if not (led := _led(table)):
                _without_a_leader(table)
                led = _led(table)
            over = table.gave_up or not led or table.delve.quest.over(table)
            if over or table.turn > table.delve.turn_cap:
                self.decision, self.outcome = None, outcome_of(table, stalled=not over)
                return
            table.whim = table.whims.roll(240)
            if interlude := table.delve.rules.interlude(table):
                self._round = interlude
            elif table.cued:
                self._round = fire(table)
            else:
                self._round = _troubled_round(table) if table.trouble else explore(table)
            self.decision = next(self._round, None)
            if self.decision:
                return


def lay_table(delve: Delve[F], seed: int | str, dice: Iterable[int] = ()) -> Table[F]:
    """A table before the first round, with the party at the entrance."""
    table = Table(
        delve,
        delve.board,
        bytearray(delve.board.first_states),
        delve.rules.state_type(),
        dice=Dice(f"{seed}/dice"),
        stock=Dice(f"{seed}/stock"),
        whims=Dice(f"{seed}/whims"),
    )
    table.dice.load(dice)
    begin(table, EXPLORING)
    table.tell(Arrived())
    for recruit in delve.party:
        hero = table.figures[recruit.id] = delve.rules.figure(table, recruit, HEROES)
        hero.follower = recruit.entry.role != "hero"
        table.waiting.append(hero)
    table.waiting.sort(key=lambda hero: hero.follower)
    table.party += (hero for hero in table.waiting if not hero.follower)
    delve.rules.set_out(table)
    for monster in delve.board.roamers:
        muster(table, monster)
    if delve.approach:
        _line_up(table, delve.approach)
    admit(table)
    if not delve.approach and len(delve.board.links[delve.board.entrance]) == 1:
        _file_in(table)
    return table


def _file_in(table: Table[F]) -> None:
    """In a dead end the last comers were put out in front. They get back in marching order."""
    tiles = [hero.tile for hero in table.heroes]
    form_up(table)
    for hero, tile in zip(table.heroes, reversed(tiles), strict=True):
        table.place(hero, tile)
    for hero in table.heroes:
        look_about(table, hero)


def _line_up(table: Table[F], approach: Approach) -> None:
    """Outside the room, as if the party had marched there and just got the door open."""
    table.heroes, table.waiting = table.waiting, []
    form_up(table)
    table.heroes, table.waiting = [], table.heroes
    for tile in approach.file[: len(table.waiting)]:
        table.place(table.waiting[0], tile)
        table.heroes.append(table.waiting.pop(0))
    if approach.door:
        reveal(table, approach.door)
        table.locks.pop(approach.door.id, None)
        table.disarmed.add(approach.door.id)
        table.gates[approach.door.index] = OPEN
    for hero in table.heroes:
        look_about(table, hero)


def _led(table: Table[F]) -> bool:
    for hero in table.heroes:  # noqa: SIM110 (asked every round, and a loop is far quicker)
        if not (hero.follower or hero.helpless):
            return True
    return False


def _without_a_leader(table: Table[F]) -> None:
    """The helpless may come round if they are left in peace. Followers do not go on alone."""
    for _ in range(_HOURS_OF_HOPE):
        lying = any(hero.helpless and not hero.follower for hero in table.heroes)
        if _led(table) or table.trouble or table.escaped or not lying:
            break
        table.seconds += HOUR
        _tell_the_time(table, 1)
    if _led(table):
        return
    if lost := [hero for hero in company(table) if hero.helpless]:
        table.tell(Stranded())
        for hero in lost:
            fell(table, hero, 0)
    if table.heroes and table.escaped:
        leave(table, list(table.heroes))


def _tell_the_time(table: Table[F], turns: int) -> None:
    rules = table.delve.rules
    rules.time_passes(table, turns)
    while table.days < day_of(table.seconds):
        table.days += 1
        rules.dawn(table)


def _pass_time(table: Table[F]) -> None:
    turns, table.clock = table.turn - table.clock, table.turn
    light = table.light
    _tell_the_time(table, turns)
    if table.light != light:
        for hero in table.heroes:
            look_about(table, hero)
        watch(table)
    if not table.trouble and table.heroes:
        wander(table, turns)


def _troubled_round(table: Table[F]) -> Play[None]:
    rules = table.delve.rules
    if table.ambushed < 0:
        table.ambushed = table.turn
    yield from rules.round(table)
    if table.ambushed == table.turn:
        for hero in table.party:
            hero.forewarned = False
    settle(table)
    if not table.trouble:
        yield from rules.aftermath(table)
    table.turn += rules.turns_per_round
    table.seconds += rules.round_seconds
