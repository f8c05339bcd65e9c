"""Each figure's move, and what it can do on the way."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from designer.engine.board.grid import Tile, footprint, square_at
from designer.engine.core.action import Action, by_verb, figure_option
from designer.engine.core.choices import Choice, Odds, Option, Play
from designer.engine.core.words import Phrase, phrase
from designer.engine.fight.moves import (
    CallRetreat,
    Escape,
    GiveUpFight,
    Move,
    OpenDoor,
    Stay,
    Swap,
    UnlockDoor,
    UseStairs,
)
from designer.engine.fight.turn import ALL_STAY, FightTurn
from designer.engine.fight.whose_go import GiveGo
from designer.engine.rules.doors import has_key
from designer.engine.rules.figures import exits
from designer.engine.rules.move_range import MoveRange
from designer.engine.rules.movement import leap
from designer.rulesets.dungeoneer.book.lists import DAZE, TELEPORT
from designer.rulesets.dungeoneer.book.settings import NO_SWAPS
from designer.rulesets.dungeoneer.rules.actions.items import ITEM_ACTIONS
from designer.rulesets.dungeoneer.rules.actions.turn import Wait
from designer.rulesets.dungeoneer.rules.movement import stealth, steps
from designer.rulesets.dungeoneer.rules.movement.ranges import (
    can_land,
    in_view,
    landings,
    move_range,
    must_stop,
    squeezes,
    turnings,
    undead_beside,
    why_it_avoids,
)
from designer.rulesets.dungeoneer.rules.obstacles import ABILITY, KICK, roll_skill, skill_option
from designer.rulesets.dungeoneer.rules.rolls import odds_of_attack
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.text import counted

TURN, SQUEEZE_TO = "turn", "squeeze"
AnyMove = FightTurn[Any, Any]
"""For the methods that override the engine's. It is always a `MoveTurn`."""


class Walk(Move):
    """Walking ends a move, unless it was cut short or there is a door or the like to use."""

    def foes(self, turn: AnyMove) -> list[Combatant]:
        foes = stealth.noticed(turn.figure, turn.table.foes(turn.figure))
        return [foe for foe in foes if foe.in_sight or turn.figure.is_monster]

    def option(self, turn: AnyMove, choice: Choice) -> Option:
        path = self.path(turn, choice) if turn.figure.holy else ()
        if any(undead_beside(turn.table, tile) for tile in path):
            label = "Move here, putting out the Holy Light"
            return Option(choice, label, "square", (choice.target,))
        return super().option(turn, choice)

    def do(self, turn: AnyMove, choice: Choice) -> Play[None]:
        table: DungeoneerTable = turn.table
        figure, path = turn.figure, turn.reach.path(choice.target)
        unseen = choice.target not in table.known.seen
        taken = yield from steps.take_steps(table, figure, path)
        turn.over = True
        if taken < 0:
            return
        turn.allowance -= taken
        if figure.is_monster:
            # A long figure may still want to turn.
            turn.over = figure.size[0] == figure.size[1] or not _can_go_on(turn)
            return
        surprised = taken < len(path) or (unseen and turn.allowance > 0)
        if surprised or figure.tile in table.board.portals or figure.tile in exits(table):
            if halted := taken and must_stop(table, figure):
                turn.allowance = 0
            turn.over = not ((surprised and not halted) or _offers_any(turn, _WAYS_ON))


class OpenDoorInSight(OpenDoor):
    """Opening a door may give away a hero who is sneaking."""

    def do(self, turn: AnyMove, choice: Choice) -> Play[None]:
        yield from super().do(turn, choice)
        if not turn.figure.is_monster:
            stealth.seen_at_work(turn.table, turn.figure)


class StayAndFight(Action["MoveTurn"]):
    """Stay put, and attack this foe when the time comes, without being asked again."""

    verb = "stay-and-fight"

    def targets(self, turn: "MoveTurn") -> list[int]:
        figure = turn.figure
        idle = figure.hired or figure.holy or figure.harmless or DAZE in figure.active_spells
        return [] if idle else [foe.id for foe in stealth.opponents(turn.table, figure)]

    def option(self, turn: "MoveTurn", choice: Choice) -> Option:
        foe = turn.table.figures[choice.target]
        return figure_option(choice, foe, f"Stay and fight {foe.name}", turn.odds_on(foe))

    def do(self, turn: "MoveTurn", choice: Choice) -> None:
        turn.figure.means_to_fight = turn.table.clock.turn, choice.target


class Kick(Action["MoveTurn"]):
    """One try a turn at a locked door (DG-14). Failing ends the move."""

    verb = KICK

    def targets(self, turn: "MoveTurn") -> list[int]:
        table, hero = turn.table, turn.figure
        able = ABILITY[KICK] in hero.abilities and hero.kicked_in != table.clock.turn
        return [lock for lock in turn.locks_beside() if not has_key(table, lock)] if able else []

    def option(self, turn: "MoveTurn", choice: Choice) -> Option:
        return skill_option(turn.table, turn.figure, choice)

    def do(self, turn: "MoveTurn", choice: Choice) -> Play[None]:
        turn.figure.kicked_in = turn.table.clock.turn
        turn.over = not (yield from roll_skill(turn.table, turn.figure, KICK, choice.target))


