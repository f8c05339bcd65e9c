"""A figure's pace, what comes of a move, and climbing out of a pit (KR-R7)."""

from designer.engine.board.features import Trap
from designer.engine.board.grid import NOWHERE, Tile, distance
from designer.engine.core.choices import Odds, Play
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.free_squares import free_near
from designer.engine.rules.movement import land
from designer.rulesets.fudge.book.odds import RUNG
from designer.rulesets.fudge.book.stats import TrapStats
from designer.rulesets.fudge.rules.items import has_gear
from designer.rulesets.fudge.rules.magic import update_invisibility
from designer.rulesets.fudge.rules.rolls import check, check_odds, stealth_check
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable


def is_below(table: FudgeTable, hero: FudgeFigure, pit: Trap) -> bool:
    """Whether it stands at the foot of the shaft."""
    foot = pit.leads_to
    return bool(foot) and hero.tile in (foot, *table.board.ring((foot,), table.door_states))


def pit_edge(table: FudgeTable, pit: Trap) -> Tile:
    """Where a climber would come up: on the side that friends are on, if they are."""
    edges = [t for t in table.links(pit.tiles[0]) if t in table.known.seen]
    friends = [hero.tile for hero in table.heroes if not is_below(table, hero, pit)]
    edges.sort(key=lambda edge: min((distance(edge, tile) for tile in friends), default=0))
    spots = (free_near(table, edge) for edge in edges)
    return next((spot for spot in spots if spot and spot != pit.leads_to), NOWHERE)


def climbing_odds(table: FudgeTable, hero: FudgeFigure, pit: Trap) -> Odds | None:
    """The chance of climbing out. `None` if it takes no roll."""
    if hero.flying or has_gear(table, "rope"):
        return None
    return check_odds(table, hero, "dexterity", _needed(pit), "to climb out")


def climb(table: FudgeTable, climber: FudgeFigure, hero: FudgeFigure, pit: Trap) -> Play[None]:
    """One try at climbing out. The climber is the hero, or a friend who fetches it."""
    easy = climbing_odds(table, climber, pit) is None
    if not (easy or check(table, climber, "dexterity", _needed(pit), "to climb the pit")):
        return
    if tile := pit_edge(table, pit):
        if climber is not hero:
            table.credit(climber, "help")
        words = "climbs" if climber is hero else "is hauled"
        note = "By the rope" if easy and not climber.flying else ""
        table.say(hero, f"{words} out of the pit", note=note)
        yield from land(table, hero, tile)
        update_sight(table)


def _needed(pit: Trap) -> int:
    assert isinstance(pit.stats, TrapStats)
    return RUNG[pit.stats.climb]


def stop_hiding(table: FudgeTable, thief: FudgeFigure) -> None:
    thief.hiding, thief.hidden = False, "invisibility" in thief.effects
    update_sight(table)


def pace(table: FudgeTable, figure: FudgeFigure) -> int:
    """Squares a turn. Half for one who levitates, or bears a friend with no Mage Wagon (FU-30)."""
    laden = figure.id in table.carried.values() and "mage-wagon" not in figure.effects
    return figure.pace // 2 if laden or "levitate" in figure.effects else figure.pace


def after_move(table: FudgeTable, figure: FudgeFigure) -> bool:
    """A hiding thief rolls to stay so. True if a monster has reached a lure (FU-25, FU-38)."""
    update_invisibility(table)
    if figure.hiding and not stealth_check(table, figure, "move_silently"):
        stop_hiding(table, figure)
    lures = table.state.lures
    for lure in lures if figure.is_monster else ():
        if min(distance(tile, lure.tile) for tile in figure.tiles) <= 1:
            lures.remove(lure)
            if lure.spell == "ventriloquism":
                table.say(figure, "finds nobody behind the voice")
            else:
                table.say(figure, "touches the illusion, which vanishes")
            return True
    return False
