"""Prepared attacks (D8-18), and the moves that set them off."""

from collections.abc import Iterator

from designer.engine.decisions import Choice, Option, Play
from designer.engine.events import Did
from designer.engine.features import SECRET, Gate
from designer.engine.fray.legwork import tread
from designer.engine.lines import phrase
from designer.engine.tiles import Tile, footprint
from designer.engine.trouble import watch
from designer.rulesets.d8.blows import odds_against, strike, way_to
from designer.rulesets.d8.figures import ANYBODY, D8Table, Fighter
from designer.rulesets.d8.questions import Question

FIRE, CANCEL = Choice("interrupt"), Choice("cancel")


def doors_covered(table: D8Table, figure: Fighter) -> Iterator[Gate]:
    """Those at which its weapon could meet somebody."""
    for door in table.board.doors.values():
        known = table.gates[door.index] != SECRET and (figure.side or door.id in table.noticed)
        sides = (tile for tile in door.tiles if tile not in figure.tiles)
        if known and any(way_to(table, figure, (tile,), figure.held) for tile in sides):
            yield door


def prepare(table: D8Table, figure: Fighter, what: int) -> None:
    figure.watching = what
    where = "within reach" if what == ANYBODY else f"through the {table.board.doors[what].name}"
    table.tell(Did(figure.id, f"waits to attack whoever comes {where}", private=figure.unseen))


def cancel(table: D8Table, figure: Fighter) -> None:
    figure.points, figure.watching = figure.points - 1, 0
    table.tell(Did(figure.id, "calls off the interrupt, for 1 point", private=figure.unseen))


def move(table: D8Table, figure: Fighter, path: list[Tile], manner: str = "moves") -> Play[bool]:
    """A point a square (D8-11). True if it gets to the end, still on its feet."""
    while path:
        watchers = [f for f in (*table.heroes, *table.monsters) if f.watching and f is not figure]
        steps = _unwatched(table, figure, path, watchers) if watchers else len(path)
        before = [figure.tile, *path][steps - 1]
        surprised = [w for w in watchers if not _covers(table, w, figure, before)]
        taken = yield from tread(table, figure, path[:steps], manner)
        figure.points = max(figure.points - taken, 0)
        watch(table)
        if not figure.alert or figure.tile != path[steps - 1]:
            return False
        door = table.board.gates_at.get(before, {}).get(figure.tile)
        for watcher in watchers:
            near = watcher.watching == ANYBODY and watcher in surprised
            if figure.alert and (near or (door and door.id == watcher.watching)):
                yield from _interrupt(table, watcher, figure)
        path = path[steps:]
        if not figure.alert or len(path) > figure.points:
            return False
    return True


def _covers(table: D8Table, watcher: Fighter, mover: Fighter, tile: Tile) -> bool:
    tiles = footprint(tile, mover.size)
    return watcher.alert and bool(way_to(table, watcher, tiles, watcher.held))


def _unwatched(table: D8Table, figure: Fighter, path: list[Tile], watchers: list[Fighter]) -> int:
    """The steps up to the first that might set somebody off. Any door may open a new view."""
    for steps, (here, there) in enumerate(zip([figure.tile, *path], path, strict=False), 1):
        if there in table.board.gates_at.get(here, ()):
            return steps
        for watcher in (watcher for watcher in watchers if watcher.watching == ANYBODY):
            if _covers(table, watcher, figure, there) and not _covers(table, watcher, figure, here):
                return steps
    return len(path)


def _interrupt(table: D8Table, watcher: Fighter, mover: Fighter) -> Play[None]:
    """It is paid for now, and it goes off at a friend unless it is cancelled (D8-R15)."""
    if not watcher.alert or not (way := way_to(table, watcher, mover.tiles, watcher.held)):
        return
    watcher.watching = 0
    if not watcher.points:
        table.tell(Did(watcher.id, "has no point left for the interrupt", private=watcher.unseen))
        return

    def options() -> list[Option]:
        odds = odds_against(table, watcher, mover, way)
        attack = Option(FIRE, f"Attack {mover.name} (1 point)", "figure", mover.tiles, odds)
        return [attack, Option(CANCEL, "Call it off (1 point)")]

    words = phrase("Here comes ", mover, ", and ", watcher, " is ready to interrupt.")
    advice = CANCEL if mover.side == watcher.side else FIRE
    if (yield Question(table, watcher, lambda: words, options, advice)) == CANCEL:
        cancel(table, watcher)
        return
    watcher.points -= 1
    table.tell(Did(watcher.id, "interrupts", mover.id))
    yield from strike(table, watcher, mover, way)