class ClimbStairs(UseStairs):
    """They end a move, but need none of it to be left."""

    ends_turn = True

    def targets(self, turn: AnyMove) -> list[int]:
        return [0] if self.stairs(turn) else []


class GetOut(Escape):
    def do(self, turn: AnyMove, choice: Choice) -> None:
        if turn.figure.poisoned_by:
            turn.table.say(turn.figure, "gets out before the poison can do its work")
        super().do(turn, choice)


class ChangePlaces(Swap):
    """Once a move, since figures cannot pass through each other."""

    def why_not(self, turn: AnyMove, choice: Choice) -> str:
        if NO_SWAPS in turn.table.delve.house_rules:
            return "By a house rule, nobody changes places in a fight."
        if turn.figure.pushed_in == turn.table.clock.turn:
            return f"{turn.figure.name} has already changed places in this move."
        return ""

    def do(self, turn: AnyMove, choice: Choice) -> Play[None]:
        yield from steps.swap_places(turn.table, turn.figure, turn.table.figures[choice.target])
        turn.allowance -= 1
        turn.over = not _can_go_on(turn)


class QuarterTurn(Action["MoveTurn"]):
    """A long figure turns on the spot, for one step (DG-54). The target is its new corner."""

    verb = TURN

    def targets(self, turn: "MoveTurn") -> list[Tile]:
        return turnings(turn.table, turn.figure) if turn.allowance else []

    def option(self, turn: "MoveTurn", choice: Choice) -> Option:
        return Option(choice, f"Turn to the {_direction(turn.figure, choice.target)}")

    def do(self, turn: "MoveTurn", choice: Choice) -> None:
        table, figure = turn.table, turn.figure
        table.say(figure, "turns")
        figure.size = figure.size[::-1]
        leap(table, figure, choice.target)
        table.clock.note_activity()
        turn.allowance -= 1
        turn.over = not _can_go_on(turn)


class Teleport(Action["MoveTurn"]):
    verb = TELEPORT

    def targets(self, turn: "MoveTurn") -> list[Tile]:
        return landings(turn.table, turn.figure) if "teleport" in turn.figure.abilities else []

    def allows(self, turn: "MoveTurn", choice: Choice) -> bool:
        able = "teleport" in turn.figure.abilities and not choice.amount
        return able and can_land(turn.table, turn.figure, choice.target)

    def why_not(self, turn: "MoveTurn", choice: Choice) -> str:
        return turn.pointing_at(choice.target)

    def option(self, turn: "MoveTurn", choice: Choice) -> Option:
        return Option(choice, "Teleport here", "square", (choice.target,))

    def do(self, turn: "MoveTurn", choice: Choice) -> Play[None]:
        return steps.teleport(turn.table, turn.figure, choice.target)


class Squeeze(Action["MoveTurn"]):
    verb = SQUEEZE_TO

    def targets(self, turn: "MoveTurn") -> Collection[Tile]:
        return squeezes(turn.table, turn.figure, turn.allowance)

    def why_not(self, turn: "MoveTurn", choice: Choice) -> str:
        return turn.pointing_at(choice.target)

    def option(self, turn: "MoveTurn", choice: Choice) -> Option:
        return Option(choice, "Squeeze through to here", "square", (choice.target,))

    def do(self, turn: "MoveTurn", choice: Choice) -> None:
        way = squeezes(turn.table, turn.figure, turn.allowance)[choice.target]
        steps.squeeze(turn.table, turn.figure, choice.target, way)


class AllStay(Action["MoveTurn"]):
    """No more heroes move. If any is beside a foe, they strike unasked where there is no doubt."""

    verb = ALL_STAY.verb

    def targets(self, turn: "MoveTurn") -> list[int]:
        return [0] if turn.may_wait and turn.table.attended and not turn.figure.is_monster else []

    def option(self, turn: "MoveTurn", choice: Choice) -> Option:
        return Option(choice, f"Everybody stays{' and fights' * self._engaged(turn.table)}")

    def do(self, turn: "MoveTurn", choice: Choice) -> None:
        if self._engaged(turn.table):
            turn.table.state.all_fight_in = turn.table.clock.turn

    def _engaged(self, table: DungeoneerTable) -> bool:
        return any(foe.in_sight for hero in table.heroes for foe in stealth.opponents(table, hero))


_WAYS_ON = OpenDoorInSight(), UnlockDoor(), Kick(), ClimbStairs(), GetOut()
_ELSEWHERE = Walk(), *_WAYS_ON, Squeeze()
_ON_THE_SPOT = *ITEM_ACTIONS, QuarterTurn(), ChangePlaces(), CallRetreat(), GiveUpFight()


