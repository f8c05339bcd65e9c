"""The game's tactics, and what its party does between fights."""

from collections.abc import Callable, Iterator, Set
from typing import Any

from designer.engine.board.features import Trap
from designer.engine.core.choices import Choice
from designer.engine.core.parts import DISARM, PICK
from designer.engine.explore.obstacles import SEARCH
from designer.engine.rules.routes import Routes
from designer.engine.tactics.explore import SharedTactics
from designer.model.terrain import Terrain
from designer.rulesets.dungeoneer.book.lists import RAISE
from designer.rulesets.dungeoneer.rules.actions import fire_and_rope
from designer.rulesets.dungeoneer.rules.actions.explore import LOAD, PEEK, hand_over_target
from designer.rulesets.dungeoneer.rules.actions.items import DRINK, HAND, REVIVE
from designer.rulesets.dungeoneer.rules.actions.skills import SkillTurn
from designer.rulesets.dungeoneer.rules.actions.turn import AnyTurn, PhaseTurn
from designer.rulesets.dungeoneer.rules.attack import ATTACK, AttackTurn
from designer.rulesets.dungeoneer.rules.items.inventory import item_holders, wears
from designer.rulesets.dungeoneer.rules.items.treasure import keeper, wearer
from designer.rulesets.dungeoneer.rules.magic import spells
from designer.rulesets.dungeoneer.rules.magic.prayers import HEAL, PrayerTurn
from designer.rulesets.dungeoneer.rules.movement.turn import MoveTurn
from designer.rulesets.dungeoneer.rules.obstacles import KICK, expert, skill_chance, skill_targets
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable, Exploring
from designer.rulesets.dungeoneer.rules.time import PACES_PER_TURN, spare_light
from designer.rulesets.dungeoneer.tactics.fight import retreat
from designer.rulesets.dungeoneer.tactics.fight.estimates import expected_hits, frail, way_out
from designer.rulesets.dungeoneer.tactics.fight.front_line import hero_move
from designer.rulesets.dungeoneer.tactics.fight.monsters import monster_move
from designer.rulesets.dungeoneer.tactics.fight.spells import best_spell, second_best_spell
from designer.rulesets.dungeoneer.tactics.fight.targets import (
    choose_attack,
    choose_item,
    choose_prayer,
    choose_skill,
)

_LIGHT_IN_HAND = {"cautious": 20, "standard": 10, "reckless": 0}
"""How many turns of light it likes to have, beyond what the way home takes."""
_LIGHT_ENOUGH = 120


_ADVISERS: dict[type, Callable[[Any], Choice]] = {
    spells.SpellTurn: best_spell,
    spells.ExploringSpellTurn: best_spell,
    PrayerTurn: choose_prayer,
    AttackTurn: choose_attack,
    SkillTurn: choose_skill,
}


