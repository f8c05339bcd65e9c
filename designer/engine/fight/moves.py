"""The actions of a fight that every game has. Afterwards the figure may be down or gone."""

from collections.abc import Iterator, Sequence

from designer.engine.board.features import SHUT, Stairway
from designer.engine.board.grid import NOWHERE, Tile, footprint
from designer.engine.core.action import Action, figure_option, thing_option
from designer.engine.core.choices import Choice, MayAsk, Option, Play
from designer.engine.core.clock import PATIENCE
from designer.engine.core.figure import Figure
from designer.engine.fight.turn import (
    GIVE_UP,
    LEAVE,
    LIFT,
    MOVE,
    OPEN,
    RETREAT,
    STAIRS,
    STAY,
    SWAP,
    UNLOCK,
    FightTurn,
    known_foes,
)
from designer.engine.rules.doors import has_key, open_and_look, open_door, use_key
from designer.engine.rules.figures import exits, leave, lift, liftable
from designer.engine.rules.goal import flee, give_up
from designer.engine.rules.movement import arrive, change_places, look_on_landing, move_along
from designer.engine.rules.perception import spotter_among


class Step(Action[FightTurn]):
    """An action that leaves the figure the rest of its turn."""

    ends_turn = False


class Move(Step):
    verb = MOVE

    def targets(self, turn: FightTurn) -> list[Tile]:
        return turn.reach.tiles()

    def allows(self, turn: FightTurn, choice: Choice) -> bool:
        return not choice.amount and bool(turn.reach.path(choice.target))

    def why_not(self, turn: FightTurn, choice: Choice) -> str:
        return turn.pointing_at(choice.target)

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        return Option(choice, "Move here", "square", (choice.target,))

    def options(self, turn: FightTurn) -> Iterator[Option]:
        """A click on a foe moves towards it."""
        table, figure, reach = turn.table, turn.figure, turn.reach
        engaged = table.foes_beside(figure)
        for foe in self.foes(turn):
            tile = NOWHERE if foe in engaged else reach.toward(reach.ground.ring[foe.tiles])
            if tile not in (NOWHERE, figure.tile):
                ring = table.board.ring(foe.tiles, table.door_states)
                there = not ring.isdisjoint(footprint(tile, figure.size))
                label = f"Move {'beside' if there else 'towards'} {foe.name}"
                odds = turn.odds_on(foe) if there else None
                yield figure_option(Choice(MOVE, tile), foe, label, odds)
        yield from super().options(turn)

    def foes(self, turn: FightTurn) -> Sequence[Figure]:
        return known_foes(turn.table, turn.figure)

    def path(self, turn: FightTurn, choice: Choice) -> list[Tile]:
        return turn.reach.path(choice.target)

    def do(self, turn: FightTurn, choice: Choice) -> Play[None]:
        turn.allowance -= yield from move_along(turn.table, turn.figure, self.path(turn, choice))


class OpenDoor(Step):
    verb = OPEN

    def targets(self, turn: FightTurn) -> list[int]:
        return [door.id for door in turn.doors_beside(SHUT)]

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        door = turn.table.board.doors[choice.target]
        return thing_option(turn.table, choice, door, door.opening)

    def options(self, turn: FightTurn) -> Iterator[Option]:
        """A concealing prop has several edges. Only those at hand can be clicked."""
        for door in turn.doors_beside(SHUT):
            option = self.option(turn, Choice(OPEN, door.id))
            yield option._replace(tiles=door.tiles) if door.is_prop else option

    def do(self, turn: FightTurn, choice: Choice) -> Play[None]:
        table, figure, door = turn.table, turn.figure, turn.table.board.doors[choice.target]
        if figure.is_monster:
            open_door(table, figure, door)
        else:
            yield from open_and_look(table, figure, door, spotter_among(table, [figure]))


class UnlockDoor(Step):
    verb = UNLOCK

    def targets(self, turn: FightTurn) -> list[int]:
        return [lock for lock in turn.locks_beside() if has_key(turn.table, lock)]

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        door = turn.table.board.doors[choice.target]
        return thing_option(turn.table, choice, door, f"Unlock the {door.name}")

    def do(self, turn: FightTurn, choice: Choice) -> None:
        use_key(turn.table, turn.figure, turn.table.known.locks[choice.target])