class MoveTurn(FightTurn[Combatant, DungeoneerTable]):
    __slots__ = ("queue",)
    queue: Sequence[Combatant]
    stay_label = "Stay put"
    actions = by_verb(
        *(Walk(), *_WAYS_ON, Stay(), AllStay(), StayAndFight(), Wait(), GiveGo()),
        *(*_ON_THE_SPOT, Teleport(), Squeeze()),
    )

    def yet_to_go(self) -> list[Combatant]:
        awake = (other for other in self.queue if other.tiles and not other.asleep)
        return [other for other in awake if not other.is_monster or other.last_saw_hero_at]

    def can_act(self) -> bool:
        figure = self.figure
        if not figure.tiles or figure.asleep:
            return False
        # Any other hero could at least call a retreat.
        may_be_stuck = figure.is_monster or figure.follower or self.table.retreating
        return not (may_be_stuck and self._is_stuck())

    def after_action(self) -> None:
        """Sight waits for the end of the phase. One that has begun its move must finish it."""
        self.may_wait, self.queue = False, ()

    def move_range(self) -> MoveRange:
        return move_range(self.table, self.figure, self.allowance)

    def locks_beside(self) -> list[int]:
        return super().locks_beside() if self.figure.can_use_things else []

    def prompt(self) -> Phrase:
        if "teleport" in self.figure.abilities:
            return phrase(self.figure, " can teleport to any empty square in sight.")
        return super().prompt()

    def odds_on(self, foe: Combatant) -> Odds | None:
        strikes = not (self.figure.hired or DAZE in self.figure.active_spells)
        return odds_of_attack(self.table, self.figure, foe) if strikes else None

    def can_swap_with(self, friend: Combatant) -> bool:
        table, figure = self.table, self.figure
        if figure.pushed_in == table.clock.turn or NO_SWAPS in table.delve.house_rules:
            return False
        return super().can_swap_with(friend) and not (
            why_it_avoids(table, figure, friend.tile) or why_it_avoids(table, friend, figure.tile)
        )

    def pointing_at(self, tile: Tile) -> str:
        table, figure, name = self.table, self.figure, self.figure.name
        if tile not in table.known.seen and not figure.is_monster:
            return f"The party has not seen that square, so {name} must go nearer first."
        other = table.occupant.get(tile)
        if other and (other.side == figure.side or stealth.notices(figure, other)):
            return f"{other.name} is standing there."
        if tile not in self.reach.ground.window.index and tile not in table.known.seen:
            return f"{name} cannot get there."
        if not table.board.can_stand(tile):
            return "Nobody can stand there."
        if shunned := why_it_avoids(table, figure, tile):
            return shunned
        if "teleport" in figure.abilities:
            return f"{name} can teleport only to an empty square that it can see."
        ground = self.reach.ground
        fits = ground.steps[figure.size].stand & ground.window.body[tile,]
        if len(figure.tiles) > 1 and not fits:
            return f"{name} is too big to stand with its top left corner there."
        if MoveRange(ground, figure, self.allowance).path(tile):
            return f"{name} cannot pass another figure, and must stop beside an unengaged enemy."
        return f"That is more than {counted(self.allowance, 'step')} away for {name}."

    def _is_stuck(self) -> bool:
        """Whether staying is all that it can do. The cheapest tests come first."""
        table, figure = self.table, self.figure
        links = table.board.links[figure.tile] if len(figure.tiles) == 1 else ()
        for tile in links if self.allowance else ():
            if tile not in table.occupant and tile not in table.board.trap_at:
                return False
        if any(map(self.can_swap_with, table.friends_beside(figure))):
            return False
        # A monster with a foe on every side, as in a passage, needs no range worked out.
        plain = not (table.delve.house_rules or figure.tile in table.board.portals)
        if figure.is_monster and plain and not figure.kit.pack and links:
            foes = stealth.opponents(table, figure)
            if not self.allowance or {foe.tile for foe in foes}.issuperset(links):
                return not _can_teleport(table, figure)
            return not (self.reach.bold().nearby(0, 1) or _can_teleport(table, figure))
        if _offers_any(self, _ON_THE_SPOT) or self.reach.nearby(0, 1):
            return False
        return not (_can_teleport(table, figure) or _offers_any(self, _ELSEWHERE))


def _can_teleport(table: DungeoneerTable, figure: Combatant) -> bool:
    spots = in_view(table, figure) if "teleport" in figure.abilities else ()
    return any(can_land(table, figure, tile) for tile in spots)


def _can_go_on(turn: AnyMove) -> bool:
    return turn.allowance > 0 and bool(turn.figure.tiles) and not must_stop(turn.table, turn.figure)


def _offers_any(turn: AnyMove, actions: Iterable[Action[Any]]) -> bool:
    for action in actions:
        for _ in action.choices(turn):
            return True
    return False


def _direction(figure: Combatant, corner: Tile) -> str:
    """Which way the turned figure's middle has shifted, as in "north-west"."""
    turned = footprint(corner, figure.size[::-1])
    (x, y), (to_x, to_y) = (
        [sum(pair) for pair in zip(square_at(tiles[0]), square_at(tiles[-1]), strict=True)]
        for tiles in (figure.tiles, turned)
    )
    ways = ["north"] * (to_y < y) + ["south"] * (to_y > y)
    ways += ["west"] * (to_x < x) + ["east"] * (to_x > x)
    return "-".join(ways) or "side"
