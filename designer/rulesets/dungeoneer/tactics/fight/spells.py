"""Which spell to cast. Each is valued by the hits that it should save the caster's side."""

from collections.abc import Iterator
from operator import itemgetter

from designer.engine.board.grid import NOWHERE, Tile, distance
from designer.engine.core.choices import Choice
from designer.rulesets.dungeoneer.book import lists
from designer.rulesets.dungeoneer.book.odds import chance_to_beat
from designer.rulesets.dungeoneer.rules.actions.turn import PASS
from designer.rulesets.dungeoneer.rules.attack import within_breath
from designer.rulesets.dungeoneer.rules.items.inventory import has_magic_weapon
from designer.rulesets.dungeoneer.rules.magic.spells import SpellTurn, fiend_hits
from designer.rulesets.dungeoneer.rules.movement.ranges import landings
from designer.rulesets.dungeoneer.rules.rolls import shrugs
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.tactics.fight.estimates import (
    endangered,
    expected_hits,
    frail,
    shuffled,
    spell_chance,
    spell_threat,
    threat_of,
)
from designer.rulesets.dungeoneer.tactics.fight.targets import STALE

_FIGHT_TURNS = 5.0
"""The turns for which a foe would go on fighting, were it left alone."""
_ZOMBIE_WORTH = 2.5
_LEAST_WORTH = 0.02
_PLAIN = frozenset(("sneak", "undead"))
_SOON = 2.5
"""A Wizard throws no bolt at a foe that its friends should kill in so many turns."""
_SAFE_TURNS = 6
"""Unless one of them would not last this long."""

Candidate = tuple[float, str, int]
"""What a spell is worth, which it is, and its target."""


def best_spell(turn: SpellTurn) -> Choice:
    worth, spell, target = max(_candidates(turn), key=itemgetter(0), default=(0, "", 0))
    return Choice(spell, target) if worth > _LEAST_WORTH else PASS


def second_best_spell(turn: SpellTurn) -> Choice:
    useful = [each for each in _candidates(turn) if each[0] > _LEAST_WORTH]
    best = sorted(useful, key=itemgetter(0), reverse=True)[:2]
    return Choice(*best[-1][1:]) if best else PASS


def _candidates(turn: SpellTurn) -> Iterator[Candidate]:
    table, caster, spells = turn.table, turn.figure, turn.spells
    for body in turn.bodies:
        # Heroes do not do that to their friends.
        if caster.is_monster or body.is_monster:
            yield _ZOMBIE_WORTH * (1 + caster.side), lists.RAISE, body.id
    awake = [foe for foe in turn.foes if not foe.dormant]
    if not awake and (table.retreating or any(m.last_saw_hero_at for m in table.monsters)):
        return
    friends = table.friends(caster)
    pressing = []
    for foe in shuffled(table, awake or turn.foes):
        victims = table.foes_beside(foe)
        works = spell_chance(caster, foe)
        threat = threat_of(foe, victims[0].defence if victims else 2, len(friends))
        armed = not (foe.asleep or foe.harmless or lists.DAZE in foe.active_spells)
        if caster in victims and armed:
            pressing.append(foe)
        if lists.FIEND in spells and not (victims and _in_hand(table, foe, victims)):
            # A kill now is worth more than its share of one later.
            share = fiend_hits(table, foe) / foe.toughness
            share = 1.3 if share >= 1 else share * (0.3 if foe.asleep else 1)
            urgency = (1 if victims else 0.8) * (0.3 if foe.follower else 1)
            danger = threat + spell_threat(foe) + 0.1
            yield works * share * urgency * danger * _FIGHT_TURNS, lists.FIEND, foe.id
        if armed and not foe.hired:
            yield from _disabling_spells(turn, foe, works * threat, bool(victims), len(awake))
    if pressing and table.clock.since_harm < STALE:
        yield from _wards(turn, pressing)


