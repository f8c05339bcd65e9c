"""Whom to attack, whom to heal, and when to use an item or a skill."""

from designer.engine.board.board import Area
from designer.engine.core.choices import Choice
from designer.engine.core.clock import PATIENCE
from designer.engine.core.parts import PICK
from designer.engine.explore.actions import USE_KEY
from designer.rulesets.dungeoneer.book.lists import DAZE, INVISIBILITY
from designer.rulesets.dungeoneer.book.odds import chance_to_beat
from designer.rulesets.dungeoneer.book.settings import BREATH_AND_TALONS
from designer.rulesets.dungeoneer.rules.actions.items import (
    DRINK,
    HAND,
    REVIVE,
    WEAR,
    bodies_at_hand,
    drinkers,
    has_potion,
)
from designer.rulesets.dungeoneer.rules.actions.skills import SkillTurn
from designer.rulesets.dungeoneer.rules.actions.turn import PASS
from designer.rulesets.dungeoneer.rules.attack import (
    ATTACK,
    BREATHE,
    REGENERATE,
    AttackTurn,
    caught_in,
)
from designer.rulesets.dungeoneer.rules.items.inventory import packed
from designer.rulesets.dungeoneer.rules.items.treasure import wearer
from designer.rulesets.dungeoneer.rules.magic import prayers
from designer.rulesets.dungeoneer.rules.movement.stealth import noticed, opponents
from designer.rulesets.dungeoneer.rules.movement.turn import MoveTurn
from designer.rulesets.dungeoneer.rules.obstacles import skill_chance
from designer.rulesets.dungeoneer.rules.rolls import immune_to, shrugs
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.tactics.fight.estimates import (
    anybody_hurt,
    endangered,
    expected_hits,
    frail,
    needs_healing,
    shuffled,
    spell_threat,
    threat_of,
)
from designer.rulesets.dungeoneer.tactics.fight.retreat import is_fleeing

STALE = 4
"""After this many turns in which a fight has got nowhere, nobody merely defends."""


def choose_attack(turn: AttackTurn) -> Choice:
    table, figure = turn.table, turn.figure
    if turn.may_regenerate and _regenerates(turn):
        return REGENERATE
    foe = victim(table, figure, turn.foes) if turn.foes else None
    if turn.areas:
        area = max(turn.areas, key=lambda area: _breath_worth(table, figure, area))
        worth = _breath_worth(table, figure, area)
        free = BREATH_AND_TALONS in table.delve.house_rules
        better = free or not foe or worth >= min(expected_hits(table, figure, foe), foe.toughness)
        if worth > 0 and better:
            return Choice(BREATHE, area.first)
    if foe is None:
        return PASS
    enchanted = foe.active_spells or figure.active_spells
    if (enchanted or foe.asleep or "dragonscale" in foe.abilities) and _holds_back(turn, foe):
        return PASS
    return Choice(ATTACK, foe.id) if _could_land(figure, foe) else PASS


def victim(table: DungeoneerTable, attacker: Combatant, foes: list[Combatant]) -> Combatant:
    """Heroes gang up on whoever is most worth killing. Monsters choose at random,
    until the fight has gone on so long that they know who is weakest.
    """
    if len(foes) == 1:
        return foes[0]
    if attacker.is_monster:
        foes = [f for f in foes if not f.asleep and not immune_to(table, f, attacker)] or foes
        if table.clock.since_harm >= PATIENCE:
            return min(foes, key=lambda foe: foe.toughness)
        return foes[(table.tie_break + attacker.id) % len(foes)]
    protected = [hero for hero in table.heroes if frail(hero) or endangered(hero)]
    pressing = [foe for hero in protected for foe in table.foes_beside(hero)]

    def worth(foe: Combatant) -> float:
        share = expected_hits(table, attacker, foe) / (foe.toughness + 2 * shrugs(table, foe))
        if foe.asleep or foe.dormant:
            return share / 100
        threat = threat_of(foe, 2) * (0.3 if DAZE in foe.active_spells else 1) + spell_threat(foe)
        return share * (threat + 0.1) * (2 if foe in pressing else 1)

    return max(shuffled(table, foes), key=worth)


def _could_land(attacker: Combatant, foe: Combatant) -> bool:
    """Whether the best roll would beat the foe's worst. A monster lashes out regardless."""
    return bool(attacker.is_monster or chance_to_beat(attacker.attack, foe.defence))


def _holds_back(turn: AttackTurn, foe: Combatant) -> bool:
    """Whether a blow would do nothing, undo a spell, or wake a sleeper while others fight on."""
    table, figure = turn.table, turn.figure
    if INVISIBILITY in figure.active_spells and figure.toughness < figure.full:
        return True
    if immune_to(table, foe, figure):
        # One try is enough to learn that, and an arrow is too dear even for that.
        return turn.shooting or foe.attacked_in > 0
    others = (f for f in noticed(figure, table.foes(figure)) if not f.asleep)
    return foe.asleep and any(table.foes_beside(other) for other in others)


def _regenerates(turn: AttackTurn) -> bool:
    """A monster regenerates when it has nobody to hit, or is nearly dead."""
    return not turn.foes or turn.figure.toughness <= turn.table.settings.regenerate


