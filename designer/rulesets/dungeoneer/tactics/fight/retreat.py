"""When a party calls off a fight or avoids one, and why, and when a figure runs away."""

from collections.abc import Iterator, Sequence, Set
from math import inf
from typing import NamedTuple

from designer.engine.core.choices import Choice, Question
from designer.engine.core.clock import PATIENCE
from designer.engine.fight.turn import MOVE, STAY
from designer.engine.tactics.steering import beside
from designer.rulesets.dungeoneer.book.lists import DAZE, FIEND, SLEEP
from designer.rulesets.dungeoneer.book.odds import chance_to_beat
from designer.rulesets.dungeoneer.rules.movement.steps import RunAway
from designer.rulesets.dungeoneer.rules.rolls import (
    casting_bonus,
    has_dragonscale,
    immune_to,
    turns_bolts,
)
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.tactics.fight.estimates import (
    can_hurt,
    expected_hits,
    heard,
    spell_chance,
    spell_threat,
    threat_of,
)
from designer.text import listed

_STAKE = {"cautious": (0.7, 0.4), "standard": (1.3, 0.7)}
"""The share of its Toughness that a party will stake on a fight: when fresh, and when battered."""
_NEXT_TO_NOTHING = 0.02
_TRIFLING = 0.15
"""Nobody runs from foes that would cost the party less than this share of its Toughness."""
_AT_ONCE = 4
"""How many can get at one monster, as a rule."""
_DAZED_FOR = 3.5


class Disabling(NamedTuple):
    """A caster who keeps one foe out of the fight."""

    caster: Combatant
    foe: Combatant
    loose: float
    """The share of turns in which the foe fights all the same."""
    spare: float
    """The share in which the caster is free to throw bolts."""


def reason_to_flee(table: DungeoneerTable) -> str:
    """Why the party should call a retreat. Empty if it should fight on."""
    idle = table.clock.since_harm
    if idle >= PATIENCE:
        return f"The fight has gone nowhere for {idle} turns"
    foes = [monster for monster in table.monsters if monster.in_sight and not monster.dormant]
    if not foes or _is_going_well(table, foes):
        return ""
    # The test of one room is there to show how its fight goes.
    if table.delve.approach and not is_worn_down(table):
        foes = [foe for foe in foes if has_dragonscale(foe) and _invulnerable(table, foe)]
        return reason_to_avoid(table, foes)
    return reason_to_avoid(table, foes, heard(table, foes))


def _is_going_well(table: DungeoneerTable, foes: list[Combatant]) -> bool:
    """Whether a lone foe is wounded, and no hero has more than a scratch."""
    if len(foes) != 1 or foes[0].toughness >= foes[0].full or foes[0].spells:
        return False
    for hero in table.party:  # noqa: SIM110 (asked every round, and a loop is far quicker)
        if not hero.full - hero.toughness <= 1 < hero.toughness:
            return False
    return True


def is_fleeing(table: DungeoneerTable) -> bool:
    """Whether a party on its way out runs from its foes. It stops to deal with far weaker ones."""
    if not table.retreating:
        return False
    foes = [m for m in table.monsters if m.met and m.last_saw_hero_at]
    fighters = [hero for hero in table.heroes if not hero.hired]
    if table.clock.since_harm >= PATIENCE // 3 or not fighters or not any(m.in_sight for m in foes):
        return True
    return _cost(table, fighters, foes) > _TRIFLING * sum(hero.toughness for hero in fighters)


def reason_to_avoid(
    table: DungeoneerTable, seen: list[Combatant], unseen: Sequence[Combatant] = ()
) -> str:
    """Why the party would not take on these foes. A reckless one tries anything once."""
    if not seen:
        return ""
    if table.players.temper == "reckless":
        for foe in seen:
            if "dragonscale" in foe.abilities and _invulnerable(table, foe):
                tried = foe.attacked_in > 0 or any(hero.lowest < hero.full for hero in table.heroes)
                return f"Nobody can hurt {foe.name}" if tried else ""
        return ""
    foes, fighters, left = [*seen, *unseen], [], 0
    for hero in table.heroes:
        if not hero.hired:
            fighters.append(hero)
            left += hero.toughness
    fresh, worn = _STAKE[table.players.temper]
    if not fighters or (cost := _cost(table, fighters, foes)) <= worn * left:
        return ""
    for foe in seen if cost == inf else ():
        if _invulnerable(table, foe):
            return f"Nobody can hurt {foe.name}"
    for disabling in _disablings(fighters, foes):
        cost = min(cost, _cost(table, fighters, foes, disabling))
    named = _named(seen) + ", with more to be heard" * bool(unseen)
    if cost > fresh * left:
        return f"It is no match for {named}"
    if cost > worn * left and is_worn_down(table):
        return f"It has suffered too much to take on {named}"
    return ""


def _cost(
    table: DungeoneerTable,
    fighters: list[Combatant],
    foes: list[Combatant],
    disabling: Disabling | None = None,
) -> float:
    """The Toughness that the party would lose in killing them, one after another."""
    defence, healer = 0, False
    for hero in fighters:
        defence += hero.defence
    for hero in table.heroes:
        healer = healer or "heal-toughness" in hero.abilities
    defence = round(defence / len(fighters))
    turns = cost = 0.0
    like, damage = None, 0.0
    for foe in sorted(foes, key=_kill_first) if len(foes) > 1 else foes:
        # Monsters come in packs, and one sum serves for all of a kind.
        if (kind := (foe.defence, foe.magic, foe.abilities)) != like:
            like, damage = kind, _damage_a_turn(table, fighters, foe, disabling)
        if damage < _NEXT_TO_NOTHING:
            return inf
        turns += foe.toughness / damage
        loose = disabling.loose if disabling and disabling.foe is foe else 1
        cost += turns * (loose * threat_of(foe, defence, len(fighters)) + spell_threat(foe))
    if healer and len(fighters) > 1:
        cost -= min(turns * table.settings.healing, cost) / 3
    return cost


