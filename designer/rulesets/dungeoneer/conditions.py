"""How long spells last, what ends them, and how a figure's card puts it."""

from collections.abc import Iterator

from designer.engine.events import Did
from designer.engine.lines import counted
from designer.engine.trouble import rouse, watch
from designer.rulesets.dungeoneer.choices import (
    BLIND,
    DAZE,
    DRAGONSCALE,
    INVISIBILITY,
    SLEEP,
    TERRIFYING,
)
from designer.rulesets.dungeoneer.events import Lasts
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.sneaking import open_eyes, unhide

SLUMBER = "slumber"
"""The further turns of a sleeper who is left alone."""
FOR_GOOD = 1_000_000_000

_ENDINGS = {BLIND: "can see again", DAZE: "is dazed no longer"}


def wear_off(table: DungeoneerTable) -> None:
    """The spells whose last turn has gone by."""
    for figure in (*table.heroes, *table.monsters):
        if figure.charms:
            for charm in [c for c, last in figure.charms.items() if last < table.turn]:
                _end(table, figure, charm)


def as_spells_begin(table: DungeoneerTable) -> None:
    """Sleep, Invisibility and Terrifying run from one spell phase to another."""
    for figure in (*table.heroes, *table.monsters):
        charms = figure.charms
        if not charms:
            continue
        if SLEEP in charms and _left_alone(table, figure):
            face = table.dice.roll(6, figure, "for turns asleep")
            table.tell(Lasts(figure.id, "is left alone, and sleeps on", face, figure.unseen))
            del charms[SLEEP]
            charms[SLUMBER] = table.turn + face
        for charm in (SLEEP, SLUMBER, INVISIBILITY, TERRIFYING):
            if charms.get(charm, FOR_GOOD) <= table.turn:
                _end(table, figure, charm)


def in_suspense(table: DungeoneerTable) -> bool:
    """Whether a spell or poison needs turns to be counted, though no monster is about."""
    for hero in table.heroes:
        if hero.poisoned_by or hero.asleep or INVISIBILITY in hero.charms:
            return True
    return any(SLEEP in m.charms or INVISIBILITY in m.charms for m in table.monsters if m.charms)


def wake(table: DungeoneerTable, figure: Combatant) -> None:
    """Any attack or harm ends sleep, in time to strike back (DG-30)."""
    figure.charms.pop(SLEEP, None)
    figure.charms.pop(SLUMBER, None)
    if figure.dormant:
        rouse(table, figure)
    elif figure.asleep:
        figure.asleep = False
        open_eyes(figure)
        table.tell(Did(figure.id, "wakes", private=figure.unseen))
        watch(table)


def words(table: DungeoneerTable, figure: Combatant) -> Iterator[str]:
    charms = figure.charms

    def lasting(name: str, charm: str) -> str:
        left = charms[charm] - table.turn + 1
        return name if charms[charm] == FOR_GOOD else f"{name} for {counted(left, 'turn')}"

    if figure.poisoned_by:
        yield "Poisoned" if figure.doses < 2 else f"Poisoned {figure.doses} times"
    if figure.asleep:
        yield "Asleep"
    if DAZE in charms:
        yield lasting("Dazed", DAZE)
    if BLIND in charms:
        yield lasting("Blind", BLIND)
    if INVISIBILITY in charms:
        yield "Invisible"
    elif figure.dormant and not figure.asleep:
        yield "In ambush"
    elif figure.hidden:
        yield "Spotted" if figure.in_sight else "Hidden" if figure.asleep else "Sneaking"
    if DRAGONSCALE in charms:
        yield "Dragonscale"
    if TERRIFYING in charms:
        yield "Terrifying"
    if figure.holy:
        yield "Holy Light"
    if figure.breathless >= table.turn:
        yield "Out of breath"


def _left_alone(table: DungeoneerTable, figure: Combatant) -> bool:
    areas = {table.board.areas[tile].first for tile in figure.tiles}
    return all(table.board.areas[t].first not in areas for f in table.foes(figure) for t in f.tiles)


def _end(table: DungeoneerTable, figure: Combatant, charm: str) -> None:
    del figure.charms[charm]
    if charm in (SLEEP, SLUMBER):
        wake(table, figure)
    elif charm == INVISIBILITY:
        unhide(table, figure, "reappears")
    elif charm in _ENDINGS:
        open_eyes(figure)
        table.tell(Did(figure.id, _ENDINGS[charm], private=figure.unseen))