def _breath_worth(table: DungeoneerTable, dragon: Combatant, area: Area) -> int:
    known = (hero for hero in noticed(dragon, table.heroes) if _known_to(table, dragon, hero))
    foes = sum(hero.tile in area.tiles for hero in known)
    friends = sum(figure.is_monster for figure in caught_in(table, area))
    return (2 * foes - friends + 1) // 2 * table.settings.breath_damage if foes else 0


def _known_to(table: DungeoneerTable, monster: Combatant, hero: Combatant) -> bool:
    return not table.view(hero.tile).isdisjoint(monster.tiles)


def swappable(turn: MoveTurn) -> list[Combatant]:
    """The friends that it might change places with. It undoes no change that was just made."""
    table, hero = turn.table, turn.figure
    lately = hero.swapped_by if table.clock.turn - hero.swapped_in < STALE else 0
    friends = table.friends_beside(hero)
    return friends and [f for f in friends if f.id != lately and turn.can_swap_with(f)]


def choose_prayer(turn: prayers.PrayerTurn) -> Choice:
    table, priest = turn.table, turn.figure
    if priest.holy:
        needed = any(map(needs_healing, table.friends_beside(priest))) or priest.poisoned_by
        return PASS if wants_light(table, priest) and not needed else prayers.DROP_LIGHT
    patients = [friend for friend in turn.patients if friend.poisoned_by or not friend.raised_by]
    # A scratch is not worth giving up an attack for.
    if patients and not turn.begun and not priest.hired and opponents(table, priest):
        patients = [friend for friend in patients if needs_healing(friend)]
    free_to_raise = turn.may_raise_light and not any(map(needs_healing, patients))
    if free_to_raise and wants_light(table, priest):
        return prayers.RAISE_LIGHT
    if not patients:
        return PASS
    friend = min(patients, key=lambda f: (not f.poisoned_by, f.follower, f.toughness))
    waiting = sum(bool(other.poisoned_by) for other in patients if other is not friend)
    return Choice(prayers.HEAL, friend.id, max(min(turn.most(friend), turn.points - waiting), 1))


def wants_light(table: DungeoneerTable, priest: Combatant) -> bool:
    """Holy Light is to cover a retreat, or to save the Priest from the Undead close by."""
    if "holy-light" not in priest.abilities:
        return False
    if 2 * priest.toughness > priest.full and not table.retreating:
        return False
    undead = [m for m in table.monsters if m.in_sight and "undead" in m.abilities and not m.dormant]
    if not undead or (needs_potion(table, priest) and packed(table, priest, "heal")):
        return False
    if is_fleeing(table):
        return True
    if table.players.temper == "reckless" or table.clock.since_harm >= STALE:
        return False
    has_help = any(hero is not priest and not hero.hired for hero in table.heroes)
    return has_help and 2 * priest.toughness <= priest.full


def choose_item(table: DungeoneerTable, figure: Combatant) -> Choice | None:
    """Raise a friend, drink at half Toughness, save a neighbour, and put spares to use."""
    fallen = figure.is_monster
    for hero in table.party:
        fallen = fallen or hero.fallen
    for body in bodies_at_hand(table, figure) if fallen else ():
        if not body.follower:
            return Choice(REVIVE, body.id)
    friends = table.friends(figure)
    wanted = anybody_hurt(friends) and any(map(needs_healing, friends))
    for one in drinkers(table, figure) if wanted else ():
        if one is figure:
            if needs_potion(table, figure):
                return Choice(DRINK)
        elif not figure.is_monster and needs_rescue(table, one):
            return Choice(DRINK, one.id)
    for place, item in enumerate(() if figure.is_monster else figure.kit.pack, 1):
        if table.item(item).slot not in ("pack", "hand"):
            near = [figure, *(f for f in table.friends_beside(figure) if not f.follower)]
            if taker := wearer(table, item, near):
                return Choice(WEAR, 0, place) if taker is figure else Choice(HAND, taker.id, place)
    return None


def needs_potion(table: DungeoneerTable, figure: Combatant) -> bool:
    """Poison alone is left to a healer at hand, while there is time."""
    if 2 * figure.toughness <= figure.full:
        return True
    return bool(figure.poisoned_by) and not any(
        "heal-toughness" in friend.abilities and friend.can_use_things
        for friend in table.friends_beside(figure)
    )


def needs_rescue(table: DungeoneerTable, hero: Combatant) -> bool:
    """Whether a hero could die in a turn or two, and has no potion of its own to drink."""
    dying = endangered(hero) or (hero.toughness <= 2 and needs_healing(hero))
    if hero.follower or not dying:
        return False
    return needs_potion(table, hero) and not has_potion(table, hero, "heal")


def choose_skill(turn: SkillTurn) -> Choice:
    """Chests and traps wait for the end of the fight. A door may be the way out, or to the foe."""
    table, hero = turn.table, turn.figure
    if hero.kit.pack and (choice := choose_item(table, hero)):
        return choice
    if hero.hidden or not (table.retreating or table.clock.since_harm >= STALE):
        return PASS
    for lock in table.known.locks.values():
        if lock.door is None or lock.id in table.known.traps:
            continue
        if (key := Choice(USE_KEY.verb, lock.id)) in turn.skills:
            return key
        if (pick := Choice(PICK, lock.id)) in turn.skills and skill_chance(
            table, hero, PICK, lock.id
        ):
            return pick
    return PASS
