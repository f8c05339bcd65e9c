"""Darkness, weariness and torches (QD-41, QD-R18)."""

from designer.engine.board.lighting import Light
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.figures import company
from designer.engine.rules.perception import look_about
from designer.rulesets.quantum.rules.items import carried
from designer.rulesets.quantum.rules.state import TURN, Fighter, QuantumTable

_BUNDLE_SIZE = 3


def why_disadvantage(
    table: QuantumTable, figure: Fighter, other: Fighter | None = None, by_sight: bool = True
) -> str:
    """Why a hero throws with Disadvantage, if it does."""
    if figure.is_monster:
        return ""
    if figure.days_in_bed:
        return "injured"
    if turns_to_rest(table) < 0:
        return "weary"
    return "darkness" if by_sight and _in_the_dark(table, figure, other) else ""


def turns_to_rest(table: QuantumTable) -> int:
    """The Turns until a rest is due: 0 if it is due now, and less if it was skipped."""
    return table.settings.rest_every - 1 - (table.clock.seconds - table.state.rested_at) // TURN


def _in_the_dark(table: QuantumTable, hero: Fighter, other: Fighter | None = None) -> bool:
    """Whether neither figure is lit. Between fights, the torch goes where it is needed."""
    torchlit = table.light and not (table.in_fight or table.light_left_with)
    if table.delve.lighting.throughout or "elf" in hero.traits or torchlit:
        return False
    lit = table.glow()
    return not any(t in lit or table.board.is_lit(t) for t in (hero.tile, (other or hero).tile))


def needs_light(table: QuantumTable) -> bool:
    return not (table.light or table.delve.lighting.throughout)


def spare_torches(table: QuantumTable) -> int:
    bundles = sum(len(carried(table, hero, "torches")) for hero in _torch_carriers(table))
    return table.state.torches + _BUNDLE_SIZE * bundles


def update_light(table: QuantumTable) -> None:
    """Give the party light if one is burning or it has a torch. This uses none up."""
    lit = table.clock.seconds < table.state.burns_until or spare_torches(table)
    table.light = Light(table.settings.torch_radius) if lit else None


def burn_torches(table: QuantumTable) -> None:
    """Replace a burnt-out torch. One that is put out in a fight takes an action to relight."""
    if table.delve.lighting.throughout or not table.heroes or (table.in_fight and not table.light):
        return
    leader, was_lit = table.light_bearer or table.heroes[0], table.light
    burnt_out = table.clock.seconds >= table.state.burns_until
    if burnt_out and not table.board.is_lit(leader.tile) and spare_torches(table):
        take_torch(table, leader)
    update_light(table)
    if was_lit and not table.light:
        table.say(leader, "watches the last light go out", tone="notable")


def start_light(table: QuantumTable) -> None:
    """Start a fresh light, from a torch or a spell."""
    table.state.burns_until = table.clock.seconds + table.settings.torch_turns * TURN
    update_light(table)
    for hero in table.heroes:
        look_about(table, hero)
    update_sight(table)


def put_out_light(table: QuantumTable) -> None:
    table.state.burns_until, table.light = 0, None
    update_sight(table)


def take_torch(table: QuantumTable, hero: Fighter) -> None:
    state = table.state
    if not state.torches:
        bearer = next(one for one in _torch_carriers(table) if carried(table, one, "torches"))
        bearer.items.remove(carried(table, bearer, "torches")[0])
        state.torches = _BUNDLE_SIZE
    state.torches -= 1
    state.burns_until = table.clock.seconds + table.settings.torch_turns * TURN
    table.say(hero, "lights a torch", note=f"{spare_torches(table)} left")


def _torch_carriers(table: QuantumTable) -> list[Fighter]:
    return [*company(table), *table.waiting]
