"""What an event does, verb by verb. A result whose target is not in this game does nothing."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from designer.engine.board.features import LOCKED, OPEN, SECRET, SHUT, Door, Event, Loot
from designer.engine.board.grid import distance, footprint
from designer.engine.core.choices import MayAsk, Play
from designer.engine.core.figure import F, Figure
from designer.engine.core.state import Table
from designer.engine.rules.awareness import bring_into_play, start_fight, wake_up
from designer.engine.rules.causes import holder_of, key_called, spawns_of
from designer.engine.rules.characters.sides import provoke, take_side, wound
from designer.engine.rules.doors import is_in_sight, open_by_itself, remember
from designer.engine.rules.free_squares import room_near
from designer.engine.rules.handouts import hand_out
from designer.engine.rules.perception import reveal, uncover
from designer.engine.rules.regrouping import change_ground, keeping_together, teleport
from designer.engine.rules.traps import strike
from designer.engine.rules.treasure import in_words, stow_haul
from designer.model.events import Result, Verb
from designer.text import listed

_HOPEFUL = ("open", "terrain", "teleport", "give")
"""After one of these, a party that was leaving for want of a way on thinks again."""


class Occasion(NamedTuple):
    table: Table[Any]
    event: Event
    hero: Figure
    result: Result


def carry_out(
    table: Table[F], event: Event, heroes: Sequence[F], results: Sequence[Result]
) -> Play[None]:
    # Lurkers come into play whatever the results, as old saved games rolled their dice here.
    _lurking(table, event)
    for result in results:
        for hero in heroes if result.is_personal else heroes[:1]:
            if table.heroes:
                yield from _VERBS[result.do](Occasion(table, event, hero, result)) or ()
    if not (table.driven_off or table.in_fight) and any(r.do in _HOPEFUL for r in results):
        table.retreating = False


def _lurking(table: Table[F], event: Event) -> list[F]:
    """What sleeps or lurks in the event's room, the nearest first. It all comes into play."""
    spawns = table.board.lurkers.get(table.board.areas[event.tiles[0]].first, ())
    monsters = (bring_into_play(table, spawn) for spawn in spawns)
    lurking = [monster for monster in monsters if monster.dormant and monster.tiles]
    return sorted(lurking, key=lambda monster: distance(monster.tile, event.tiles[0]))


def _targets(table: Table[F], token: int | None) -> list[F]:
    """The figures of a token that are on the board."""
    spawns = (s for s in spawns_of(table, token) if not table.in_reserve(s))
    return [figure for spawn in spawns if (figure := bring_into_play(table, spawn)).tiles]


def _moves(table: Table, door: Door, verb: str, was: int) -> None:
    """The players hear of it, and their map shows it, only if a hero sees it."""
    if unseen := not is_in_sight(table, door):
        remember(table, door, was)
    table.say(f"The {door.name} {verb}", private=unseen)


def _open(now: Occasion) -> None:
    table, target = now.table, now.result.target or 0
    if door := table.board.doors.get(target):
        if table.door_states[door.index] != OPEN:
            was = table.as_last_seen(door)
            open_by_itself(table, door)
            _moves(table, door, "rises" if door.name == "portcullis" else "opens", was)
    elif target in table.board.locks:
        table.story.unlocked.add(target)
        if lock := table.known.locks.pop(target, None):
            table.say(f"The {lock.name} comes unlocked")


def _shut(now: Occasion) -> None:
    """Or lock."""
    table, locking = now.table, now.result.do == "lock"
    if not (door := table.board.doors.get(now.result.target or 0)) or door.is_prop:
        return
    was = table.door_states[door.index]
    if was < _shut_state(table, door, locking) and not is_straddled(table, door):
        verb = "locks" if was == SHUT else "drops" if door.name == "portcullis" else "slams shut"
        _moves(table, door, verb, table.as_last_seen(door))
        shut_door(table, door, now.hero, locking)


def _shut_state(table: Table, door: Door, locking: bool) -> int:
    """A sealed door is sealed again, and so is any door that is locked with no lock."""
    sealed = door.found == LOCKED and door.id not in table.board.locks
    return LOCKED if locking or sealed else SHUT


def is_straddled(table: Table, door: Door) -> bool:
    return any(
        table.board.doorways(f.tiles) and not set(f.tiles).isdisjoint(door.tiles)
        for f in table.monsters
    )


def shut_door(table: Table[F], door: Door, hero: F, locking: bool) -> None:
    """Whoever it would cut off from this hero gets through just in time."""
    lock, state = table.board.locks.get(door.id), _shut_state(table, door, locking)
    with keeping_together(table, hero):
        table.door_states[door.index] = state
    if lock and state == LOCKED and door.id in table.known.noticed:
        table.known.locks[door.id] = lock


def _reveal(now: Occasion) -> None:
    table, board, target = now.table, now.table.board, now.result.target
    tiles = board.areas[now.event.tiles[0]].tiles
    for monster in _targets(table, target) if target else _lurking(table, now.event):
        monster.hidden = False
    if target:
        hidden = board.loot.get(target) or board.stairways.get(target)
        uncover(table, now.hero, frozenset(hidden.tiles if hidden else ()))
    else:
        uncover(table, now.hero, tiles)
    for door in board.doors.values():
        meant = door.id == target if target else not tiles.isdisjoint(door.tiles)
        if meant and table.door_states[door.index] == SECRET:
            reveal(table, door)
    for trap in board.traps.values():
        meant = trap.id == target if target else not tiles.isdisjoint(trap.tiles)
        if meant and trap.tiles and trap.id not in table.disarmed:
            table.known.traps[trap.id] = trap


