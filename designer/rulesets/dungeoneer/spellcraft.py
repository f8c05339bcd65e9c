"""Which spell to cast. Each is valued by the hits that it should save the caster's side."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from designer.engine.decisions import Choice
from designer.engine.tiles import NOWHERE, Tile, distance
from designer.rulesets.dungeoneer.belongings import has_magic_weapon
from designer.rulesets.dungeoneer.chances import casting, chance_to_beat
from designer.rulesets.dungeoneer.choices import (
    BLIND,
    DAZE,
    DRAGONSCALE,
    FIEND,
    INVISIBILITY,
    PASS,
    RAISE,
    SLEEP,
    TELEPORT,
    TERRIFYING,
)
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.movement import landings
from designer.rulesets.dungeoneer.spells import fiend_hits
from designer.rulesets.dungeoneer.tactics import STALE
from designer.rulesets.dungeoneer.weighing import menace, sorcery

if TYPE_CHECKING:
    from designer.rulesets.dungeoneer.casting import Cast

_FIGHT = 5.0
"""The turns for which a foe would go on fighting, were it left alone."""
_ZOMBIE = 2.5
_TRIFLE = 0.02

Offer = tuple[float, str, int]
"""What a spell is worth, which it is, and its target."""


def best_spell(turn: Cast) -> Choice:
    best = None
    most = _TRIFLE
    for offer in _offers(turn):
        if offer[0] > most:
            best, most = offer, offer[0]
    return Choice(best[1], best[2]) if best else PASS


def _offers(turn: Cast) -> Iterator[Offer]:
    table, caster, spells = turn.table, turn.figure, turn.spells
    for body in turn.bodies:
        # Heroes do not do that to their friends.
        if caster.side or body.side:
            yield _ZOMBIE * (1 + caster.side), RAISE, body.id
    awake = [foe for foe in turn.foes if not foe.dormant]
    if not awake and (table.retreating or any(m.quarry for m in table.monsters)):
        return
    friends, bonus = table.friends(caster), casting(caster)
    pressing = []
    for foe in awake or turn.foes:
        victims = table.foes_beside(foe)
        works = 1 - chance_to_beat(foe.magic, bonus)
        threat = menace(foe, victims[0].defence if victims else 2, len(friends))
        armed = not (foe.asleep or foe.harmless or DAZE in foe.charms)
        if caster in victims and armed:
            pressing.append(foe)
        if FIEND in spells:
            # A kill now is worth more than its share of one later.
            share = fiend_hits(table, foe) / foe.toughness
            share = 1.3 if share >= 1 else share * (0.3 if foe.asleep else 1)
            urgency = (1 if victims else 0.8) * (0.3 if foe.follower else 1)
            yield works * share * urgency * (threat + sorcery(foe) + 0.1) * _FIGHT, FIEND, foe.id
        if armed and not foe.hired:
            yield from _bindings(turn, foe, works * threat, bool(victims), len(awake))
    if pressing and table.turn - table.progressed < STALE:
        yield from _wards(turn, pressing)


def _bindings(
    turn: Cast, foe: Combatant, spared: float, engaged: bool, foes: int
) -> Iterator[Offer]:
    """`spared` is the hits a turn that the spell can be expected to prevent."""
    spells = turn.spells
    at_hand = engaged or foe.arrows or "dragonbreath" in foe.abilities
    if DAZE in spells:
        yield spared * min(foe.toughness / 2, 3) * (1 if at_hand else 0.4), DAZE, foe.id
    if SLEEP in spells and foes > 1:
        yield (spared + sorcery(foe)) * (1 if at_hand else 0.7), SLEEP, foe.id
    if BLIND in spells and BLIND not in foe.charms:
        yield (spared + sorcery(foe)) * (1.2 if engaged else 2), BLIND, foe.id


def _wards(turn: Cast, foes: list[Combatant]) -> Iterator[Offer]:
    """A caster values its own skin the more, the less of it there is."""
    table, caster = turn.table, turn.figure
    spells = turn.spells
    if caster.side and caster.cast == table.turn - 1:
        # A monster that did nothing but ward itself would make a dull fight.
        spells = tuple(spell for spell in spells if spell != caster.last_spell)
    dangers = [(foe, menace(foe, caster.defence) * 4 / caster.toughness) for foe in foes]
    danger = sum(hits for _, hits in dangers)
    if DRAGONSCALE in spells:
        yield sum(hits for foe, hits in dangers if _turned(table, foe)), DRAGONSCALE, 0
    if TERRIFYING in spells:
        cowed = (hits * (1 - chance_to_beat(foe.magic, caster.magic)) for foe, hits in dangers)
        yield sum(cowed), TERRIFYING, 0
    if INVISIBILITY in spells and not any(foe.keen for foe in table.foes(caster)):
        yield danger * 0.8, INVISIBILITY, 0
    if TELEPORT in spells and (tile := _bolthole(table, caster, turn.foes)):
        yield danger * 0.7, TELEPORT, tile


def _turned(table: DungeoneerTable, foe: Combatant) -> bool:
    return "dragonbreath" not in foe.abilities and not has_magic_weapon(table, foe)


def _bolthole(table: DungeoneerTable, caster: Combatant, foes: list[Combatant]) -> Tile:
    """Well away from the foe, but not far from friends."""
    friends = [f.tile for f in table.friends(caster) if f is not caster]

    def appeal(tile: Tile) -> tuple[int, int]:
        gap = min(distance(tile, covered) for foe in foes for covered in foe.tiles)
        return min(gap, 5), -min((distance(tile, other) for other in friends), default=-gap)

    safe = [t for t in landings(table, caster) if not table.knows_of_trap(t) and appeal(t)[0] > 1]
    return max(safe, key=appeal, default=NOWHERE)