class DungeoneerTactics(SharedTactics[Combatant, DungeoneerTable]):
    answer = staticmethod(retreat.answer)
    invulnerable = staticmethod(retreat.invulnerable)

    def fight(self, turn: MoveTurn | PhaseTurn) -> Choice:
        if type(turn) is not MoveTurn:
            return _ADVISERS[type(turn)](turn)
        figure = turn.figure
        if figure.kit.pack and figure.can_use_things and (use := choose_item(turn.table, figure)):
            return use
        return monster_move(turn) if figure.is_monster else hero_move(turn)

    def second_best(self, turn: AnyTurn, best: Choice) -> Choice:
        """A slip is never a spell or a blow that could do nothing."""
        if isinstance(turn, spells.SpellTurn):
            return second_best_spell(turn)
        slip, table = super().second_best(turn, best), turn.table
        if slip.verb == ATTACK and not expected_hits(
            table, turn.figure, table.figures[slip.target]
        ):
            return best
        return slip

    def marching_order(self, hero: Combatant) -> tuple[int, ...]:
        """The sturdiest lead, and the frail and the hired help come last."""
        return hero.hired, frail(hero), -hero.toughness - hero.defence, -hero.id

    def reason_to_flee(self, table: DungeoneerTable, hero: Combatant) -> str:
        return retreat.reason_to_flee(table)

    def should_retreat(self, table: DungeoneerTable) -> str:
        return "It has suffered too much to go on" if retreat.is_worn_down(table) else ""

    def will_fight(self, table: DungeoneerTable, monster: Combatant) -> bool:
        return not retreat.reason_to_avoid(table, [monster])

    def recovery(self, turn: Exploring) -> Choice | None:
        return _tend_party(turn) or _raising(turn)

    def way_to_search(self, table: DungeoneerTable, area: int) -> Choice | None:
        return Choice(SEARCH, area) if expert(table, SEARCH) else None

    def short_of_light(self, table: DungeoneerTable) -> bool:
        """Whether the light will only just see the party home."""
        if table.delve.lighting.throughout or table.delve.approach:
            return False
        torches = sum([hero.kit.torches for hero in table.party])
        if table.state.light_left + torches * table.settings.torch_turns >= _LIGHT_ENOUGH:
            return False
        here, light = table.heroes[0].tile, table.state.light_left + spare_light(table)
        if light >= _LIGHT_ENOUGH or table.board.is_lit(here):
            return False
        steps = len(way_out(table, table.heroes[0]) or ())
        return light <= steps / PACES_PER_TURN + _LIGHT_IN_HAND[table.players.temper]

    def last_resorts(self, turn: Exploring) -> Iterator[Choice]:
        """Fire, rope and ladder, wherever they would open a new way."""
        table, actions, routes = turn.table, turn.actions, turn.routes
        for target in actions[fire_and_rope.SPAN].targets(turn):
            if routes.path((fire_and_rope.crossing(table, target).beyond,)) is None:
                yield Choice(fire_and_rope.SPAN, target)
        for pit in actions[fire_and_rope.COVER].targets(turn):
            if fire_and_rope.bars_the_way(table, routes, table.known.traps[pit].tiles):
                yield Choice(fire_and_rope.COVER, pit)
        for prop in map(table.board.props.__getitem__, actions[fire_and_rope.BURN].targets(turn)):
            if prop.tall and fire_and_rope.bars_the_way(table, routes, prop.tiles):
                yield Choice(fire_and_rope.BURN, prop.id)

    def widest_gap(self, table: DungeoneerTable, items: Set[str], terrain: Terrain) -> int:
        ropes = (table.item(item) for item in items if terrain.cover is not Terrain.LAVA)
        return max((rope.span for rope in ropes if rope.effect == "climb"), default=0)

    def way_past_lock(self, table: DungeoneerTable, lock: int) -> Choice | None:
        """The better chance. Picking wins a tie, unless the party is reckless."""
        best, choice = 0.0, None
        for verb in (KICK, PICK) if table.players.temper == "reckless" else (PICK, KICK):
            hero = expert(table, verb)
            if hero and lock in skill_targets(table, verb):
                chance = skill_chance(table, hero, verb, lock)
                if chance > best:
                    best, choice = chance, Choice(verb, lock)
        return choice

    def way_past_trap(self, table: DungeoneerTable, trap: int) -> Choice | None:
        """Nobody tries who would die of failing."""
        if table.known.traps[trap].pit:
            return _way_past_pit(table, table.known.traps[trap])
        if (hero := expert(table, DISARM)) is None:
            return None
        chance = skill_chance(table, hero, DISARM, trap)
        return Choice(DISARM, trap) if chance == 1 or (chance and hero.toughness > 1) else None


def _tend_party(turn: Exploring) -> Choice | None:
    """Raise the fallen, mend the hurt, share out the loot, and look before opening."""
    table = turn.table
    laden = hurt = False
    for hero in table.heroes:
        if hero.kit.pack or hero.kit.worn or hero.follower:
            laden = True
        if hero.toughness < hero.full:
            hurt = True
    has_fallen = laden and any(hero.fallen for hero in table.party)
    if has_fallen and (rescue := _rescue(turn, REVIVE) or _rescue(turn, LOAD)):
        return rescue
    if hurt and (care := _healing(turn)):
        return care
    if not laden:
        return None
    if move := _better_owner(table):
        target = hand_over_target(table, *move)
        if target in turn.actions[HAND].targets(turn):
            return Choice(HAND, target)
    return None if table.retreating else _peeking(turn)