def _disarm(now: Occasion) -> None:
    table = now.table
    if (trap := table.board.traps.get(now.result.target or 0)) and trap.tiles:
        table.disarmed.add(trap.id)
        if known := table.known.traps.pop(trap.id, None):
            table.known.noticed.add(trap.id)
        table.say(f"The {trap.name} is made safe", private=not known)


def _teleport(now: Occasion) -> MayAsk:
    landing = now.table.board.tile_of(now.result.place)
    # A test of one room stays in it.
    if not landing or now.table.delve.approach:
        return None
    return teleport(now.table, now.table.group_of(now.hero), landing)


def _harm(now: Occasion) -> Play[None]:
    """A hero is harmed as by a trap. Anybody else loses half of their full health."""
    table = now.table
    if now.result.target is None and now.hero.tiles:
        yield from strike(table, table.board.traps[now.event.id], now.hero)
    for figure in _targets(table, now.result.target):
        table.say(figure, "is hurt")
        wound(table, figure, 0)
        _anger(table, figure)


def _anger(table: Table[F], figure: F) -> None:
    """Only an armed stranger takes offence. Friends, captives and the harmless stay as they are."""
    armed = figure.tiles and not table.spawn(figure.id).entry.harmless
    if armed and figure.peace in ("parley", "neutral"):
        provoke(table, figure)


def _heal(now: Occasion) -> None:
    """In full. For everybody, that includes the helpless."""
    table, rules = now.table, now.table.delve.rules
    own = table.group_of(now.hero) if now.event.design.everybody else [now.hero]
    for figure in _targets(table, now.result.target) if now.result.target else list(own):
        card = rules.card(table, figure)
        if figure.tiles and (card.left < card.full or (figure.helpless and card.full)):
            rules.set_health(table, figure, card.full)
            table.say(figure, "is healed")


def _give(now: Occasion) -> None:
    table, result = now.table, now.result
    hero = now.hero if now.hero.tiles else table.heroes[0]
    items, keys = tuple(filter(None, [result.item])), tuple(filter(None, [result.key.strip()]))
    if gifts := in_words(table, result.gold, items, keys):
        table.say(hero, f"gets {listed(gifts)}")
        table.keys += keys
        pile = Loot(now.event.id, "pile", hero.tiles, 0, (), ())
        stow_haul(table, hero, pile, result.gold, items)


def _take(now: Occasion) -> None:
    table, result = now.table, now.result
    gold, items, keys = min(result.gold, table.gold), list[str](), list[str]()
    table.gold -= gold
    if holder := holder_of(table, result.item):
        table.delve.rules.treasure.take_away(table, holder, result.item)
        items.append(result.item)
    if key := key_called(table, result.key):
        table.keys.remove(key)
        keys.append(key)
    if lost := in_words(table, gold, items, keys):
        table.say(f"{table.the_party} parts with {listed(lost)}")


def _bring(now: Occasion) -> None:
    table = now.table
    for spawn in spawns_of(table, now.result.target):
        if table.in_reserve(spawn) and (tile := room_near(table, spawn.tiles[0], spawn.size)):
            figure = bring_into_play(table, spawn, tile)
            table.say(figure, "comes on the scene")
            _hunt(table, figure, now.hero)


def _hunt(table: Table, monster: Figure, hero: Figure) -> None:
    if monster in table.monsters and not monster.neutral:
        monster.asleep, monster.last_saw_hero_at = False, hero.tile
        start_fight(table)


def _wake(now: Occasion) -> Play[None]:
    """Or attack. A monster that was awake already comes looking for the party."""
    table, hero, target = now.table, now.hero, now.result.target
    for monster in _targets(table, target) if target else _lurking(table, now.event)[:1]:
        _anger(table, monster)
        if monster not in table.monsters:
            continue
        if monster.dormant:
            wake_up(table, monster, hero.tile)
        else:
            _hunt(table, monster, hero)
        if now.result.do == "attack" and hero.tiles:
            yield from table.delve.rules.free_attack(table, monster, hero) or ()


def _side(now: Occasion) -> None:
    for figure in _targets(now.table, now.result.target):
        if figure.tiles:
            if figure.peace == "captive" and now.result.side == "party":
                now.table.credited_to[figure.id] = now.hero.id
            take_side(now.table, figure, now.result.side)


def _terrain(now: Occasion) -> None:
    table, place = now.table, now.result.place
    if place and (corner := table.board.corner_of(place)):
        change_ground(table, now.hero, footprint(corner, now.result.size), now.result.ground)


def _handout(now: Occasion) -> None:
    hand_out(now.table, now.result.handout)


def _goal(now: Occasion) -> None:
    if now.result.goal:
        now.table.story.goals.add(now.result.goal)


def _forewarn(now: Occasion) -> None:
    now.hero.forewarned = True


def _reward(now: Occasion) -> None:
    now.table.delve.rules.reward(now.table, now.hero)


_VERBS: dict[Verb, Callable[[Occasion], MayAsk]] = {
    "open": _open,
    "shut": _shut,
    "lock": _shut,
    "reveal": _reveal,
    "disarm": _disarm,
    "teleport": _teleport,
    "harm": _harm,
    "heal": _heal,
    "give": _give,
    "take": _take,
    "bring": _bring,
    "wake": _wake,
    "attack": _wake,
    "side": _side,
    "terrain": _terrain,
    "handout": _handout,
    "goal": _goal,
    "forewarn": _forewarn,
    "reward": _reward,
}
