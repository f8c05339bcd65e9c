"""A round of trouble: heroes and foes take turns to spend their points."""

from collections.abc import Iterable, Sequence
from itertools import chain

from designer.engine.bearing import company, set_down
from designer.engine.decisions import AGAIN, Choice, Option, Play
from designer.engine.events import Did
from designer.engine.fray import footwork
from designer.engine.fray.go import FOOTWORK, MOVE, STAIRS, STAY, Go
from designer.engine.fray.legwork import carry_out, lose_track
from designer.engine.lines import Phrase, Span, begin, phrase
from designer.engine.table import HEROES, MONSTERS
from designer.engine.tiles import Tile
from designer.engine.trouble import watch
from designer.rulesets.d8 import actions, interrupts, magic
from designer.rulesets.d8.blows import strike, way_to
from designer.rulesets.d8.chances import D8
from designer.rulesets.d8.events import Led
from designer.rulesets.d8.figures import D8Table, Fighter, beside, numbers
from designer.rulesets.d8.harm import dying, restore, toll
from designer.rulesets.d8.manoeuvres import run_up, skirmish
from designer.rulesets.d8.questions import points
from designer.rulesets.d8.reflexes import EXTRA_DIE
from designer.rulesets.d8.stats import Weapon
from designer.rulesets.d8.switches import WHOLE_GO
from designer.rulesets.d8.tactics import advise, reason_to_run

_PI = 3
"""As near as a d8 gets (D8-41, D8-R2)."""


class Spend(Go[Fighter]):
    __slots__ = ()
    stay_label = "Pass"

    def prompt(self) -> Phrase:
        left = Span(points(self.figure.points), stressed=True)
        return phrase(self.figure, " has ", left, " left this round. Each square costs one.")

    def actions(self) -> Iterable[Option]:
        return chain.from_iterable(offers(self) for offers in actions.OFFERS.values())

    def allows_action(self, choice: Choice) -> bool:
        offers = actions.OFFERS.get(choice.verb)
        return bool(offers and any(option.choice == choice for option in offers(self)))

    def why_not(self, choice: Choice) -> str:
        name, left = self.figure.name, points(self.figure.points)
        cost = {
            actions.ATTACK: 1 + choice.amount * EXTRA_DIE,
            actions.FOCUS: 1 + choice.amount,
            actions.CAST: numbers(self.table).casting_points,
            actions.BREATHE.verb: actions.breather_cost(self.table, self.figure),
        }.get(choice.verb, 0)
        if cost > self.figure.points:
            return f"That costs {points(cost)}, and {name} has {left}."
        if choice == actions.BREATHE:
            return f"{name} has lost no Luck."
        if choice.verb == actions.ATTACK:
            return f"{name} has no such foe within reach."
        if choice.verb == actions.CHARGE:
            return f"{name} has no clear run at that foe with {left}."
        return super().why_not(choice)

    def path(self, choice: Choice) -> Sequence[Tile]:
        if choice.verb == actions.CHARGE:
            return run_up(self, self.table.figures[choice.target])
        return super().path(choice)

    def advice(self) -> Choice:
        return advise(self)


def play_round(table: D8Table) -> Play[None]:
    """D8-08 to D8-10. It ends when all who have points left have passed in a row (D8-R5)."""
    begin(table, 0)
    starts = [(monster, monster.tile) for monster in table.monsters]
    side = _first_side(table)
    last, passed = [0, 0], set[int]()
    seats: tuple[list[Fighter], list[Fighter]] = ([], [])
    while table.heroes and not table.gave_up:
        for turn in (side, MONSTERS - side):
            if figure := _next_up(table, turn, seats[turn], last[turn], passed):
                break
        if not figure:
            break
        last[turn], side = seats[turn].index(figure) + 1, MONSTERS - turn
        if (yield from _go(table, figure)):
            passed.clear()
        else:
            passed.add(figure.id)
    toll(table)
    for monster, start in starts:
        lose_track(table, monster, start)
    for figure in table.figures.values():
        figure.points = 0 if figure.helpless else figure.level
        figure.ward = figure.watching = 0
        figure.holding = figure.breathed = False


def _first_side(table: D8Table) -> int:
    for hero in company(table) if table.ambushed == table.turn else ():
        if not hero.forewarned and not hero.helpless:
            hero.points = 0
            table.tell(Did(hero.id, "is taken by surprise, and has no points this round"))
    if not any(monster.quarry for monster in table.monsters):
        return HEROES
    face = table.dice.roll(D8, None, "for who goes first")
    table.tell(Led(face, face <= _PI))
    return MONSTERS if face <= _PI else HEROES


