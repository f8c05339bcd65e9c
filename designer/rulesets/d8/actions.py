"""Everything that points can buy on a figure's go, as options."""

from collections.abc import Callable, Iterator

from designer.engine.bearing import borne_by
from designer.engine.decisions import Choice, Option, Target
from designer.engine.fray.go import Go, known_foes
from designer.engine.tiles import Footprint
from designer.rulesets.d8.blows import odds_against, way_to
from designer.rulesets.d8.figures import ANYBODY, D8Table, Fighter, in_view, numbers
from designer.rulesets.d8.interrupts import CANCEL, doors_covered
from designer.rulesets.d8.magic import casting_odds, draughts
from designer.rulesets.d8.manoeuvres import run_up
from designer.rulesets.d8.questions import points
from designer.rulesets.d8.reflexes import EXTRA_DIE
from designer.rulesets.d8.stats import FISTS, Weapon

ATTACK, CHARGE, CAST, DOSE = "attack", "charge", "cast", "dose"
WIELD, FOCUS, PREPARE = "wield", "focus", "prepare"
BREATHE, HOLD, ASK_AGAIN = Choice("breathe"), Choice("hold"), Choice("ask-again")
_DEEDS = {"melee": "Attack", "throw": "Throw at", "shoot": "Shoot"}


def breather_cost(table: D8Table, figure: Fighter) -> int:
    """D8-16."""
    return 1 + sum(foe.alert for foe in table.foes_beside(figure))


def weapons(figure: Fighter) -> tuple[Weapon, ...]:
    unarmed = any(weapon.grip == "unarmed" for weapon in figure.kit.weapons)
    return figure.kit.weapons if unarmed else (*figure.kit.weapons, FISTS)


def wielding(weapon: Weapon) -> str:
    return "Go unarmed" if weapon == FISTS else f"Take up the {weapon.title.lower()}"


def at_hand(table: D8Table, figure: Fighter) -> list[Fighter]:
    """Itself, the friends beside it, and any that it or they carry."""
    near = [figure, *table.friends_beside(figure)]
    return near + borne_by(table, *near)


def _aimed(figure: Fighter, target: Fighter) -> tuple[Target, Footprint]:
    return ("figure", target.tiles) if target is not figure and target.tiles else ("none", ())


def _with_dice(option: Option, cost: int, extra: int) -> Option:
    """An attack with bought dice is never what a plain click means."""
    dice = f" with {extra} extra d8" if extra else ""
    label = f"{option.label}{dice} ({points(cost + extra * EXTRA_DIE)})"
    return option._replace(label=label, target="amount" if extra else "figure")


def _attacks(go: Go[Fighter]) -> Iterator[Option]:
    table, figure = go.table, go.figure
    for foe in known_foes(table, figure):
        if way := way_to(table, figure, foe.tiles, figure.held):
            for extra in range((figure.points - 1) // EXTRA_DIE + 1):
                choice, label = Choice(ATTACK, foe.id, extra), f"{_DEEDS[way]} {foe.name}"
                odds = odds_against(table, figure, foe, way, extra)
                yield _with_dice(Option(choice, label, "figure", foe.tiles, odds), 1, extra)


def _charges(go: Go[Fighter]) -> Iterator[Option]:
    table, figure = go.table, go.figure
    for foe in known_foes(table, figure):
        if steps := len(run_up(go, foe)):
            for extra in range((figure.points - steps) // EXTRA_DIE + 1):
                choice, label = Choice(CHARGE, foe.id, extra), f"Charge {foe.name}"
                odds = odds_against(table, figure, foe, "melee", extra)
                yield _with_dice(Option(choice, label, "figure", foe.tiles, odds), steps, extra)


def _spells(go: Go[Fighter]) -> Iterator[Option]:
    table, figure = go.table, go.figure
    cost = numbers(table).casting_points
    for spell in dict.fromkeys(figure.memorised) if figure.points >= cost else ():
        if spell.kind == "bolt":
            targets = [f for f in known_foes(table, figure) if in_view(table, figure, f.tiles)]
        elif spell.kind == "mend":
            targets = [f for f in at_hand(table, figure) if f.luck < f.full_luck]
        else:
            targets = at_hand(table, figure)
        odds = casting_odds(table, figure, spell)
        for target in targets:
            choice = Choice(CAST, target.id, figure.memorised.index(spell))
            label = f"Cast {spell.title} on {target.name} ({points(cost)})"
            kind, tiles = _aimed(figure, target)
            yield Option(choice, label, "amount" if spell.kind == "ward" else kind, tiles, odds)


def _doses(go: Go[Fighter]) -> Iterator[Option]:
    table, figure = go.table, go.figure
    for place in draughts(table, figure):
        name = table.delve.item_name(figure.pack[place])
        for patient in (f for f in at_hand(table, figure) if f.luck < f.full_luck):
            label = f"Drink the {name}" if patient is figure else f"Give {patient.name} the {name}"
            kind: Target = "none" if patient.helpless else "amount"
            yield Option(Choice(DOSE, patient.id, place), f"{label} (1 point)", kind, patient.tiles)


def _breathers(go: Go[Fighter]) -> Iterator[Option]:
    cost = breather_cost(go.table, go.figure)
    if go.figure.luck < go.figure.full_luck and cost <= go.figure.points:
        yield Option(BREATHE, f"Take a breather ({points(cost)})")


def _holds(go: Go[Fighter]) -> Iterator[Option]:
    yield Option(HOLD, "Only defend this round")


def _interrupts(go: Go[Fighter]) -> Iterator[Option]:
    if not go.figure.watching:
        yield Option(Choice(PREPARE, ANYBODY), "Ready an interrupt (1 point)")
        for door in doors_covered(go.table, go.figure):
            label = f"Ready an interrupt at the {door.name} (1 point)"
            yield Option(Choice(PREPARE, door.id), label, "amount", door.tiles)


def _cancels(go: Go[Fighter]) -> Iterator[Option]:
    if go.figure.watching:
        yield Option(CANCEL, "Call off the interrupt (1 point)", "amount", go.figure.tiles)


def _changes(go: Go[Fighter]) -> Iterator[Option]:
    for place, weapon in enumerate(weapons(go.figure)):
        if weapon != go.figure.held:
            label = f"{wielding(weapon)} (1 point)"
            yield Option(Choice(WIELD, place), label, "amount", go.figure.tiles)


def _focuses(go: Go[Fighter]) -> Iterator[Option]:
    for bonus in range(1, go.figure.points):
        label = f"Focus for +{bonus} ({points(1 + bonus)})"
        yield Option(Choice(FOCUS, 0, bonus), label, "amount", go.figure.tiles)


def _reminders(go: Go[Fighter]) -> Iterator[Option]:
    if go.figure.waived:
        yield Option(ASK_AGAIN, "Ask me every question again", "amount", go.figure.tiles)


OFFERS: dict[str, Callable[[Go[Fighter]], Iterator[Option]]] = {
    ATTACK: _attacks,
    CHARGE: _charges,
    CAST: _spells,
    DOSE: _doses,
    BREATHE.verb: _breathers,
    PREPARE: _interrupts,
    HOLD.verb: _holds,
    CANCEL.verb: _cancels,
    WIELD: _changes,
    FOCUS: _focuses,
    ASK_AGAIN.verb: _reminders,
}