def _in_hand(table: DungeoneerTable, foe: Combatant, victims: list[Combatant]) -> bool:
    """Whether the heroes beside a plain monster will soon finish it, at little risk."""
    if not foe.is_monster or foe.spells or not _PLAIN.issuperset(foe.abilities):
        return False
    hits, dazed = 0.0, lists.DAZE in foe.active_spells
    for hero in victims:
        at_risk = threat_of(foe, hero.defence) * _SAFE_TURNS > hero.toughness
        if frail(hero) or endangered(hero) or (at_risk and not dazed):
            return False
        hits += expected_hits(table, hero, foe)
    hunters = sum(bool(monster.in_sight and monster.last_saw_hero_at) for monster in table.monsters)
    return hunters <= len(victims) and hits * _SOON >= foe.toughness + 2 * shrugs(table, foe)


def _disabling_spells(
    turn: SpellTurn, foe: Combatant, spared: float, engaged: bool, foes: int
) -> Iterator[Candidate]:
    """`spared` is the hits a turn that the spell can be expected to prevent."""
    spells = turn.spells
    at_hand = engaged or foe.arrows or _could_burn(turn.table, foe)
    if lists.DAZE in spells:
        yield spared * min(foe.toughness / 2, 3) * (1 if at_hand else 0.4), lists.DAZE, foe.id
    if lists.SLEEP in spells and foes > 1:
        yield (spared + spell_threat(foe)) * (1 if at_hand else 0.7), lists.SLEEP, foe.id
    if lists.BLIND in spells and lists.BLIND not in foe.active_spells:
        yield (spared + spell_threat(foe)) * (1.2 if engaged else 2), lists.BLIND, foe.id


def _could_burn(table: DungeoneerTable, foe: Combatant) -> bool:
    areas = within_breath(table, foe) if "dragonbreath" in foe.abilities else ()
    return any(hero.tile in area.tiles for area in areas for hero in table.heroes)


def _wards(turn: SpellTurn, foes: list[Combatant]) -> Iterator[Candidate]:
    """A caster values its own skin the more, the less of it there is."""
    table, caster, spells = turn.table, turn.figure, turn.spells
    if caster.is_monster and caster.cast_in == table.clock.turn - 1:
        # A monster that did nothing but ward itself would make a dull fight.
        spells = tuple(spell for spell in spells if spell != caster.last_spell)
    dangers = [(foe, threat_of(foe, caster.defence) * 4 / caster.toughness) for foe in foes]
    danger = sum(hits for _, hits in dangers)
    if lists.DRAGONSCALE in spells:
        stopped = (hits for foe, hits in dangers if _stopped_by_dragonscale(table, foe))
        yield sum(stopped), lists.DRAGONSCALE, 0
    if lists.TERRIFYING in spells:
        cowed = (hits * (1 - chance_to_beat(foe.magic, caster.magic)) for foe, hits in dangers)
        yield sum(cowed), lists.TERRIFYING, 0
    if lists.INVISIBILITY in spells and not any(foe.sees_hidden for foe in table.foes(caster)):
        yield danger * 0.8, lists.INVISIBILITY, 0
    if lists.TELEPORT in spells and (tile := _safe_landing(table, caster, turn.foes)):
        yield danger * 0.7, lists.TELEPORT, tile


def _stopped_by_dragonscale(table: DungeoneerTable, foe: Combatant) -> bool:
    return "dragonbreath" not in foe.abilities and not has_magic_weapon(table, foe)


def _safe_landing(table: DungeoneerTable, caster: Combatant, foes: list[Combatant]) -> Tile:
    """Where to teleport to: well away from the foe, but not far from friends."""
    friends = [f.tile for f in table.friends(caster) if f is not caster]

    def appeal(tile: Tile) -> tuple[int, int]:
        gap = min(distance(tile, covered) for foe in foes for covered in foe.tiles)
        return min(gap, 5), -min((distance(tile, other) for other in friends), default=-gap)

    safe = [t for t in landings(table, caster) if not table.knows_of_trap(t) and appeal(t)[0] > 1]
    return max(safe, key=appeal, default=NOWHERE)
