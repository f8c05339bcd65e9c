"""Who has noticed whom: Sneak, Spot, Invisibility and Blind (DG-16, DG-17, DG-23, DG-29)."""

from designer.engine.core.log import Said
from designer.engine.rules.awareness import update_sight, wake_up
from designer.rulesets.dungeoneer.book.lists import BLIND, INVISIBILITY
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable


def notices(figure: Combatant, foe: Combatant) -> bool:
    """Whether it would know of a foe that stood in plain view."""
    if foe.hidden and not foe.in_sight:
        return False
    return BLIND not in figure.active_spells or foe.id in figure.sensed


def noticed(figure: Combatant, foes: list[Combatant]) -> list[Combatant]:
    """The foes that it `notices`. It may be the very same list, which must not be changed."""
    for foe in foes:
        if foe.hidden or figure.active_spells:
            return [foe for foe in foes if notices(figure, foe)]
    return foes


def sees(table: DungeoneerTable, figure: Combatant) -> list[Combatant]:
    """The foes that it can make out with its own eyes."""
    if not figure.is_monster:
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
    for foe in foes:
        if foe.hidden or figure.active_spells:
            return noticed(figure, foes)
    return foes


def sneaks(figure: Combatant) -> bool:
    """Whether it may slip past enemies without stopping, seen or not."""
    return "sneak" in figure.abilities or INVISIBILITY in figure.active_spells


def update_spotting(figure: Combatant) -> None:
    """Update `sees_hidden`. Spot needs somebody who is awake, and can see."""
    figure.sees_hidden = (
        "spot" in figure.abilities and not figure.asleep and BLIND not in figure.active_spells
    )


def hide(table: DungeoneerTable) -> None:
    """Between fights, whoever can Sneak does, unless it is being looked at."""
    for hero in table.heroes:
        hero.hidden = "sneak" in hero.abilities and (hero.hidden or not _watched(table, hero))
        hero.sees_hidden = "spot" in hero.abilities
    for monster in table.monsters:
        if "sneak" in monster.abilities and not (monster.in_sight or monster.asleep):
            monster.hidden = True


def unhide(table: DungeoneerTable, figure: Combatant, verb: str = "comes out of hiding") -> None:
    if not figure.hidden:
        return
    known = figure.in_sight
    figure.hidden = False
    figure.active_spells.pop(INVISIBILITY, None)
    line = Said((figure, verb), "", "plain", private=False)
    if not known:
        table.log.append(line)
    update_sight(table)
    line.private = figure.unseen  # Only now is it known whether the party sees it.


def give_away(table: DungeoneerTable, figure: Combatant, foe: Combatant) -> None:
    """An attack or a hostile spell ends any sneaking, even past the blind."""
    if figure.hidden:
        unhide(table, figure)
    if BLIND in foe.active_spells and figure.id not in foe.sensed:
        foe.sensed += (figure.id,)


def bump(table: DungeoneerTable, figure: Combatant, foe: Combatant) -> None:
    """Walking into somebody unnoticed gives both away."""
    table.say(figure, "bumps into", foe, private=False)
    wake_up(table, foe)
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
            for hero in table.heroes:
                if hero.sees_hidden and not table.sight(hero).isdisjoint(monster.tiles):
                    table.credit(hero, "find")
                    break
            if INVISIBILITY in monster.active_spells:
                table.say(monster, "is spotted, invisible or not", private=False)


def _watched(table: DungeoneerTable, hero: Combatant) -> bool:
    if not hero.tiles:
        return False
    view = table.view(hero.tile)
    watchers = (m for m in table.monsters if not m.asleep and BLIND not in m.active_spells)
    return any(not view.isdisjoint(monster.tiles) for monster in watchers)
