"""What the party can do between fights in every game. It marches there first."""

from collections.abc import Collection
from typing import Any

from designer.engine.board.features import SHUT, Door, Lock, Loot, Stairway
from designer.engine.board.grid import Tile, distance
from designer.engine.core.action import Action
from designer.engine.core.choices import Choice, Option, Play
from designer.engine.core.clock import PATIENCE
from designer.engine.core.figure import Figure
from designer.engine.core.simple_actions import FigureAction, PlainAction, ThingAction, spots_beside
from designer.engine.core.state import Table
from designer.engine.explore.character_actions import CHARACTER_ACTIONS
from designer.engine.explore.event_actions import EXAMINE, LINGER, STEP_ON, TRY_DOOR, USE
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rules.awareness import start_fight
from designer.engine.rules.doors import has_key, open_and_look, use_key
from designer.engine.rules.figures import exits, leave, lift, liftable
from designer.engine.rules.goal import give_up
from designer.engine.rules.perception import search_area, spotter_among
from designer.engine.rules.routes import Routes, together
from designer.engine.rules.traps import resolve_sprung_traps
from designer.engine.rules.treasure import take_loot
from designer.text import counted


def _shut_doors(table: Table, leader: Figure) -> list[Door]:
    noticed = sorted(table.known.noticed & table.board.doors.keys())
    doors = (table.board.doors[door] for door in noticed)
    return [door for door in doors if table.door_states[door.index] == SHUT]


def _opening(table: Table, leader: Figure, door: Door) -> str:
    return f"Open the trapped {door.name}" if door.id in table.known.traps else door.opening


def _open(table: Table, leader: Figure, door: Door) -> Play[None]:
    yield from open_and_look(table, leader, door, spotter_among(table, table.present))


def _locks_with_keys(table: Table, leader: Figure) -> list[Lock]:
    return [lock for lock in table.known.locks.values() if has_key(table, lock.id)]


def unlocked_loot(table: Table, leader: Figure) -> list[Loot]:
    return [loot for loot in table.known.loot.values() if loot.id not in table.known.locks]


def _looting(table: Table, leader: Figure, loot: Loot) -> str:
    if loot.picked_over:
        return "Pick up what was left"
    if (owner := table.figures.get(loot.id)) and not owner.fallen:
        return f"Take what {owner.name} {'gives up' if owner.tiles else 'dropped'}"
    trapped = "trapped " if loot.id in table.known.traps else ""
    return f"Loot {loot.name}" if loot.is_body else f"Empty the {trapped}{loot.name}"


def _bearer(table: Table, friend: Figure) -> Figure | None:
    """The nearest, and of those the hindmost, to leave the front rank's hands free."""
    able = [hero for hero in reversed(table.heroes) if liftable(table, hero, friend)]
    able.sort(key=lambda hero: distance(hero.tile, friend.tile))
    return next((hero for hero in able if together(table, hero)), None)


def _carry(table: Table, leader: Figure, friend: Figure) -> None:
    if bearer := _bearer(table, friend):
        lift(table, bearer, friend)


def _knows_no_way_out(table: Table, leader: Figure) -> bool:
    lost = Routes(table, leader.tile).path(exits(table)) is None
    return lost or table.known.tries.get((Leave.verb, 0), 0) >= PATIENCE


class LookRound(Action[ExploreTurn]):
    """Find what anybody can find in a room, given time. Secret doors take a search."""

    verb = "rummage"
    _SQUARES_A_TURN = 15

    def targets(self, turn: ExploreTurn) -> list[int]:
        table, areas = turn.table, turn.table.board.areas
        if not table.delve.rules.obstacles.look_round:
            return []
        here = areas[turn.figure.tile].first
        return [first for first in table.known.visited if first == here or areas[first].room]

    def spots(self, turn: ExploreTurn, choice: Choice) -> Collection[Tile]:
        return turn.table.board.areas[choice.target].tiles

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        area = turn.table.board.areas[choice.target]
        label = f"Look round room {area.room.number}" if area.room else "Look round here"
        return Option(choice, label, "none" if turn.figure.tile in area.tiles else "thing")

    def do(self, turn: ExploreTurn, choice: Choice) -> None:
        table = turn.table
        squares = len(table.board.areas[choice.target].tiles & table.known.seen)
        spend_searching(table, 1 + squares // self._SQUARES_A_TURN)
        search_area(table, turn.figure, choice.target)


def spend_searching(table: Table, turns: int) -> None:
    words = f"pokes into every corner for {counted(turns, 'turn')}"
    table.say(table.heroes[0], words, tone="quiet")
    table.clock.spend(turns)


class Leave(Action[ExploreTurn]):
    verb = "leave"

    def spots(self, turn: ExploreTurn, choice: Choice) -> Collection[Tile]:
        return exits(turn.table)

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        return Option(choice, "Leave the dungeon")

    def do(self, turn: ExploreTurn, choice: Choice) -> Play[None]:
        """A trap that was sprung on the way does its harm first."""
        table = turn.table
        yield from resolve_sprung_traps(table)
        leaving = [hero for hero in table.heroes if not hero.helpless and together(table, hero)]
        if leaving and not table.in_fight:
            leave(table, leaving)


OPEN_DOOR = ThingAction("open", _opening, _shut_doors, _open)
USE_KEY = ThingAction("unlock", "Unlock the {}", _locks_with_keys, use_key)
LOOT: ThingAction[Loot, Any, Any] = ThingAction("loot", _looting, unlocked_loot, take_loot)
TAKE_STAIRS: ThingAction[Stairway] = ThingAction(
    "stairs",
    "Take the {}",
    lambda table, _: [stairs for stairs in table.known.stairways.values() if stairs.leads_to],
    lambda *_: None,  # The march takes them, as its last step.
    stand_at=lambda _, stairs: (stairs.leads_to,),
)
START_FIGHT: FigureAction[Any, Any] = FigureAction(
    "fight",
    "Start a fight with {}",
    lambda table, _: [monster for monster in table.monsters if monster.in_sight],
    lambda table, *_: start_fight(table),
)
CARRY: FigureAction = FigureAction(
    "carry",
    "Carry {}",
    lambda table, _: [hero for hero in table.heroes if hero.helpless and _bearer(table, hero)],
    _carry,
    stand_at=spots_beside,
)
ABANDON = PlainAction("give-up", "Give up", _knows_no_way_out, lambda table, _: give_up(table))

COMMON_ACTIONS: tuple[Action[ExploreTurn], ...] = (
    *(EXAMINE, USE, STEP_ON, USE_KEY, OPEN_DOOR, TRY_DOOR, LOOT, TAKE_STAIRS),
    *CHARACTER_ACTIONS,
    *(START_FIGHT, LookRound(), LINGER, CARRY, Leave(), ABANDON),
)
