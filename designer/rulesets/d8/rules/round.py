"""A round of a fight: heroes and foes take turns to spend their points."""

from collections.abc import Sequence
from itertools import zip_longest

from designer.engine.core.choices import Choice, Play
from designer.engine.core.figure import HEROES, MONSTERS
from designer.engine.core.log import begin
from designer.engine.core.parts import Timing
from designer.engine.core.words import Phrase, Span, phrase
from designer.engine.fight.moves import Step
from designer.engine.fight.turn import MOVE, OPEN, RETREAT, UNLOCK, lose_track
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.figures import company, set_down
from designer.rulebook.dice import Roll
from designer.rulesets.d8.book.odds import D8
from designer.rulesets.d8.book.settings import MANY_ACTIONS
from designer.rulesets.d8.rules.actions import FIGHT_ACTIONS, AskAgain, PaidAction
from designer.rulesets.d8.rules.harm import die_if_time_is_up, dying
from designer.rulesets.d8.rules.luck import OFFER_LUCK, add_luck
from designer.rulesets.d8.rules.state import D8Table, D8Turn, Fighter, points

_FOES_LEAD_ON = 3
"""The foes go first on this or less. It is as near to pi as a d8 gets (D8-41, D8-R2)."""
_FREE_VERBS = frozenset((OPEN, UNLOCK, RETREAT.verb, AskAgain.verb, OFFER_LUCK.verb))


class D8FightTurn(D8Turn):
    """One action that costs points (D8-R4), after any number that are free."""

    __slots__ = ("acted",)
    actions = FIGHT_ACTIONS
    stay_label = "Pass"

    def __init__(self, table: D8Table, figure: Fighter) -> None:
        super().__init__(table, figure, figure.points)
        self.acted = False
        """Whether it has done anything that costs points. If not, it has passed."""

    @property
    def allowance(self) -> int:
        """Movement is paid for out of the figure's points."""
        return self.figure.points

    @allowance.setter
    def allowance(self, left: int) -> None:
        self.figure.points = max(left, 0)

    def can_act(self) -> bool:
        return bool(self.figure.points) and self.figure.alert

    def prompt(self) -> Phrase:
        left = Span(points(self.figure.points), stressed=True)
        down = dying(self.table)
        if down and not any(monster.in_sight for monster in self.table.monsters):
            why = " left. Rounds go on while ", down[0], " is down and needs a Mend or a draught."
            return phrase(self.figure, " has ", left, *why)
        return phrase(self.figure, " has ", left, " left this round. Each square costs one.")

    def do(self, choice: Choice) -> Play[None]:
        table, action = self.table, self.actions[choice.verb]
        if isinstance(action, PaidAction) and action.paid_first:
            self.figure.points -= action.cost(self, choice)
        yield from action.do(self, choice) or ()
        if self.over:
            return
        if table.carried:
            if isinstance(action, Step) and choice.verb != MOVE:
                # What a door or a swap has brought into view is logged first.
                update_sight(table)
            set_down(table)
        update_sight(table)
        if choice.verb not in _FREE_VERBS:
            self.acted, self.over = True, MANY_ACTIONS not in table.delve.house_rules


def play_round(table: D8Table) -> Play[None]:
    """One round (D8-08 to D8-10). It ends when all who have points have passed in a row (D8-R5)."""
    begin(table, 0)
    starts = [(monster, monster.tile) for monster in table.monsters]
    side = yield from _first_side(table)
    last, passed = [0, 0], set[int]()
    seats: tuple[list[Fighter], list[Fighter]] = ([], [])
    while table.heroes and not table.gave_up:
        for acting in (side, MONSTERS - side):
            if figure := _next_up(table, acting, seats[acting], last[acting], passed):
                break
        if not figure:
            break
        if table.witnessed:  # Nobody watches a simulation.
            table.turn_order, table.going = _to_come(table, figure, seats, last), figure
        last[acting], side = seats[acting].index(figure) + 1, MONSTERS - acting
        turn = D8FightTurn(table, figure)
        yield from turn.play()
        if turn.acted:
            passed.clear()
        else:
            passed.add(figure.id)
    die_if_time_is_up(table)
    for monster, start in starts:
        lose_track(table, monster, start)
    for figure in table.figures.values():
        figure.points = 0 if figure.helpless else figure.level
        figure.ward = figure.watching = 0
        figure.only_defends = figure.breathed = False


def _first_side(table: D8Table) -> Play[int]:
    for hero in company(table) if table.clock.is_ambush else ():
        if not hero.forewarned and not hero.helpless:
            hero.points = 0
            table.say(hero, "is taken by surprise, and has no points this round")
    if not any(monster.last_saw_hero_at for monster in table.monsters):
        return HEROES
    roll = Roll((table.dice.roll(D8, None, "for who goes first"),), 0, MONSTERS, D8)
    short = _FOES_LEAD_ON + 1 - roll.total
    if short > 0 and table.state.luck_on_every_roll:
        luckiest = max(table.heroes, key=lambda hero: hero.luck)
        offer = add_luck(table, luckiest, roll, "to go first", short, short, for_initiative=True)
        if spent := (yield from offer):
            roll = roll._replace(bonus=spent)
            table.say(luckiest, f"adds {spent} Luck")
    foes_first = roll.total <= _FOES_LEAD_ON
    verdict = "The foes go first" if foes_first else "The heroes go first"
    table.rolled("Who leads", roll=roll, verdict=verdict, tone="quiet")
    return MONSTERS if foes_first else HEROES


def _next_up(
    table: D8Table, side: int, seats: list[Fighter], last: int, passed: set[int]
) -> Fighter | None:
    """The next of a side to take a turn, after whoever went last. Newcomers join at the end."""
    seats += [f for f in (table.monsters if side else table.heroes) if f not in seats]
    for figure in (*seats[last:], *seats[:last]):
        able = figure.points and figure.alert and not (figure.only_defends or figure.id in passed)
        if able and (figure.last_saw_hero_at if side else _needs_a_turn(table, figure)):
            return figure
    return None


def _to_come(
    table: D8Table, acting: Fighter, seats: Sequence[list[Fighter]], last: list[int]
) -> list[Fighter]:
    """The next go of each figure that has points left. The sides take turns about."""
    other = MONSTERS - acting.side
    own, place = seats[acting.side], seats[acting.side].index(acting)
    foes = [*seats[other], *(f for f in table.foes(acting) if f not in seats[other])]
    queues = own[place:] + own[:place], foes[last[other] :] + foes[: last[other]]
    ready = ([f for f in queue if _has_a_go(f)] for queue in queues)
    return [figure for pair in zip_longest(*ready) for figure in pair if figure]


def _has_a_go(figure: Fighter) -> bool:
    able = figure.points and figure.alert and not figure.only_defends
    return bool(able and (figure.last_saw_hero_at or not figure.is_monster))


def _needs_a_turn(table: D8Table, hero: Fighter) -> bool:
    """Whether a hero is asked. Once the last foe is down, most have nothing to spend points on."""
    foes_about = any(monster.last_saw_hero_at or monster.in_sight for monster in table.monsters)
    return foes_about or table.retreating or hero.luck < hero.full_luck or bool(dying(table))


class D8Timing(Timing[Fighter, D8Table]):
    turn_order = "The heroes go round in order, with a foe after each."
    sides_alternate = True
    round_seconds = 10

    def fight_goes_on(self, table: D8Table) -> bool:
        """Rounds are counted for as long as anybody is dying."""
        return bool(dying(table))
