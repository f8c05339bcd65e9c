"""Fire, rope and ladder (DG-79, DG-82). They are for when the party is out of trouble."""

from collections.abc import Collection
from typing import NamedTuple

from designer.engine.alterations import bridge, burn
from designer.engine.decisions import Choice, Option, Play, done
from designer.engine.deeds import Deed, option_on, spots_by
from designer.engine.features import SECRET, Furniture
from designer.engine.looking import look, look_about
from designer.engine.marching import together
from designer.engine.standing import free_near
from designer.engine.survey import Routes
from designer.engine.tiles import STRAIGHT, Footprint, Tile
from designer.engine.trouble import watch
from designer.model.terrain import Terrain
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.gear_events import Burnt, ClimbedDown, Rigged
from designer.rulesets.dungeoneer.kit import item_stats, part_with, supplies
from designer.rulesets.dungeoneer.torches import has_torch

BURN, COVER, DESCEND, SPAN = "burn", "cover", "descend", "span"


class Burn(Deed[Combatant]):
    verb = BURN

    def targets(self, table: DungeoneerTable) -> list[int]:
        props = (prop for prop in table.board.props.values() if prop.flammable)
        known = [
            prop.id for prop in props if prop.id not in table.burnt and _in_evidence(table, prop)
        ]
        return known if known and has_torch(table) else []

    def spots(self, table: DungeoneerTable, target: int) -> Collection[Tile]:
        return table.board.ring(table.board.props[target].tiles, table.gates) & table.seen

    def option(self, table: DungeoneerTable, target: int) -> Option:
        prop = table.board.props[target]
        loss = ", treasure and all" if target in table.hoards else ""
        option = option_on(table, BURN, prop, f"Burn the {prop.name}{loss}")
        routes = Routes(table, table.heroes[0].tile)
        # A click that was meant as a walk must not set fire to the furniture.
        in_the_way = prop.tall and not loss and bars_the_way(table, routes, prop.tiles)
        return option if in_the_way else option._replace(target="amount")

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        table.tell(Burnt(table.heroes[0].id, table.board.props[target].name))
        burn(table, target)
        table.turn += 1
        return done()


class Cover(Deed[Combatant]):
    """The rope or ladder stays at the pit, for the way back."""

    verb = COVER

    def targets(self, table: DungeoneerTable) -> list[int]:
        pits = [trap.id for trap in table.traps.values() if trap.pit and not trap.ledge]
        return pits if pits and _tackle(table, 1) else []

    def spots(self, table: DungeoneerTable, target: int) -> Collection[Tile]:
        return spots_by(table, table.traps[target])

    def option(self, table: DungeoneerTable, target: int) -> Option:
        label = f"Cross the pit by {_tackle_name(table, 1)}"
        return option_on(table, COVER, table.traps[target], label)

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        _rig(table, table.traps[target].tiles, "pit")
        return done()


class Descend(Cover):
    """Unhurt, to where a pit leads. The last one down brings the rope or ladder along."""

    verb = DESCEND

    def targets(self, table: DungeoneerTable) -> list[int]:
        pits = [trap.id for trap in table.traps.values() if trap.leads_to]
        return pits if pits and _tackle(table, 1) else []

    def option(self, table: DungeoneerTable, target: int) -> Option:
        label = f"Climb down the pit by {_tackle_name(table, 1)}"
        return option_on(table, DESCEND, table.traps[target], label)

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        landing = table.traps[target].leads_to
        for owner, item in _tackle(table, 1):
            table.tell(Rigged(owner.id, item, "pit", down=True))
        for hero in [hero for hero in table.heroes if together(table, hero)]:
            mark = len(table.log)
            look(table, hero, landing, None)
            if tile := free_near(table, landing):
                table.log.insert(mark, ClimbedDown(hero.id, tile))
                table.place(hero, tile)
                look_about(table, hero)
        watch(table)
        table.turn += 1
        return done()


class Crossing(NamedTuple):
    brink: Tile
    gap: Footprint
    beyond: Tile


class Span(Deed[Combatant]):
    """Over a chasm. A target is a tile on its brink, and which of the four ways to go from it."""

    verb = SPAN

    def targets(self, table: DungeoneerTable) -> list[int]:
        if not _tackle(table, 1):
            return []
        board, targets = table.board, []
        for tile in sorted(t for t in table.seen if board.ground[t] == Terrain.CHASM):
            for way, step in enumerate(STRAIGHT):
                target = (tile - step) * len(STRAIGHT) + way
                if board.can_stand(tile - step) and _can_span(table, crossing(table, target)):
                    targets.append(target)
        return targets

    def spots(self, table: DungeoneerTable, target: int) -> Collection[Tile]:
        return (crossing(table, target).brink,)

    def option(self, table: DungeoneerTable, target: int) -> Option:
        gap = crossing(table, target).gap
        label = f"Cross the chasm by {_tackle_name(table, len(gap))}"
        return Option(Choice(SPAN, target), label, "thing", tuple(sorted(gap)))

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        _rig(table, crossing(table, target).gap, "chasm")
        return done()


def crossing(table: DungeoneerTable, target: int) -> Crossing:
    """Its gap ends at the first wall, if that comes before the far side."""
    board, (brink, way) = table.board, divmod(target, len(STRAIGHT))
    step, here, gap = STRAIGHT[way], brink, []
    while here + step in board.touch[here] and board.ground[here + step] == Terrain.CHASM:
        here += step
        gap.append(here)
    return Crossing(brink, tuple(gap), here + step)


def bars_the_way(table: DungeoneerTable, routes: Routes, tiles: Footprint) -> bool:
    """Whether there is floor, or a known door, next to these tiles that cannot be reached."""
    board = table.board
    gates = (gate for tile in tiles for gate in board.gates_at.get(tile, {}).values())
    if any(table.gates[gate.index] != SECRET for gate in gates):
        return True
    floor = (t for t in board.ring(tiles, table.gates) if board.can_stand(t))
    known = {tile for trap in table.traps.values() for tile in trap.tiles if not trap.on}
    return any(t not in known and routes.safe.path((t,)) is None for t in floor)


def _can_span(table: DungeoneerTable, way: Crossing) -> bool:
    board = table.board
    if not way.gap or way.beyond not in board.touch[way.gap[-1]]:
        return False
    footing = board.can_stand(way.beyond) and table.seen.issuperset((way.brink, way.beyond))
    return footing and bool(_tackle(table, len(way.gap)))


def _tackle(table: DungeoneerTable, width: int) -> list[tuple[Combatant, str]]:
    """The shortest rope or ladder that will do, if there is one, and who has it."""
    spans = [
        (item_stats(table, item).span, owner, item) for owner, item in supplies(table, "climb")
    ]
    enough = sorted((each for each in spans if each[0] >= width), key=lambda each: each[0])
    return [(owner, item) for _, owner, item in enough[:1]]


def _tackle_name(table: DungeoneerTable, width: int) -> str:
    return table.delve.item_name(_tackle(table, width)[0][1]).lower()


def _rig(table: DungeoneerTable, tiles: Footprint, gap: str) -> None:
    [(owner, item)] = _tackle(table, len(tiles))
    part_with(table, owner, item)
    table.tell(Rigged(owner.id, item, gap))
    bridge(table, tiles)
    table.turn += 1


def _in_evidence(table: DungeoneerTable, prop: Furniture) -> bool:
    hoard = table.board.hoards.get(prop.id)
    unfound = hoard is not None and hoard.hidden and prop.id not in table.noticed
    return not unfound and not table.seen.isdisjoint(prop.tiles)
