"""Fighting at passages and doors: drawing monsters out, and not rushing in."""

from itertools import pairwise

from designer.engine.board.bitboards import Window
from designer.engine.board.grid import NOWHERE, Tile, distance
from designer.engine.core.choices import Choice
from designer.engine.core.state import Setup
from designer.engine.fight.turn import MOVE, STAY, WAIT
from designer.engine.rules.move_range import MoveRange
from designer.engine.tactics.steering import move_to, narrow, passable
from designer.rulesets.dungeoneer.book.lists import FIEND
from designer.rulesets.dungeoneer.rules.movement.turn import MoveTurn
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.tactics.fight.estimates import endangered, frail, heard

CROWD = 3
_IN_TOUCH = 2
"""A hero who advances on a crowd keeps within so many squares of a friend."""
_FAR = 14
"""A monster more steps off than this is not yet waited for."""
_LURE_EVERY = 3
"""In turns without progress. Between tries, the party fights on where it is."""
_NEAR = 4
_OPEN_FLOOR_LINKS = 5
"""A square with this many ways out of it is in the open."""


def ambush_square(turn: MoveTurn, foes: list[Combatant]) -> Tile:
    """The square where a passage that monsters are coming down opens into the party's room.

    Left empty, it lets one monster in at a time, with every hero able to strike it:

        ..F###
        .T.mmm    It is the square in front of the first monster.
        ..P###

    Careful players would sooner block the passage, and headlong ones wait only for a crowd.
    """
    table = turn.table
    if table.players.temper == "cautious":
        return NOWHERE
    areas, links = table.board.areas, table.board.links
    for foe in foes:
        if len(links[foe.tile]) > 2:
            for hero in table.heroes:
                if areas[hero.tile] is areas[foe.tile] and len(links[hero.tile]) > 2:
                    return NOWHERE
            if table.foes_beside(foe):
                return NOWHERE
        if not _will_come(foe) or (fights_from_afar(foe) and table.clock.since_harm >= 2):
            return NOWHERE
    # A longer file could not back out in one turn, and would leave its leader alone.
    if not turn.allowance or sum(len(links[hero.tile]) <= 2 for hero in table.heroes) > 2:
        return NOWHERE
    if table.players.temper == "reckless" and not _is_a_crowd(table, foes):
        return NOWHERE
    fighters = [h for h in table.heroes if not (h.hired or frail(h) or endangered(h) or h.asleep)]
    if len(fighters) < 2 or any(hero.poisoned_by for hero in table.heroes):
        return NOWHERE
    pairs = ((hero, foe) for hero in fighters for foe in foes)
    front, foe = min(pairs, key=lambda pair: distance(pair[0].tile, pair[1].tile))
    ground, walls = turn.reach.ground, ~passable(turn)
    if front.tile not in ground.window.index:
        return NOWHERE
    way = MoveRange(ground, front, _FAR, walls).path(foe.tile)
    if way and narrow(table, front.tile):
        back = MoveRange(ground, front, _NEAR, walls | ground.window.body[way[0],])
        return back.toward(table.delve.recall(open_floor, ground.window), _NEAR)
    for here, there in pairwise((front.tile, *way)):
        if narrow(table, there):
            return here if len(table.board.links[here]) >= _OPEN_FLOOR_LINKS else NOWHERE
    return NOWHERE


def lie_in_wait(turn: MoveTurn, mouth: Tile, foes: list[Combatant], behind: bool) -> Choice | None:
    """Take a place round the mouth of a passage, or `behind` those who do, with a view down it."""
    table, hero, reach = turn.table, turn.figure, turn.reach
    window = reach.ground.window
    room = window.views[table.board.areas[mouth].tiles] & ~window.body[mouth,]
    places = room & reach.ground.ring[mouth,]
    if behind:
        places = room & ~places
        first = min(foes, key=lambda foe: distance(foe.tile, mouth))
        if tile := reach.toward(places & window.views[table.view(first.tile)], turn.allowance):
            return move_to(turn, tile)
    if tile := reach.toward(places, turn.allowance + _NEAR):
        return move_to(turn, tile)
    if not narrow(table, hero.tile):
        return None
    # Those behind it go first.
    return WAIT if turn.may_wait else STAY


def not_alone(turn: MoveTurn, charge: Choice, foes: list[Combatant]) -> Choice:
    """Cut short a charge at a crowd that would leave a passage, or every friend behind."""
    table, hero = turn.table, turn.figure
    if charge.verb != MOVE or hero.raised_by or not _is_a_crowd(table, foes):
        return charge
    lair = table.board.areas[charge.target].tiles
    friends = [h for h in table.heroes if h is not hero and not h.hired]
    inside = (h for h in friends if h.tile in lair and not narrow(table, h.tile))
    if not any(map(_will_come, foes)) or any(map(table.foes_beside, inside)):
        return charge
    path = turn.reach.path(charge.target)
    for steps, (here, there) in enumerate(pairwise((hero.tile, *path))):
        if narrow(table, here) and not narrow(table, there) and there in lair:
            path = path[:steps]
            break
    for tile in reversed(path):
        in_touch = not friends or any(distance(tile, h.tile) <= _IN_TOUCH for h in friends)
        if in_touch and tile not in table.occupant:
            return move_to(turn, tile)
    return STAY


def _is_a_crowd(table: DungeoneerTable, foes: list[Combatant]) -> bool:
    return len(foes) >= CROWD or len(foes) + len(heard(table, foes)) >= CROWD


def _will_come(foe: Combatant) -> bool:
    """Whether it can be counted on to walk up to the party."""
    walks = foe.last_saw_hero_at and foe.move is not None and len(foe.tiles) == 1
    return bool(walks) and "create-zombies" not in foe.abilities


def fights_from_afar(foe: Combatant) -> bool:
    abilities = foe.abilities
    return foe.last_spell == FIEND or "dragonbreath" in abilities or "create-zombies" in abilities


def lure(turn: MoveTurn, foes: list[Combatant]) -> Choice | None:
    """One blow a turn gets nowhere with a foe in a passage. Give ground, and let it come out."""
    table = turn.table
    if table.clock.since_harm % _LURE_EVERY != _LURE_EVERY - 1 or len(foes) != 1:
        return None
    [foe] = foes
    eager = foe.last_saw_hero_at and foe.move is not None and not (foe.spells or foe.active_spells)
    if not (eager and len(foe.tiles) == 1 and narrow(table, foe.tile)):
        return None
    if sum(not (hero.hired or frail(hero)) for hero in table.heroes) < 2:
        return None
    reach = turn.reach
    window = reach.ground.window
    ambush = table.delve.recall(open_floor, window) & table.known.seen_in(window)
    ambush &= ~table.delve.recall(beside_passages, window)
    if tile := reach.toward(ambush, min(turn.allowance, _NEAR)):
        return move_to(turn, tile)
    # Those behind it go first.
    return WAIT if turn.may_wait and narrow(table, turn.figure.tile) else None


def open_floor(delve: Setup[Combatant], window: Window) -> int:
    return window.mask(t for t in window.index if len(delve.board.links[t]) >= _OPEN_FLOOR_LINKS)


def beside_passages(delve: Setup[Combatant], window: Window) -> int:
    """The squares that could be struck from a passage, or would block the way out of it."""
    links, doors_at = delve.board.links, delve.board.doors_at
    passages = (tile for tile in window.index if len(links[tile]) <= 2)
    return window.mask(near for t in passages for near in (*links[t], *doors_at.get(t, ())))
