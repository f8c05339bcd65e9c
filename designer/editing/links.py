"""Where stairs and pits lead."""

from designer.editing.levels import add_level
from designer.editing.things import add
from designer.model.dungeon import Dungeon
from designer.model.grid import COMPASS, STEPS
from designer.model.placed import Place
from designer.model.things import Stairs, Trap


def link(dungeon: Dungeon, level_id: int, way: Stairs | Trap, to: Place | None) -> Dungeon:
    """Stairs at the far end that lead nowhere yet are made to lead back."""
    dungeon = dungeon.with_level(dungeon.level(level_id).changed(put=[way.but(leads_to=to)]))
    if to and isinstance(way, Stairs) and dungeon.has_level(to.level):
        far = dungeon.level(to.level)
        back = Place(level=level_id, at=way.at)
        loose = [s for s in far.things_at(to.at) if isinstance(s, Stairs) and _is_loose(dungeon, s)]
        dungeon = dungeon.with_level(far.changed(put=[s.but(leads_to=back) for s in loose]))
    return dungeon


def link_to_nearest(dungeon: Dungeon, level_id: int, stairs: Stairs) -> Dungeon:
    """Join new stairs to the nearest loose ones of their kind that come the other way."""
    if not stairs.climbs:
        return _pair_circle(dungeon, level_id, stairs)
    index = _next_index(dungeon, level_id, stairs)
    if not stairs.is_link or not 0 <= index < len(dungeon.levels):
        return dungeon
    far = dungeon.levels[index]
    alike = (s for s in far.all(Stairs) if s.way != stairs.way and s.far_style == stairs.far_style)
    loose = [s for s in alike if _is_loose(dungeon, s)]
    if not loose:
        return dungeon
    nearest = min(loose, key=lambda s: abs(s.at[0] - stairs.at[0]) + abs(s.at[1] - stairs.at[1]))
    return link(dungeon, level_id, stairs, Place(level=far.id, at=nearest.at))


def waiting_circle(dungeon: Dungeon, but: int = 0) -> Place | None:
    """The newest teleport circle that leads nowhere yet, on any level."""
    loose = {
        circle.id: Place(level=level.id, at=circle.at)
        for level, circle in dungeon.all(Stairs)
        if not circle.climbs and circle.id != but and _is_loose(dungeon, circle)
    }
    return loose[max(loose)] if loose else None


def _pair_circle(dungeon: Dungeon, level_id: int, circle: Stairs) -> Dungeon:
    to = waiting_circle(dungeon, but=circle.id) if circle.is_link else None
    return link(dungeon, level_id, circle, to) if to else dungeon


def add_far_end(dungeon: Dungeon, level_id: int, stairs: Stairs) -> Dungeon:
    """Matching stairs at the same spot on the next level, which is made if there is none."""
    index = _next_index(dungeon, level_id, stairs)
    if not 0 <= index < len(dungeon.levels):
        index = max(index, 0)
        dungeon = add_level(dungeon, index)
    far, (dx, dy) = dungeon.levels[index].id, STEPS[stairs.facing]
    way = "up" if stairs.way == "down" else "down"
    draft = Stairs(id=1, at=stairs.at, size=stairs.size, way=way, facing=COMPASS[-dx, -dy])
    draft = draft.but(style=stairs.far_style)
    return link(add(dungeon, far, draft)[0], level_id, stairs, Place(level=far, at=stairs.at))


def _next_index(dungeon: Dungeon, level_id: int, stairs: Stairs) -> int:
    return dungeon.level_number(level_id) - (0 if stairs.way == "down" else 2)


def _is_loose(dungeon: Dungeon, stairs: Stairs) -> bool:
    """Whether they lead nowhere, or into rock."""
    to = stairs.leads_to
    leads = to and dungeon.has_level(to.level) and dungeon.level(to.level).is_floor(to.at)
    return stairs.is_link and not leads
