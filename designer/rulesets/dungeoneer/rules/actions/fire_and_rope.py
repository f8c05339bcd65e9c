"""What the party can do between fights with fire, rope and ladder (DG-79, DG-82)."""

from collections.abc import Collection
from typing import Any, NamedTuple

from designer.engine.board.features import SECRET, Furniture, Trap
from designer.engine.board.grid import STRAIGHT, Footprint, Tile
from designer.engine.core.action import Action, thing_option
from designer.engine.core.choices import Choice, Option
from designer.engine.core.simple_actions import ThingAction
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.doors import bridge, burn
from designer.engine.rules.free_squares import free_near
from designer.engine.rules.perception import look, look_about
from designer.engine.rules.routes import Routes, together
from designer.model.terrain import Terrain
from designer.rulesets.dungeoneer.rules.items.inventory import item_span, part_with, supplies
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable, Exploring
from designer.rulesets.dungeoneer.rules.time import has_torch

BURN, COVER, DESCEND, SPAN = "burn", "cover", "descend", "span"


class Burn(Action[Exploring]):
    """Set fire to a piece of furniture."""

    verb = BURN

    def targets(self, turn: Exploring) -> list[int]:
        table = turn.table
        props = (prop for prop in table.board.props.values() if prop.flammable)
        known = [prop.id for prop in props if prop.id not in table.burnt and _is_known(table, prop)]
        return known if known and has_torch(table) else []

    def spots(self, turn: Exploring, choice: Choice) -> Collection[Tile]:
        table, prop = turn.table, turn.table.board.props[choice.target]
        return table.board.ring(prop.tiles, table.door_states) & table.known.seen

    def option(self, turn: Exploring, choice: Choice) -> Option:
        table = turn.table
        prop = table.board.props[choice.target]
        loss = ", treasure and all" if choice.target in table.known.loot else ""
        option = thing_option(table, choice, prop, f"Burn the {prop.name}{loss}")
        # A click that was meant as a walk must not set fire to the furniture.
        in_the_way = prop.tall and not loss and bars_the_way(table, turn.routes, prop.tiles)
        return option if in_the_way else option._replace(target="amount")

    def do(self, turn: Exploring, choice: Choice) -> None:
        table = turn.table
        name = table.board.props[choice.target].name
        table.say(table.heroes[0], f"puts a torch to the {name}", note="It burns to ashes")
        burn(table, choice.target)
        table.clock.spend(1)


def coverable_pits(table: DungeoneerTable, leader: Combatant) -> list[Trap]:
    pits = [trap for trap in table.known.traps.values() if trap.pit and not trap.ledge]
    return pits if pits and _rope_for(table, 1) else []


def _covering(table: DungeoneerTable, leader: Combatant, pit: Trap) -> str:
    return f"Cross the pit by {_rope_name(table, 1)}"


def _cover(table: DungeoneerTable, leader: Combatant, pit: Trap) -> None:
    """The rope or ladder stays there, for the way back."""
    _bridge_with_rope(table, pit.tiles, "pit")


def _deep_pits(table: DungeoneerTable, leader: Combatant) -> list[Trap]:
    pits = [trap for trap in table.known.traps.values() if trap.leads_to]
    return pits if pits and _rope_for(table, 1) else []


def _descending(table: DungeoneerTable, leader: Combatant, pit: Trap) -> str:
    return f"Climb down the pit by {_rope_name(table, 1)}"


def _descend(table: DungeoneerTable, leader: Combatant, pit: Trap) -> None:
    """Nobody is hurt. The last one down brings the rope or ladder along."""
    for owner, item in _rope_for(table, 1):
        table.say(owner, "lets the", item_span(table, item), "down the pit")
    for hero in [hero for hero in table.heroes if together(table, hero)]:
        mark = len(table.log)
        look(table, hero, pit.leads_to, None)
        if tile := free_near(table, pit.leads_to):
            level = table.board.dungeon.level_title(table.board.level_id(tile))
            table.say(hero, f"climbs down to {level}")
            table.log.insert(mark, table.log.pop())  # The climb comes before what is seen.
            table.place(hero, tile)
            look_about(table, hero)
    update_sight(table)
    table.clock.spend(1)


class Crossing(NamedTuple):
    brink: Tile
    gap: Footprint
    beyond: Tile


