"""Splitting the party, joining it up again, and changing its marching order."""

from collections.abc import Collection, Iterator

from designer.engine.board.grid import Tile
from designer.engine.core.action import Action, CardAction
from designer.engine.core.choices import Choice, Option, Play
from designer.engine.core.figure import F, Figure
from designer.engine.core.simple_actions import spots_beside
from designer.engine.core.state import Table
from designer.engine.explore.groups import (
    can_lead,
    end_split,
    form_up,
    going_ones,
    look_again,
    names_of,
    rejoin,
    set_group,
    standing_with,
    waiting_ones,
)
from designer.engine.explore.march import march
from designer.engine.explore.sneaking import may_sneak
from designer.engine.explore.turn import CALL_UP, GO_BACK, ExploreTurn
from designer.engine.rules.movement import leap
from designer.engine.rules.routes import Routes

SCOUT, WAIT_HERE, TAKE_OVER, LEAD, MOVE_UP = "scout", "wait-here", "take-over", "lead", "move-up"
UNLIT = 1
"""The amount of a choice to scout that leaves the light with the others."""


def _beside(table: Table, figures: Collection[Figure]) -> set[Tile]:
    return {tile for one in figures for tile in spots_beside(table, one)} & table.known.seen


class Scout(CardAction[ExploreTurn]):
    verb = SCOUT

    def choices(self, turn: ExploreTurn) -> Iterator[Choice]:
        table = turn.table
        has_light = table.light and not (table.light_left_with or table.delve.lighting.throughout)
        for hero in filter(can_lead, table.present) if len(going_ones(table)) > 1 else ():
            yield Choice(SCOUT, hero.id)
            if has_light and len(table.present) > 1:
                yield Choice(SCOUT, hero.id, UNLIT)

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        table, hero = turn.table, turn.table.figures[choice.target]
        rolls = may_sneak(table, hero)
        odds = table.delve.rules.obstacles.sneaking_odds(table, hero) if rolls else None
        label = f"{hero.name} {'sneaks' if rolls or hero.hidden else 'goes'} ahead"
        return Option(choice, label + " without the light" * choice.amount, odds=odds)

    def do(self, turn: ExploreTurn, choice: Choice) -> None:
        table, hero = turn.table, turn.table.figures[choice.target]
        others = [one for one in table.present if one is not hero]
        had_light = not table.light_left_with
        table.say(hero, "sneaks" if hero.hidden or may_sneak(table, hero) else "goes", "ahead")
        table.known.tries.pop((GO_BACK.verb, 0), None)
        set_group(table, [hero])
        table.credit(hero, "scout")
        if had_light:
            table.light_left_with = others[0].id if choice.amount else 0
        look_again(table)


class WaitHere(CardAction[ExploreTurn]):
    verb = WAIT_HERE

    def targets(self, turn: ExploreTurn) -> list[int]:
        going = going_ones(turn.table)
        leaders = list(filter(can_lead, going))
        return [one.id for one in going if leaders != [one] and not one.helpless]

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        return Option(choice, f"{turn.table.figures[choice.target].name} waits here")

    def do(self, turn: ExploreTurn, choice: Choice) -> None:
        table, friend = turn.table, turn.table.figures[choice.target]
        left_with = table.light_left_with
        table.say(friend, "waits here")
        set_group(table, [one for one in going_ones(table) if one is not friend])
        table.light_left_with = left_with
        look_again(table)


class TakeOver(CardAction[ExploreTurn]):
    """Play passes to a hero who waits, and to any who wait beside it."""

    verb = TAKE_OVER

    def targets(self, turn: ExploreTurn) -> list[int]:
        return [hero.id for hero in waiting_ones(turn.table) if can_lead(hero)]

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        return Option(choice, f"Switch to {turn.table.figures[choice.target].name}")

    def do(self, turn: ExploreTurn, choice: Choice) -> None:
        table = turn.table
        group = standing_with(table, [table.figures[choice.target]], waiting_ones(table))
        set_group(table, group)
        table.say("Play passes to", names_of(group), tone="quiet")
        look_again(table)


