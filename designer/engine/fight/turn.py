"""One figure's turn in a fight."""

from designer.engine.board.features import LOCKED, Door
from designer.engine.board.grid import NOWHERE, Tile
from designer.engine.core.action import Turn
from designer.engine.core.choices import AGAIN, Choice, Odds, Play
from designer.engine.core.figure import F
from designer.engine.core.state import T_co, Table
from designer.engine.core.words import Phrase, Span, phrase
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.characters.morale import check_morale
from designer.engine.rules.move_range import MoveRange, dangers, window_for
from designer.text import counted

MOVE, SWAP, OPEN, UNLOCK, LIFT = "move", "swap", "open", "unlock", "lift"
ATTACK = "attack"
"""The verb of a game's plain blow, which a click on an enemy alongside strikes."""
STAY = Choice("stay")
WAIT = Choice("wait")
"""Let the others of its side go first."""
ROLL_TO_MOVE = Choice("roll-to-move")
"""For a game with a movement die. A real one is rolled only once the hero means to move."""
ALL_STAY = Choice("all-stay")
"""For a game in which a whole side moves before it acts: none of the rest moves either."""
STAIRS = Choice("stairs")
LEAVE = Choice("leave")
RETREAT = Choice("retreat")
GIVE_UP = Choice("give-up")


def known_foes(table: Table[F], figure: F) -> list[F]:
    """The monsters that the party can see, or the heroes that a monster can."""
    if not figure.is_monster:
        return [monster for monster in table.monsters if monster.in_sight]
    view = table.view(figure.tile)
    if len(figure.tiles) > 1:
        view = view.union(*map(table.view, figure.tiles[1:]))
    return [h for h in table.heroes if h.tile in view and (figure.sees_hidden or not h.hidden)]


class FightTurn(Turn[F, T_co]):
    """A figure moves, and may then act. A game sets `actions = by_verb(*its_own, *MOVES)`."""

    __slots__ = ("_reach", "allowance", "may_wait", "over")
    stay_label = "End the turn"

    def __init__(self, table: T_co, figure: F, allowance: int, may_wait: bool = False) -> None:
        self.table, self.figure, self.may_wait = table, figure, may_wait
        self.allowance = allowance
        """The squares that it has left to move."""
        self.over = False
        self._reach: MoveRange | None = None

    def play(self) -> Play[Choice | None]:
        """Ask what the figure does, and do it, until its turn is over. Gives the last choice."""
        choice = None
        while not (self.over or self.table.gave_up) and self.can_act():
            choice = yield self
            if choice == STAY:
                self.over = True
            elif choice is not AGAIN:
                yield from self.do(choice)
            self._reach = None
        if self.table.board.wavering:
            check_morale(self.table)
        return choice

    def can_act(self) -> bool:
        """Whether the figure is still able to. It is asked before every choice."""
        figure = self.figure
        awake = figure.tiles and not (figure.helpless or figure.asleep or figure.dormant)
        hunting = not figure.is_monster or figure.last_saw_hero_at
        return bool(awake and hunting and self.table.heroes)

    def allows(self, choice: Choice) -> bool:
        if choice == STAY:  # The commonest choice of all.
            return True
        action = self.actions.get(choice.verb)
        return action is not None and action.allows(self, choice)

    def do(self, choice: Choice) -> Play[None]:
        action = self.actions[choice.verb]
        self.over = action.ends_turn
        yield from action.do(self, choice) or ()
        self.after_action()

    def after_action(self) -> None:
        """Bring up to date who sees whom. A game may leave that until the end of a phase."""
        update_sight(self.table)

    @property
    def reach(self) -> MoveRange:
        """Where it can move to."""
        if self._reach is None:
            self._reach = self.move_range()
        return self._reach

    def move_range(self) -> MoveRange:
        """Every figure is in the way, but a hero may plan a path through one it has not seen."""
        table, figure = self.table, self.figure
        ground = window_for(table, figure, self.allowance)
        body, (blocked, hazards) = ground.window.body, dangers(table, ground, figure)
        for hero in table.heroes:
            blocked |= body[hero.tiles]
        for monster in table.monsters:
            if figure.is_monster or monster.in_sight:
                blocked |= body[monster.tiles]
        # A hero may step into the unseen, but must look before going on.
        halts = 0 if figure.is_monster else ~table.known.seen_in(ground.window)
        blocked &= ~body[figure.tiles]
        return MoveRange(ground, figure, self.allowance, blocked, halts, hazards)

    @property
    def hemmed_in(self) -> bool:
        return not self.reach.tiles()

    def prompt(self) -> Phrase:
        if not self.allowance:
            return phrase(self.figure, " can walk no further this turn.")
        if self.hemmed_in:
            return phrase(self.figure, " has no room to move.")
        squares = Span(counted(self.allowance, "square"), stressed=True)
        return phrase(self.figure, " can move up to ", squares, ".")

    def odds_on(self, foe: F) -> Odds | None:
        """Of the blow that it could strike, once it stood beside a foe."""
        return None

    def can_swap_with(self, friend: F) -> bool:
        small = len(self.figure.tiles) + len(friend.tiles) == 2
        return bool(self.allowance) and small and not (friend.dormant or self.parted_from(friend))

    def parted_from(self, friend: F) -> bool:
        """Whether a one-way door is between them, so that one of them could not cross."""
        against, here, there = self.table.board.against_arrow, self.figure.tile, friend.tile
        return against(here, there) or against(there, here)

    def doors_beside(self, state: int) -> list[Door]:
        """Those in this state, but for any that is one-way against it."""
        table, doors_at = self.table, self.table.board.doors_at
        doors = (
            door
            for tile in self.figure.tiles
            for door in doors_at.get(tile, {}).values()
            if tile not in door.wrong_side
        )
        return list({d.index: d for d in doors if table.door_states[d.index] == state}.values())

    def locks_beside(self) -> list[int]:
        """The ids of the locked doors that it could work on."""
        doors = () if self.figure.is_monster else self.doors_beside(LOCKED)
        return [door.id for door in doors if door.id in self.table.known.locks]

    def pointing_at(self, tile: Tile) -> str:
        table, figure, name = self.table, self.figure, self.figure.name
        if tile not in table.known.seen and not figure.is_monster:
            return f"{table.the_party} has not seen that square, so {name} must go nearer first."
        other = table.occupant.get(tile)
        if other and (figure.is_monster or not other.is_monster or other.in_sight):
            return f"{other.name} is standing there."
        if tile not in self.reach.ground.window.index or not table.board.can_stand(tile):
            seen = tile in table.known.seen
            return "Nobody can stand there." if seen else f"{name} cannot get there."
        if not self.allowance:
            return f"{name} can move no further this turn."
        if MoveRange(self.reach.ground, figure, self.allowance).path(tile):
            return f"Something is in the way of {name}."
        return f"That is more than {counted(self.allowance, 'step')} away for {name}."


def lose_track(table: Table[F], monster: F, start: Tile) -> None:
    """After its turn: a monster that got nowhere, and sees nobody, gives up the chase."""
    if monster.tiles and monster.tile == start and not known_foes(table, monster):
        monster.last_saw_hero_at = NOWHERE
        # Or one that roams could stroll back into view after every fight, and start another.
        monster.cannot_reach_party |= any(one.id == monster.id for one in table.board.roamers)