def _healing(turn: Exploring) -> Choice | None:
    """Healing is free, so it comes first. A potion is for a hero at half Toughness."""
    table, actions = turn.table, turn.actions
    for healer in actions[HEAL].targets(turn):
        return Choice(HEAL, healer)
    for hero in map(table.figures.__getitem__, actions[DRINK].targets(turn)):
        mending = hero.follower or wears(table, hero, "mend-each-turn")
        if 2 * hero.toughness <= hero.full and not mending:
            return Choice(DRINK, hero.id)
    return None


def _rescue(turn: Exploring, verb: str) -> Choice | None:
    """Revive or load a fallen hero with no known monster near. It is tried three times."""
    table = turn.table
    action, board = turn.actions[verb], table.board
    guarded = {board.areas[m.last_seen].first for m in table.monsters if m.last_seen}
    for body in map(table.figures.__getitem__, action.targets(turn)):
        tried_enough = table.known.tries.get((verb, body.id), 0) > 2
        if body.follower or tried_enough or board.areas[body.tile].first in guarded:
            continue
        if turn.routes.safe.path(turn.spots(Choice(verb, body.id))) is not None:
            return Choice(verb, body.id)
    return None


def _peeking(turn: Exploring) -> Choice | None:
    """Look through a door of the place that the party is in."""
    table = turn.table
    here = table.heroes[0].tile
    for door in map(table.board.doors.__getitem__, turn.actions[PEEK].targets(turn)):
        near = table.board.areas[here].tiles.intersection(door.tiles)
        untried = (PEEK, door.id) not in table.known.tries
        unseen = not table.known.seen.issuperset(door.tiles)
        if near and untried and unseen and turn.routes.safe.path(near) is not None:
            return Choice(PEEK, door.id)
    return None


def _way_past_pit(table: DungeoneerTable, pit: Trap) -> Choice | None:
    if pit not in fire_and_rope.coverable_pits(table, table.heroes[0]):
        return None
    if fire_and_rope.bars_the_way(table, Routes(table, table.heroes[0].tile), pit.tiles):
        return Choice(fire_and_rope.COVER, pit.id)
    # In a passage the question is asked before the party has any wish to go down.
    in_a_room = table.board.areas[pit.tiles[0]].room
    return Choice(fire_and_rope.DESCEND, pit.id) if pit.leads_to and in_a_room else None


def _better_owner(table: DungeoneerTable) -> tuple[Combatant, str, Combatant] | None:
    """An item that would do more good elsewhere: who has it, what it is and who should use it."""
    party = item_holders(table)
    kits = [(hero.id, *hero.kit.worn, "", *hero.kit.pack) for hero in party]
    if kits == table.known.shared_out:
        return None
    for owner in party:
        for item in owner.kit.pack:
            if taker := wearer(table, item, [owner, *party]):
                return owner, item, taker
            if table.item(item).locks:
                taker = keeper(table, item, owner, party)
                if taker is not owner:
                    return owner, item, taker
        for item in owner.kit.worn:
            if taker := wearer(table, item, party, worn_by=owner):
                return owner, item, taker
    table.known.shared_out = kits
    return None


def _raising(turn: Exploring) -> Choice | None:
    """Make a Zombie of a monster that lies in the room, trying each only once."""
    table = turn.table
    if table.retreating or not spells.zombie_maker(table):
        return None
    room = table.board.areas[turn.figure.tile].tiles
    for body in map(table.figures.__getitem__, turn.actions[RAISE].targets(turn)):
        if body.is_monster and (RAISE, body.id) not in table.known.tries and body.tile in room:
            choice = Choice(RAISE, body.id)
            if turn.routes.safe.path(turn.spots(choice)) is not None:
                return choice
    return None