def _next_up(
    table: D8Table, side: int, seats: list[Fighter], last: int, passed: set[int]
) -> Fighter | None:
    """Round the table from whoever went last. A newcomer takes the last seat."""
    seats += [f for f in (table.monsters if side else table.heroes) if f not in seats]
    for figure in (*seats[last:], *seats[:last]):
        able = figure.points and figure.alert and not figure.holding and figure.id not in passed
        if able and (figure.quarry if side else _has_business(table, figure)):
            return figure
    return None


def _has_business(table: D8Table, hero: Fighter) -> bool:
    """Once the last foe is down, only those who could use a breather are troubled."""
    astir = any(monster.quarry or monster.in_sight for monster in table.monsters)
    return astir or table.retreating or hero.luck < hero.full_luck or bool(dying(table))


def _go(table: D8Table, figure: Fighter) -> Play[bool]:
    """One action (D8-R4), and any that are free. False for a pass."""
    acted = False
    while figure.points and figure.alert and not table.gave_up:
        go = Spend(table, figure, figure.points)
        choice = yield go
        if choice is AGAIN:
            continue
        if choice in (STAY, actions.HOLD):
            figure.holding = choice == actions.HOLD
            break
        paid = yield from _act(go, choice)
        if table.carried:
            set_down(table)
        watch(table)
        acted = acted or paid
        if paid and WHOLE_GO not in table.delve.house_rules:
            break
    return acted


def _act(go: Spend, choice: Choice) -> Play[bool]:
    """True if it cost points."""
    table, figure, (verb, target, amount) = go.table, go.figure, choice
    if verb == MOVE:
        yield from interrupts.move(table, figure, list(go.reach.path(target)))
    elif verb in FOOTWORK:
        spent = yield from carry_out(go, choice, reason_to_run(table) or footwork.stalemate(table))
        figure.points = max(figure.points - (1 if choice == STAIRS else spent), 0)
        return bool(spent)
    elif verb == actions.ATTACK:
        yield from _attack(table, figure, table.figures[target], amount)
    elif verb == actions.CHARGE:
        yield from _charge(go, table.figures[target], amount)
    elif verb == actions.CAST:
        figure.points -= numbers(table).casting_points
        yield from magic.cast(table, figure, figure.memorised[amount], table.figures[target])
    elif choice == actions.ASK_AGAIN:
        figure.waived.clear()
        return False
    else:
        _tend(table, figure, choice)
    return True


def _attack(table: D8Table, figure: Fighter, foe: Fighter, extra: int) -> Play[None]:
    """D8-13."""
    way = way_to(table, figure, foe.tiles, figure.held)
    assert way
    figure.points -= 1 + extra * EXTRA_DIE
    yield from strike(table, figure, foe, way, extra)
    if way == "melee":
        yield from skirmish(table, figure, foe)


def _charge(go: Spend, foe: Fighter, extra: int) -> Play[None]:
    """The blow is free, and is struck whether the charger still likes it or not (D8-14)."""
    table, figure = go.table, go.figure
    yield from interrupts.move(table, figure, run_up(go, foe), "charges")
    if figure.alert and foe.tiles and beside(table, figure, foe.tiles):
        # Fending off an interrupt may have used up the points that were meant for dice.
        extra = min(extra, figure.points // EXTRA_DIE)
        figure.points -= extra * EXTRA_DIE
        yield from strike(table, figure, foe, "melee", extra)
        yield from skirmish(table, figure, foe)


def _tend(table: D8Table, figure: Fighter, choice: Choice) -> None:
    """The actions that nobody can answer."""
    verb, target, amount = choice
    if choice == actions.BREATHE:
        cost = actions.breather_cost(table, figure)
        figure.points, figure.breathed = figure.points - cost, True
        restore(table, figure, f"takes a breather for {points(cost)}")
        return
    if choice == interrupts.CANCEL:
        interrupts.cancel(table, figure)
        return
    figure.points -= 1
    if verb == actions.FOCUS:
        figure.points, figure.focus = figure.points - amount, figure.focus + amount
        words = f"focuses, for +{figure.focus} on the next roll"
        table.tell(Did(figure.id, words, private=figure.unseen))
    elif verb == actions.PREPARE:
        interrupts.prepare(table, figure, target)
    elif verb == actions.DOSE:
        magic.dose(table, figure, amount, table.figures[target])
    else:
        wield(table, figure, actions.weapons(figure)[target])


def wield(table: D8Table, figure: Fighter, weapon: Weapon) -> None:
    figure.held = weapon
    table.tell(Did(figure.id, f"changes to the {weapon.title.lower()}", private=figure.unseen))
