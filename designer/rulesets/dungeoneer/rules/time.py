"""What happens as turns pass: light, the amulet (DG-69), the goggles (DG-72) and a laden pony.

One torch or lantern burns at a time, and only where it is dark (DG-79, DG-80).
"""

from designer.engine.board.features import LOCKED, SECRET, SHUT, Door
from designer.engine.board.grid import Tile
from designer.engine.board.lighting import Light
from designer.engine.core.log import Met
from designer.engine.rules.perception import discover
from designer.rulesets.dungeoneer.rules.items.inventory import part_with, supplies, wears
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable

PACES_PER_TURN = 6
"""How far the party marches in a turn between fights."""


def strike_light(table: DungeoneerTable) -> None:
    """Light the first torch at the entrance. Where that is lit, it is only held ready."""
    if table.board.is_lit(table.board.entrance) and not table.delve.approach:
        _shine(table, bool(spare_light(table)))
    else:
        _shine(table, _relight(table))


def burn_down(table: DungeoneerTable, turns: int) -> None:
    if not (bearer := table.light_bearer) or table.board.is_lit(bearer.tile):
        return
    state = table.state
    state.light_left -= turns
    if state.light_left > 0:
        return
    while state.light_left <= 0 and _relight(table):
        pass
    state.light_left = max(state.light_left, 0)
    if table.light and not state.light_left:
        note = "The heroes see only the squares beside them"
        table.say("The party has no light left", note=note, tone="notable")
    _shine(table, state.light_left > 0)


def spare_light(table: DungeoneerTable) -> int:
    """The turns of light that the party has, leaving out what is burning now."""
    settings = table.settings
    oil = sum(1 for _ in supplies(table, "lamp-oil")) if any(supplies(table, "lantern")) else 0
    return spare_torches(table) * settings.torch_turns + oil * settings.oil_turns


def spare_torches(table: DungeoneerTable) -> int:
    """Friends take up the torches of the fallen."""
    return sum(hero.kit.torches for hero in table.party) + sum(1 for _ in supplies(table, "torch"))


def has_torch(table: DungeoneerTable) -> bool:
    state = table.state
    return (state.light_left > 0 and not state.lantern) or spare_torches(table) > 0


def _shine(table: DungeoneerTable, lit: bool) -> None:
    settings = table.settings
    table.light = Light(settings.light_radius, settings.light_fills) if lit else None


def _relight(table: DungeoneerTable) -> bool:
    """Light another if there is one: oil first, then free torches, and last bought ones."""
    state, settings = table.state, table.settings
    oil = next(supplies(table, "lamp-oil"), None) if any(supplies(table, "lantern")) else None
    free = next((hero for hero in (*table.heroes, *table.party) if hero.kit.torches), None)
    if oil:
        part_with(table, *oil)
    elif free:
        free.kit.torches -= 1
    elif torch := next(supplies(table, "torch"), None):
        part_with(table, *torch)
    else:
        return False
    state.lantern = bool(oil)
    state.light_left += settings.oil_turns if oil else settings.torch_turns
    hero = (table.heroes or table.party)[0]
    words = "fills and lights the lantern" if oil else "lights a torch"
    if spare_light(table):
        table.say(hero, words, tone="quiet")
    else:
        table.say(hero, words, note="It is the party’s last light", tone="notable")
    return True


def work_wonders(table: DungeoneerTable, turns: int) -> None:
    """As a turn ends, amulets mend their wearers and goggles look through doors."""
    for figure in [figure for figure in (*table.heroes, *table.monsters) if figure.kit.worn]:
        living = "undead" not in figure.abilities
        if figure.toughness < figure.full and living and wears(table, figure, "mend-each-turn"):
            before, figure.toughness = figure.toughness, min(figure.toughness + turns, figure.full)
            note = f"Toughness {before} → {figure.toughness}"
            table.say(figure, "is mended by an amulet", note=note, tone="quiet", private=False)
        if not figure.is_monster and wears(table, figure, "see-through-doors"):
            for door in table.board.doors_at.get(figure.tile, {}).values():
                if hides_something(table, door):
                    peek(table, figure, door)


def hides_something(table: DungeoneerTable, door: Door) -> bool:
    shut = table.door_states[door.index] in (SHUT, LOCKED)
    return shut and door.id not in table.state.peeked and not door.see_through


def peek(table: DungeoneerTable, hero: Combatant, door: Door) -> None:
    """The whole place behind a door is seen, lit or not. Nobody in it is any the wiser."""
    table.state.peeked.add(door.id)
    table.say(hero, f"looks through the {table.board.doors[door.id].name} with the goggles")
    across = table.board.doors_at[hero.tile].items()
    beyond = _behind(table, next(far for far, edge in across if edge.index == door.index))
    discover(table, beyond)
    shown = [m for m in table.monsters if m.tile in beyond and (hero.sees_hidden or not m.hidden)]
    if strangers := [monster.id for monster in shown if not monster.met]:
        table.log.append(Met(hero.id, strangers))
    for monster in shown:
        monster.met, monster.last_seen = True, monster.tile


def _behind(table: DungeoneerTable, doorstep: Tile) -> frozenset[Tile]:
    """The tiles behind a door. One in a thick wall has squares of its own before the room."""
    board = table.board
    tiles = board.areas[doorstep].tiles
    doors = board.doors_at[doorstep].values()
    if len(tiles) == 1 or any(tiles.issubset(board.doors[door.id].tiles) for door in doors):
        tiles = tiles.union(*(board.areas[tile].tiles for tile in board.touch[doorstep]))
    for door in map(board.doors.__getitem__, board.extra_edges):
        if table.door_states[door.index] == SECRET:
            edges = board.extra_edges[door.id]
            tiles -= set(door.tiles).intersection(*(edge.tiles for edge in edges))  # Its recess.
    return tiles


def carry_bodies(table: DungeoneerTable) -> None:
    """A body lies wherever its bearer stands, until it gets up."""
    for beast in table.heroes:
        if beast.kit.carried_body:
            body = table.figures[beast.kit.carried_body]
            if body.fallen and not body.risen:
                body.tile = beast.tile
            else:
                beast.kit.carried_body = 0
