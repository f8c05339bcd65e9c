"""Who has noticed whom: Sneak, Spot, Invisibility and Blind (DG-16, DG-17, DG-23, DG-29)."""

from designer.engine.events import Did
from designer.engine.trouble import rouse, watch
from designer.rulesets.dungeoneer.choices import BLIND, INVISIBILITY
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable


def notices(figure: Combatant, foe: Combatant) -> bool:
    """Whether it would know of a foe that stood in plain view."""
    if foe.hidden and not foe.in_sight:
        return False
    return BLIND not in figure.charms or foe.id in figure.felt


def noticed(figure: Combatant, foes: list[Combatant]) -> list[Combatant]:
    """It may be the very same list, which is then not to be changed."""
    for foe in foes:
        if foe.hidden or figure.charms:
            return [foe for foe in foes if notices(figure, foe)]
    return foes


def sees(table: DungeoneerTable, figure: Combatant) -> list[Combatant]:
    """The foes that it can make out with its own eyes."""
    if not figure.side:
        view, foes = table.sight(figure), table.monsters
    else:
        view, foes = table.view(figure.tile), table.heroes
        if len(figure.tiles) > 1:
            view = view.union(*map(table.view, figure.tiles[1:]))
    seen = []
    for foe in foes:
        if not view.isdisjoint(foe.tiles):
            seen.append(foe)
    return noticed(figure, seen)


def opponents(table: DungeoneerTable, figure: Combatant) -> list[Combatant]:
    """The foes that it knows to be beside it."""
    foes = table.foes_beside(figure)
    return foes and noticed(figure, foes)


def sneaks(figure: Combatant) -> bool:
    """Whether it may slip past enemies without stopping, seen or not."""
    return "sneak" in figure.abilities or INVISIBILITY in figure.charms


def open_eyes(figure: Combatant) -> None:
    """Spot needs somebody who is awake, and can see."""
    figure.keen = "spot" in figure.abilities and not figure.asleep and BLIND not in figure.charms


def hide(table: DungeoneerTable) -> None:
    """Out of trouble, whoever can Sneak does, unless it is being looked at."""
    for hero in table.heroes:
        hero.hidden = "sneak" in hero.abilities and (hero.hidden or not _watched(table, hero))
        hero.keen = "spot" in hero.abilities
    for monster in table.monsters:
        if "sneak" in monster.abilities and not (monster.in_sight or monster.asleep):
            monster.hidden = True


def unhide(table: DungeoneerTable, figure: Combatant, verb: str = "comes out of hiding") -> None:
    if not figure.hidden:
        return
    known = figure.in_sight
    figure.hidden = False
    figure.charms.pop(INVISIBILITY, None)
    told = Did(figure.id, verb)
    if not known:
        table.tell(told)
    watch(table)
    told.private = figure.unseen


def give_away(table: DungeoneerTable, figure: Combatant, foe: Combatant) -> None:
    """An attack or a hostile spell ends any sneaking, even past the blind."""
    if figure.hidden:
        unhide(table, figure)
    if BLIND in foe.charms and figure.id not in foe.felt:
        foe.felt += (figure.id,)


def bump(table: DungeoneerTable, figure: Combatant, foe: Combatant) -> None:
    """Walking into somebody unnoticed gives both away."""
    table.tell(Did(figure.id, "bumps into", foe.id))
    rouse(table, foe)
    give_away(table, foe, figure)
    give_away(table, figure, foe)


def seen_at_work(table: DungeoneerTable, hero: Combatant) -> None:
    """Nobody opens a door or a chest unnoticed in an enemy's sight."""
    if hero.hidden and _watched(table, hero):
        unhide(table, hero, "is seen at work")


def spot(table: DungeoneerTable) -> None:
    """A sneak that has been spotted is pointed out to all, and stays found (DG-17)."""
    for monster in table.monsters:
        if monster.hidden and monster.in_sight and not monster.dormant:
            monster.hidden = False
            if INVISIBILITY in monster.charms:
                table.tell(Did(monster.id, "is spotted, invisible or not"))


def _watched(table: DungeoneerTable, hero: Combatant) -> bool:
    if not hero.tiles:
        return False
    view = table.view(hero.tile)
    watchers = (m for m in table.monsters if not m.asleep and BLIND not in m.charms)
    return any(not view.isdisjoint(monster.tiles) for monster in watchers)