class SpanChasm(Action[Exploring]):
    """Cross a chasm or deep water. A target is a tile on its brink, and which way to go from it."""

    verb = SPAN

    def targets(self, turn: Exploring) -> list[int]:
        table = turn.table
        if not _rope_for(table, 1):
            return []
        board, targets = table.board, []
        for tile in sorted(t for t in table.known.seen if board.ground[t] == Terrain.CHASM):
            for way, step in enumerate(STRAIGHT):
                target = (tile - step) * len(STRAIGHT) + way
                if board.can_stand(tile - step) and _can_span(table, crossing(table, target)):
                    targets.append(target)
        return targets

    def spots(self, turn: Exploring, choice: Choice) -> Collection[Tile]:
        return (crossing(turn.table, choice.target).brink,)

    def option(self, turn: Exploring, choice: Choice) -> Option:
        gap = crossing(turn.table, choice.target).gap
        noun = turn.table.board.terrain(gap[0]).noun
        label = f"Cross the {noun} by {_rope_name(turn.table, len(gap))}"
        return Option(choice, label, "thing", tuple(sorted(gap)))

    def do(self, turn: Exploring, choice: Choice) -> None:
        gap = crossing(turn.table, choice.target).gap
        _bridge_with_rope(turn.table, gap, turn.table.board.terrain(gap[0]).noun)


def crossing(table: DungeoneerTable, target: int) -> Crossing:
    """What a target of `SpanChasm` stands for. Its gap ends at the far side, or at a wall."""
    board, (brink, way) = table.board, divmod(target, len(STRAIGHT))
    step, here, gap = STRAIGHT[way], brink, []
    while here + step in board.touch[here] and board.ground[here + step] == Terrain.CHASM:
        here += step
        gap.append(here)
    return Crossing(brink, tuple(gap), here + step)


def bars_the_way(table: DungeoneerTable, routes: Routes, tiles: Footprint) -> bool:
    """Whether there is floor, or a known door, next to these tiles that cannot be reached."""
    board = table.board
    doors = (door for tile in tiles for door in board.doors_at.get(tile, {}).values())
    if any(table.door_states[door.index] != SECRET for door in doors):
        return True
    floor = (t for t in board.ring(tiles, table.door_states) if board.can_stand(t))
    known = {tile for trap in table.known.traps.values() for tile in trap.tiles if not trap.on}
    return any(t not in known and routes.safe.path((t,)) is None for t in floor)


def _can_span(table: DungeoneerTable, way: Crossing) -> bool:
    board = table.board
    if not way.gap or way.beyond not in board.touch[way.gap[-1]]:
        return False
    if any(board.terrain(tile).cover is Terrain.LAVA for tile in way.gap):
        return False
    footing = board.can_stand(way.beyond) and table.known.seen.issuperset((way.brink, way.beyond))
    return footing and bool(_rope_for(table, len(way.gap)))


def _rope_for(table: DungeoneerTable, width: int) -> list[tuple[Combatant, str]]:
    """The shortest rope or ladder that will do, if there is one, and who has it."""
    spans = [(table.item(item).span, owner, item) for owner, item in supplies(table, "climb")]
    enough = sorted((each for each in spans if each[0] >= width), key=lambda each: each[0])
    return [(owner, item) for _, owner, item in enough[:1]]


def _rope_name(table: DungeoneerTable, width: int) -> str:
    return table.item_name(_rope_for(table, width)[0][1]).lower()


def _bridge_with_rope(table: DungeoneerTable, tiles: Footprint, gap: str) -> None:
    [(owner, item)] = _rope_for(table, len(tiles))
    part_with(table, owner, item)
    table.say(owner, "fixes the", item_span(table, item), f"across the {gap}")
    bridge(table, tiles)
    table.clock.spend(1)


def _is_known(table: DungeoneerTable, prop: Furniture) -> bool:
    loot = table.board.loot.get(prop.id)
    unfound = loot is not None and loot.hidden and prop.id not in table.known.noticed
    return not unfound and not table.known.seen.isdisjoint(prop.tiles)


FIRE_AND_ROPE: tuple[Action[Any], ...] = (
    ThingAction(COVER, _covering, coverable_pits, _cover),
    ThingAction(DESCEND, _descending, _deep_pits, _descend),
    *(SpanChasm(), Burn()),
)