def _kill_first(foe: Combatant) -> float:
    """The least is whoever does most harm for its Toughness."""
    return foe.toughness / (threat_of(foe, 2) + spell_threat(foe) + _NEXT_TO_NOTHING)


def _disablings(fighters: list[Combatant], foes: list[Combatant]) -> Iterator[Disabling]:
    """The ways to disable the worst foe. A blow ends Sleep, so that needs other foes."""
    foe = max(foes, key=lambda foe: threat_of(foe, 2, len(fighters)))
    for caster in fighters:
        works = spell_chance(caster, foe)
        if DAZE in caster.spells:
            # Each casting buys some turns of peace, or else costs one.
            turns = works * _DAZED_FOR + 1 - works
            yield Disabling(caster, foe, (1 - works) / turns, 1 - 1 / turns)
        if SLEEP in caster.spells and len(foes) > 1:
            others = 1 - foe.toughness / sum(each.toughness for each in foes)
            yield Disabling(caster, foe, 1 - works * others, 1 - others)


def _invulnerable(table: DungeoneerTable, foe: Combatant) -> bool:
    """Whether those who still stand cannot hurt it with what they have."""
    return not any(can_hurt(table, hero, foe) for hero in table.heroes)


def _named(foes: list[Combatant]) -> str:
    return listed(foe.name for foe in foes) if len(foes) <= 3 else f"{len(foes)} monsters"


def _damage_a_turn(
    table: DungeoneerTable, fighters: list[Combatant], foe: Combatant, disabling: Disabling | None
) -> float:
    """The Toughness that the party would take off a foe in a turn."""
    blows = [expected_hits(table, hero, foe) for hero in fighters]
    dealt = sum(blows) if len(blows) <= _AT_ONCE else sum(sorted(blows)[-_AT_ONCE:])
    for hero in fighters:
        if FIEND in hero.spells and not turns_bolts(table, foe):
            works = spell_chance(hero, foe)
            free = disabling.spare if disabling and disabling.caster is hero else 1
            dealt += free * works * table.settings.fiend_damage
    if "undead" in foe.abilities:
        # The first hit of a turn is lost, and of few hits most are first ones.
        dealt -= dealt / (0.6 + dealt) if dealt > 1 else dealt * (0.8 - 0.18 * dealt)
    if "regenerate" in foe.abilities and dealt < table.settings.regenerate:
        dealt /= 2
    if "sucker" in foe.abilities and dealt:
        dealt = max(dealt - threat_of(foe, 3), dealt / 4)
    # Dragonscale from a spell card will not last.
    return max(dealt, 0.5) if foe.active_spells and "dragonscale" not in foe.abilities else dealt


_TURNS_BACK_AT = {"cautious": 0.6, "standard": 0.4, "reckless": 0.0}
"""A party turns back when less than this share of its Toughness is left."""


def is_worn_down(table: DungeoneerTable) -> bool:
    left = full = 0
    for hero in table.party:
        left, full = left + hero.toughness, full + hero.full
    temper = table.players.temper
    grieving = temper == "cautious" and any(hero.fallen for hero in table.party)
    return grieving or left < _TURNS_BACK_AT[temper] * full


def invulnerable(table: DungeoneerTable, monster: Combatant, items: Set[str]) -> str:
    """Why the party could never hurt a monster, if so."""
    heroes = table.party
    casters = (hero for hero in heroes if FIEND in hero.spells and not turns_bolts(table, monster))
    if any(chance_to_beat(monster.magic, casting_bonus(caster)) < 1 for caster in casters):
        return ""
    crystal = any(table.item(item).slot == "weapon" for item in items)
    armed = [hero for hero in heroes if crystal or not immune_to(table, monster, hero)]
    if not armed:
        return "It takes a magic weapon or a spell. Put a Weapon Crystal where they will find it."
    if not any(chance_to_beat(hero.attack + crystal, monster.defence) for hero in armed):
        return "No roll of theirs can beat its Defence."
    return ""


def answer(question: Question[Combatant, DungeoneerTable]) -> Choice:
    """The only question is whether to run away, and where to."""
    table, run = question.table, question.topic
    assert isinstance(run, RunAway)
    figure = question.figure
    runs = run.furthest or _runs_away(table, figure)
    if (
        runs
        and not (run.furthest or figure.is_monster)
        and (stays := _by_healer(table, figure, run))
    ):
        return stays
    return Choice(MOVE, tile) if runs and (tile := run.refuge(table)) else STAY


def _by_healer(table: DungeoneerTable, hero: Combatant, run: RunAway) -> Choice | None:
    """A hero runs to a healer if it can. A poisoned one does not leave a healer's side."""
    healers = [h for h in table.heroes if h is not hero and "heal-toughness" in h.abilities]
    reach = run.reach
    near = beside(reach, [healer.tiles for healer in healers])
    clear = ~beside(reach, [foe.tiles for foe in table.monsters if foe.in_sight])
    if tiles := reach.nearby(~(near & clear), 1):
        return Choice(MOVE, tiles[0])
    return STAY if hero.poisoned_by and near & reach.ground.window.body[hero.tiles] else None


def _runs_away(table: DungeoneerTable, figure: Combatant) -> bool:
    """The Undead know no fear, and nor does a reckless hero."""
    if "undead" in figure.abilities:
        return False
    return bool(figure.is_monster) or figure.hired or table.players.temper != "reckless"