class UseStairs(Step):
    """They use up the rest of a move, so that a blocked landing cannot be tried for ever."""

    verb = STAIRS.verb

    def targets(self, turn: FightTurn) -> list[int]:
        return [0] if turn.allowance and self.stairs(turn) else []

    def stairs(self, turn: FightTurn) -> Stairway | None:
        table, figure = turn.table, turn.figure
        stairs = None if figure.is_monster else table.board.stairway_at.get(figure.tile)
        return stairs if stairs and stairs.leads_to and stairs.id in table.known.stairways else None

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        return Option(choice, f"Take the {turn.table.board.stairway_at[turn.figure.tile].name}")

    def do(self, turn: FightTurn, choice: Choice) -> None:
        arrive(turn.table, turn.figure, turn.table.board.stairway_at[turn.figure.tile].leads_to)
        turn.allowance = 0


class Escape(Step):
    """One hero leaves the dungeon."""

    verb = LEAVE.verb

    def targets(self, turn: FightTurn) -> list[int]:
        return [0] if not turn.figure.is_monster and turn.figure.tile in exits(turn.table) else []

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        return Option(choice, "Leave the dungeon")

    def do(self, turn: FightTurn, choice: Choice) -> MayAsk:
        leave(turn.table, [turn.figure])
        turn.allowance = 0
        return None


class Stay(Action[FightTurn]):
    verb = STAY.verb

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        return Option(choice, turn.stay_label)

    def do(self, turn: FightTurn, choice: Choice) -> None:
        """The turn just ends."""


class Lift(Step):
    verb = LIFT

    def targets(self, turn: FightTurn) -> list[int]:
        table, figure = turn.table, turn.figure
        friends = table.friends_beside(figure) if turn.allowance else ()
        return [friend.id for friend in friends if liftable(table, figure, friend)]

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        friend = turn.table.figures[choice.target]
        return figure_option(choice, friend, f"Pick up {friend.name}")

    def do(self, turn: FightTurn, choice: Choice) -> None:
        lift(turn.table, turn.figure, turn.table.figures[choice.target])
        turn.allowance -= 1


class Swap(Step):
    verb = SWAP

    def targets(self, turn: FightTurn) -> list[int]:
        return [f.id for f in turn.table.friends_beside(turn.figure) if turn.can_swap_with(f)]

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        friend = turn.table.figures[choice.target]
        return figure_option(choice, friend, f"Change places with {friend.name}")

    def do(self, turn: FightTurn, choice: Choice) -> Play[None]:
        table, figure, friend = turn.table, turn.figure, turn.table.figures[choice.target]
        change_places(table, figure, friend, figure.unseen or friend.unseen)
        for mover in (figure, friend):
            yield from look_on_landing(table, mover)
        turn.allowance -= 1


class CallRetreat(Step):
    verb = RETREAT.verb

    def targets(self, turn: FightTurn) -> list[int]:
        hero = turn.figure
        return [] if hero.is_monster or hero.follower or turn.table.retreating else [0]

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        return Option(choice, "Call a retreat")

    def do(self, turn: FightTurn, choice: Choice) -> None:
        flee(turn.table, turn.table.delve.rules.tactics.reason_to_flee(turn.table, turn.figure))


class GiveUpFight(Step):
    """For a fight that can be neither won nor left."""

    verb = GIVE_UP.verb

    def targets(self, turn: FightTurn) -> list[int]:
        stuck = turn.table.clock.since_harm >= 2 * PATIENCE
        return [0] if stuck and not turn.figure.is_monster else []

    def option(self, turn: FightTurn, choice: Choice) -> Option:
        return Option(choice, "Give up")

    def do(self, turn: FightTurn, choice: Choice) -> None:
        give_up(turn.table)
        turn.allowance = 0


MOVES = (
    *(Move(), OpenDoor(), UnlockDoor(), UseStairs(), Escape()),
    *(Stay(), Lift(), Swap(), CallRetreat(), GiveUpFight()),
)
