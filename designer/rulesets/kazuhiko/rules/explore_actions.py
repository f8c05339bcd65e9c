"""What the hero can do between fights, where it differs from other games."""

from collections.abc import Collection
from dataclasses import replace

from designer.engine.board.features import Lock, Loot
from designer.engine.board.grid import Tile
from designer.engine.core.action import Action
from designer.engine.core.choices import Play
from designer.engine.core.simple_actions import FigureAction, ThingAction, spots_beside
from designer.engine.explore.actions import LOOT, START_FIGHT, unlocked_loot
from designer.engine.explore.obstacles import OBSTACLE_ACTIONS
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rules.awareness import start_fight, update_sight, wake_up
from designer.engine.rules.doors import unlock
from designer.engine.rules.movement import change_places
from designer.engine.rules.perception import look_about
from designer.engine.rules.treasure import take_loot
from designer.rulesets.kazuhiko.book.settings import BESIDE
from designer.rulesets.kazuhiko.rules.actions import ANY_TIME_ACTIONS
from designer.rulesets.kazuhiko.rules.items import carried
from designer.rulesets.kazuhiko.rules.rooms import bring_room_into_play, monsters_around
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable

Exploring = ExploreTurn[Creature, KazuhikoTable]


def _provoke(table: KazuhikoTable, hero: Creature, monster: Creature) -> None:
    """Start a fight in which this monster must be fought for a round."""
    wake_up(table, monster, hero.tile)
    monster.last_saw_hero_at = hero.tile
    if monster.id in table.state.fought:
        table.state.fought.remove(monster.id)
    start_fight(table)


def _challenging_spots(table: KazuhikoTable, monster: Creature) -> Collection[Tile]:
    area, ring = table.board.areas[monster.tile], spots_beside(table, monster)
    return ring | area.tiles if area.room and BESIDE not in table.delve.house_rules else ring


def _unguarded_loot(table: KazuhikoTable, hero: Creature) -> list[Loot]:
    """Nothing is taken while a monster of its room lives (KZ-06)."""
    loot = unlocked_loot(table, hero)
    if not table.monsters:
        return loot
    return [each for each in loot if not any(m.met for m in monsters_around(table, each.tiles[0]))]


def _take_loot(table: KazuhikoTable, hero: Creature, loot: Loot) -> Play[None]:
    """A guard that was hiding comes out."""
    bring_room_into_play(table, table.board.areas[loot.tiles[0]])
    if guards := monsters_around(table, loot.tiles[0]):
        table.say(hero, "reaches for the treasure, but it is guarded")
        for guard in guards:
            _provoke(table, hero, guard)
    else:
        yield from take_loot(table, hero, loot)


def _locks_for_key(table: KazuhikoTable, hero: Creature) -> Collection[Lock]:
    return table.known.locks.values() if carried(table, hero, "key") else ()


def _use_key(table: KazuhikoTable, hero: Creature, lock: Lock) -> None:
    """A key that is carried as an item opens any one lock."""
    hero.items.remove(carried(table, hero, "key")[0])
    table.say(hero, f"uses up a key to unlock the {lock.name}")
    table.credit(hero, "lock")
    unlock(table, lock.id)


def _passable(table: KazuhikoTable, hero: Creature) -> list[Creature]:
    survivors = (m for m in table.monsters if m.id in table.state.fought and m.in_sight)
    return [m for m in survivors if len(m.tiles) == 1 and m.tile not in table.board.trap_at]


def _slip_past(table: KazuhikoTable, hero: Creature, monster: Creature) -> None:
    """Change places with a monster that has been fought, so that it bars no way (KZ-R14)."""
    change_places(table, hero, monster)
    look_about(table, hero)
    update_sight(table)


def _next_to(table: KazuhikoTable, monster: Creature) -> Collection[Tile]:
    return table.board.links[monster.tile]


CHALLENGE = replace(START_FIGHT, effect=_provoke, stand_at=_challenging_spots)
"""Wake a sleeper, or go back to a survivor. It commits the hero to one round."""
UNGUARDED_LOOT = replace(LOOT, find=_unguarded_loot, effect=_take_loot)
USE_UP_KEY = ThingAction("use-key", "Use up a key on the {}", _locks_for_key, _use_key)
SLIP_PAST = FigureAction("slip-past", "Slip past {}", _passable, _slip_past, stand_at=_next_to)
EXPLORE_ACTIONS: tuple[Action[Exploring], ...] = (
    *ANY_TIME_ACTIONS,
    *(CHALLENGE, UNGUARDED_LOOT, USE_UP_KEY, SLIP_PAST),
    *OBSTACLE_ACTIONS,
)
