"""Whom to attack, whom to heal, and when to use an item or a skill."""

from designer.engine.board.board import Area
from designer.engine.core.choices import Choice
from designer.engine.core.clock import PATIENCE
from designer.engine.core.parts import PICK
from designer.engine.explore.actions import LOOT, USE_KEY
from designer.rulesets.dungeoneer.book.lists import DAZE, INVISIBILITY
from designer.rulesets.dungeoneer.book.settings import BREATH_AND_TALONS
from designer.rulesets.dungeoneer.rules.actions.items import (
    DRINK,
    HAND,
    REVIVE,
    WEAR,
    bodies_at_hand,
    has_potion,
)
from designer.rulesets.dungeoneer.rules.actions.skills import SkillTurn
from designer.rulesets.dungeoneer.rules.actions.turn import PASS
from designer.rulesets.dungeoneer.rules.attack import ATTACK, BREATHE, REGENERATE, AttackTurn
from designer.rulesets.dungeoneer.rules.items.inventory import packed
from designer.rulesets.dungeoneer.rules.items.treasure import wearer
from designer.rulesets.dungeoneer.rules.magic import prayers
from designer.rulesets.dungeoneer.rules.movement.stealth import noticed, opponents
from designer.rulesets.dungeoneer.rules.movement.turn import MoveTurn
from designer.rulesets.dungeoneer.rules.obstacles import skill_chance
from designer.rulesets.dungeoneer.rules.rolls import immune_to, shrugs
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.tactics.fight.estimates import (
    endangered,
    expected_hits,
    frail,
    needs_healing,
    spell_threat,
    threat_of,
)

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
    return Choice(ATTACK, foe.id)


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

    return max(foes, key=worth)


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
    friends = sum(m.tile in area.tiles for m in table.monsters if m is not dragon)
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
    table, priest, patients = turn.table, turn.figure, turn.patients
    if priest.holy:
        needed = any(map(needs_healing, table.friends_beside(priest))) or priest.poisoned_by
        return PASS if wants_light(table, priest) and not needed else prayers.DROP_LIGHT
    # A scratch is not worth giving up an attack for.
    if patients and not turn.begun and not priest.hired and opponents(table, priest):
        patients = [friend for friend in patients if needs_healing(friend) and not friend.raised_by]
    free_to_raise = turn.may_raise_light and not any(map(needs_healing, patients))
    if free_to_raise and wants_light(table, priest):
        return prayers.RAISE_LIGHT
    if not patients:
        return PASS
    friend = min(patients, key=lambda f: (not f.poisoned_by, f.follower, f.toughness))
    waiting = sum(bool(other.poisoned_by) for other in patients if other is not friend)
    return Choice(prayers.HEAL, friend.id, max(min(turn.most(friend), turn.points - waiting), 1))


def wants_light(table: DungeoneerTable, priest: Combatant) -> bool:
    """Holy Light is to cover a retreat, to save the Priest, or for when the Undead outnumber."""
    if "holy-light" not in priest.abilities:
        return False
    foes = [m for m in table.monsters if m.in_sight and not m.dormant]
    undead = [m for m in foes if "undead" in m.abilities]
    if not undead or (table.players.temper == "reckless" and not table.retreating):
        return False
    if table.retreating:
        return True
    others = [hero for hero in table.heroes if hero is not priest and not hero.hired]
    if not others or table.clock.since_harm >= STALE:
        return False
    return len(undead) > len(others) or 2 * priest.toughness <= priest.full


def choose_item(table: DungeoneerTable, figure: Combatant) -> Choice | None:
    """Raise a friend, drink at half Toughness, save a neighbour, and put spares to use."""
    for body in bodies_at_hand(table, figure):
        if not body.follower:
            return Choice(REVIVE, body.id)
    if has_potion(table, figure, "heal"):
        if needs_potion(table, figure):
            return Choice(DRINK)
        for friend in () if figure.is_monster else table.friends_beside(figure):
            if friend.toughness > 1 or friend.follower:
                continue
            if not packed(table, friend, "heal") and needs_potion(table, friend):
                return Choice(DRINK, friend.id)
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


def choose_skill(turn: SkillTurn) -> Choice:
    """Only what costs nothing: a failed try at a trap hurts, and so may a chest."""
    table, hero = turn.table, turn.figure
    if hero.kit.pack and (choice := choose_item(table, hero)):
        return choice
    if hero.hidden or not turn.skills:
        return PASS
    safe = [choice for choice in turn.skills if choice.target not in table.known.traps]
    for lock in table.known.locks if safe else ():
        if (key := Choice(USE_KEY.verb, lock)) in safe:
            return key
        if (pick := Choice(PICK, lock)) in safe and skill_chance(table, hero, PICK, lock):
            return pick
    # A chest can wait until the fight is over, unless the party is leaving.
    chests = (choice for choice in safe if choice.verb == LOOT.verb)
    return next(chests, PASS) if table.retreating else PASS
