"""One game, from the entrance to its outcome. Clicks, tactics and replays all call `choose`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Self

from designer.engine.core.choices import AGAIN, Choice, Decision
from designer.engine.core.figure import F
from designer.engine.core.log import LogEntry
from designer.engine.core.state import Table
from designer.engine.delve import Delve, lay_table
from designer.engine.explore.groups import update_groups
from designer.engine.explore.round import explore_round
from designer.engine.fight.round import fight_round
from designer.engine.rules.causes import watch
from designer.engine.rules.characters.bystanders import settle
from designer.engine.rules.events import run_events
from designer.engine.rules.figures import admit, company, die, leave, set_down
from designer.engine.rules.goal import Outcome, encounter_over, outcome_of
from designer.engine.rules.goal_states import note_goals
from designer.engine.rules.knockouts import come_round, wake_outside
from designer.engine.rules.time import HOUR, pass_time, tell_the_time
from designer.engine.rules.traps import resolve_sprung_traps
from designer.engine.rulings import apply_ruling, is_ruling
from designer.model.errors import Refusal

_MOST_HOURS_HELPLESS = 48


class Game(Generic[F]):
    """Exactly one of `decision` and `outcome` is set."""

    decision: Decision | None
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

    def choose(self, choice: Choice) -> Sequence[LogEntry]:
        """Answer the decision, and play on to the next. An illegal choice changes nothing."""
        decision = self.decision
        if decision is None:
            raise Refusal("The game is over.")
        if not decision.allows(choice):
            return self._rule(decision, choice)
        log = self.table.log
        logged = len(log)
        self.choices.append(choice)
        try:
            self.decision = self._round.send(choice)
        except StopIteration:
            self._next_round()
        return log[logged:]

    def step(self) -> Sequence[LogEntry]:
        """Let the tactics answer."""
        if self.decision is None:
            raise Refusal("The game is over.")
        return self.choose(self.decision.advice())

    def finish(self) -> Outcome:
        """Let the tactics play to the end. It is `step` in a loop, written out for speed."""
        while decision := self.decision:
            if not decision.allows(choice := decision.advice()):
                raise Refusal(decision.why_not(choice))
            self.choices.append(choice)
            try:
                self.decision = self._round.send(choice)
            except StopIteration:
                self._next_round()
        assert self.outcome
        return self.outcome

    def _rule(self, decision: Decision, choice: Choice) -> Sequence[LogEntry]:
        if not is_ruling(choice):
            raise Refusal(decision.why_not(choice))
        log = self.table.log
        logged = len(log)
        changed = apply_ruling(self.table, choice, decision.between_actions)
        self.choices.append(choice)
        if changed:
            try:
                self.decision = self._round.send(AGAIN)
            except StopIteration:
                self._next_round()
        return log[logged:]

    def _next_round(self) -> None:
        table = self.table
        while True:
            if self._each_round:
                self._each_round(table)
            if table.waiting:
                admit(table)
            if table.clock.turn > table.clock.passed_to and _has_leader(table):
                pass_time(table)
            if table.carried:
                set_down(table)
            if not (has_leader := _has_leader(table)):
                _without_a_leader(table)
                has_leader = _has_leader(table)
            if (table.apart or table.sneaking) and has_leader:
                update_groups(table)
            if table.delve.knocks_out and has_leader and not table.in_fight:
                come_round(table)
            if table.bystanders and has_leader:
                settle(table)
            over = table.gave_up or not has_leader or encounter_over(table)
            if over or table.clock.turn > table.delve.turn_cap:
                wake_outside(table)
                self.decision, self.outcome = None, outcome_of(table, stalled=not over)
                return
            if table.delve.tracks_goals:
                note_goals(table)
            if table.board.events:
                watch(table)
            table.tie_break = table.tactics_dice.roll(240)
            if interlude := table.delve.rules.timing.interlude(table):
                self._round = interlude
            elif table.sprung:
                self._round = resolve_sprung_traps(table)
            elif table.triggered:
                self._round = run_events(table)
            else:
                self._round = fight_round(table) if table.in_fight else explore_round(table)
            # If a round stops for real dice, the last decision stays: `None` means game over.
            if decision := next(self._round, None):
                self.decision = decision
                return


def _has_leader(table: Table[F]) -> bool:
    for hero in table.heroes:  # noqa: SIM110 (asked every round, and a loop is far quicker)
        if not (hero.follower or hero.helpless):
            return True
    return False


def _without_a_leader(table: Table[F]) -> None:
    """The helpless may come round if they are left in peace. Followers do not go on alone."""
    for _ in range(_MOST_HOURS_HELPLESS):
        lying = any(hero.helpless and not hero.follower for hero in table.heroes)
        if _has_leader(table) or table.in_fight or table.escaped or not lying:
            break
        table.clock.spend(seconds=HOUR)
        tell_the_time(table, 1)
    if _has_leader(table):
        return
    if lost := [hero for hero in company(table) if hero.helpless]:
        table.say("Nobody is left standing to save the helpless", tone="notable")
        for hero in lost:
            die(table, hero, 0)
    if table.heroes and table.escaped:
        leave(table, list(table.heroes))
