"""All that the rules read of a delve, which no game changes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVarTuple

from typing_extensions import TypeVar

from designer.engine.board.approach import Approach
from designer.engine.board.bitboards import Windows
from designer.engine.board.board import Board
from designer.engine.board.features import Spawn
from designer.engine.board.goal import Goal
from designer.engine.board.lighting import Lighting
from designer.engine.board.route_cache import RouteCache
from designer.engine.board.sight import Views
from designer.engine.core.figure import F
from designer.model.base import Frozen
from designer.model.campaign import LeftDungeon
from designer.model.dungeon import Dungeon
from designer.model.numbers import Wanderer
from designer.model.party import Party
from designer.rulebook.catalogue import Catalogue

if TYPE_CHECKING:
    from designer.engine.core.action import Action
    from designer.engine.core.ruleset import Ruleset


_Answer = TypeVar("_Answer")
_Keys = TypeVarTuple("_Keys")
_MOST_RECALLED = 4_096
ID_RISE = 1_000_000
"""Added to the id of whatever is designed after a game began, as its figures use the next ids."""


class Setup(Generic[F]):
    """What the rules read of a `Delve`, which builds it. Any number of games can share one."""

    rules: Ruleset[F, Any]
    dungeon: Dungeon
    catalogue: Catalogue
    settings: Frozen
    house_rules: frozenset[str]
    knocks_out: bool
    """Whether a house rule has the party knocked out, and never killed."""
    tactics: str
    """One of `TACTICS`."""
    roster: Party
    party: list[Spawn]
    """The living members of the roster."""
    chosen: bool
    """Whether somebody has put the party in marching order."""
    left: LeftDungeon | None
    """How the party left the dungeon, if it is going back to that."""
    room: int | None
    approach: Approach | None
    """Both are set when only one room is played."""
    goals: Sequence[Goal]
    goal: Goal
    """The main one, which is the first."""
    goal_targets: set[int]
    tracks_goals: bool
    """Whether the goals must be looked at between rounds."""
    wanderers: Sequence[Wanderer]
    items: Mapping[str, Frozen]
    """The stats of each item, by id."""
    actions: Mapping[str, Action[Any]]
    """What the party can do between fights, by verb."""
    watchful: bool
    """Whether the game overrides `Obstacles.notice`, which is else not worth calling."""
    spare_id: int
    """The first id for a figure that is added in play."""
    original: Setup[F]
    variants: dict[Hashable, Setup[F]]
    """The same delve on boards that play has changed, by what was changed."""

    def use_board(self, board: Board) -> None:
        self.board = board
        self.views, self.windows, self.lighting = Views(board), Windows(board), Lighting(board)
        self.route_cache = RouteCache(board)
        self._recalled: dict[Hashable, Any] = {}

    def recall(self, work_out: Callable[[Self, *_Keys], _Answer], *keys: *_Keys) -> _Answer:
        """The cached result of `work_out(self, *keys)`, which all games share.

        The function may read nothing else, and nobody may change what it gives.
        """
        try:
            answer: _Answer = self._recalled[work_out, keys]
        except KeyError:
            if len(self._recalled) >= _MOST_RECALLED:
                self._recalled.clear()
            answer = self._recalled[work_out, keys] = work_out(self, *keys)
        return answer

    @cached_property
    def turn_cap(self) -> int:
        """A game that is still going after this many turns has stalled."""
        return 1_000 + 2 * sum(level.floor_count() for level in self.dungeon.levels)