class Reorder(CardAction[ExploreTurn]):
    """A hero goes to the front, or one place nearer to it."""

    def __init__(self, verb: str, label: str) -> None:
        self.verb, self._label = verb, label

    def targets(self, turn: ExploreTurn) -> list[int]:
        if self.verb == LEAD:
            return [hero.id for hero in turn.table.present[1:] if can_lead(hero)]
        return [hero.id for hero in turn.table.present[2:] if not hero.helpless]

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        return Option(choice, f"{turn.table.figures[choice.target].name} {self._label}")

    def do(self, turn: ExploreTurn, choice: Choice) -> None:
        table, hero = turn.table, turn.table.figures[choice.target]
        before = list(table.present)
        after = [other for other in before if other is not hero]
        after.insert(0 if self.verb == LEAD else before.index(hero) - 1, hero)
        table.marching_order = [one.id for one in (*after, *waiting_ones(table))]
        form_up(table)
        table.say(hero, self._label, note=f"In order: {', '.join(one.name for one in after)}")
        _change_places(table, before, after)
        look_again(table)


def _change_places(table: Table[F], before: list[F], after: list[F]) -> None:
    """Those who stand together take their new places at once. Any others do as they march."""
    able = [hero for hero in before if not hero.helpless and hero.size == (1, 1)]
    movers = standing_with(table, able[:1], able)
    tiles = [hero.tile for hero in before if hero in movers]
    for hero, tile in zip((hero for hero in after if hero in movers), tiles, strict=True):
        if tile != hero.tile:
            leap(table, hero, tile)


class GoBack(Action[ExploreTurn]):
    """To the nearest of those who wait."""

    verb = GO_BACK.verb

    def targets(self, turn: ExploreTurn) -> list[int]:
        return [0] if turn.table.apart else []

    def spots(self, turn: ExploreTurn, choice: Choice) -> Collection[Tile]:
        return _beside(turn.table, waiting_ones(turn.table))

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        return Option(choice, "Rejoin the others")

    def do(self, turn: ExploreTurn, choice: Choice) -> None:
        table, waiting = turn.table, waiting_ones(turn.table)
        met = [one for one in waiting if turn.figure.tile in spots_beside(table, one)]
        rejoin(table, standing_with(table, met, waiting))
        look_again(table)


class CallUp(Action[ExploreTurn]):
    """Each group that waits marches to the leader. Whatever befalls, the split is then over."""

    verb = CALL_UP.verb

    def targets(self, turn: ExploreTurn) -> list[int]:
        return [0] if turn.table.apart else []

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        return Option(choice, "Call the others")

    def do(self, turn: ExploreTurn, choice: Choice) -> Play[None]:
        table, caller, arrived = turn.table, turn.figure, True
        waiting = waiting_ones(table)
        table.say(caller, "calls the others")
        while first := next(filter(can_lead, waiting), None):
            if table.in_fight or table.triggered or table.sprung or not caller.tiles:
                arrived = False
                break
            group = standing_with(table, [first], waiting)
            waiting = [one for one in waiting if one not in group]
            set_group(table, group)
            path = Routes(table, table.heroes[0].tile).path(_beside(table, [caller]))
            if path is None:
                table.say(names_of(group), "can find no way there")
            arrived &= path is not None and (yield from march(table, path))
        end_split(table)
        if any(map(can_lead, table.heroes)):
            form_up(table)
        if arrived:
            table.say("The party is together again")
        look_again(table)


SCOUTING_ACTIONS: tuple[Action[ExploreTurn], ...] = (
    *(GoBack(), CallUp(), Scout(), TakeOver(), WaitHere()),
    *(Reorder(LEAD, "takes the lead"), Reorder(MOVE_UP, "moves up one place")),
)
