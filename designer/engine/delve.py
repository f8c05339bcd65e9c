"""A dungeon, a party and house rules, checked and compiled once for any number of games."""

import copy
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, Literal, Self, TypeVar, TypeVarTuple, get_args

from designer.engine.board import Board
from designer.engine.deeds import COMMON_DEEDS, Deed
from designer.engine.encounter import approach_to
from designer.engine.goal import Quest
from designer.engine.lighting import Lighting
from designer.engine.mustering import party_of, post_monsters, recruits
from designer.engine.patches import Patches
from designer.engine.ripples import Ripples
from designer.engine.rulebook import Catalogue
from designer.engine.ruleset import Ruleset
from designer.engine.table import F
from designer.engine.triggers import Examine
from designer.engine.views import Views
from designer.geometry.arrival import WayIn
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party

Temper = Literal["cautious", "standard", "reckless"]
TEMPERS: tuple[Temper, ...] = get_args(Temper)
_MOST_RECALLED = 4_096

T = TypeVar("T")
Given = TypeVarTuple("Given")


class Delve(Generic[F]):
    def __init__(
        self,
        rules: Ruleset[F],
        dungeon: Dungeon,
        party: Sequence[str] | Party = (),
        tactics: str = "standard",
        house_rules: Iterable[str] = (),
        room: int | None = None,
        way_in: WayIn | None = None,
    ) -> None:
        """The party may be kinds of hero, by name or id. Without one, the dungeon's own goes.

        With a room's id, only that room's encounter is played. `way_in` is for a dungeon that
        has been cut down to the room's surroundings.
        """
        self.rules, self.dungeon, self.room = rules, dungeon, room
        if tactics not in TEMPERS:
            raise Refusal(f"there are no “{tactics}” tactics. Choose from {', '.join(TEMPERS)}.")
        self.tactics = tactics
        self.house_rules = frozenset((*dungeon.house_rules, *map(self._known, house_rules)))
        self.chosen = isinstance(party, Party)
        """Whether somebody has put the party in marching order."""
        own = party.entries if isinstance(party, Party) else ()
        self.catalogue = catalogue = Catalogue(rules, dungeon, own)
        self.tables: Any = catalogue.tables
        """An instance of the game's `tables_model`."""
        if not isinstance(party, Party):
            party = party_of(catalogue, party or dungeon.party or rules.usual_party)
        self.roster, self.party = party, recruits(catalogue, party)
        self.items = {
            entry.id: (entry.name, catalogue.entry_stats(entry))
            for entry in catalogue.library.of("item")
        }
        self._lay(Board(catalogue, dungeon, rules.ground_rules(self.house_rules)))
        self.approach = None if room is None else approach_to(self.board, room, way_in)
        if self.approach:
            self.board.entrance = self.approach.start
        elif dungeon.entrance is None:
            raise Refusal("the dungeon has no entrance, so the party has nowhere to start.")
        if not self.board.entrance or not self.board.can_stand(self.board.entrance):
            raise Refusal("the entrance is not on open floor, so the party has nowhere to start.")
        kinds = [rules.kinds_of(hero) for hero in self.party if hero.entry.role == "hero"]
        post_monsters(self.board, kinds, self.approach.area.tiles if self.approach else None)
        self.spare_id = max([dungeon.next_id - 1, *self.board.monsters]) + 1
        """The first id for a figure that is added in play."""
        self.wanderers = [
            row for row in dungeon.wanderers.rows if rules.id in row.entries and room is None
        ]
        for row in self.wanderers:
            catalogue.entry_called("monster", row.entries[rules.id])
        self.quest = Quest(self.board, room)
        self.deeds: dict[str, Deed[F]] = {}
        for deed in (*rules.deeds, Examine(), *COMMON_DEEDS):
            self.deeds.setdefault(deed.verb, deed)
        self.original = self
        self.variants: dict[Hashable, Delve[F]] = {}
        """What parties have made of it, with fire and ladders."""

    def on(self, dungeon: Dungeon) -> Self:
        """The same delve where play has changed the ground. `dungeon` stays the one designed."""
        board = Board(self.catalogue, dungeon, self.board.ground_rules)
        # The log still names what has been destroyed.
        board.hoards, board.props = self.board.hoards, self.board.props
        board.entrance = self.board.entrance
        for monster in self.board.monsters.values():
            board.post(monster)
        other = copy.copy(self)
        other._lay(board)
        return other

    def _lay(self, board: Board) -> None:
        self.board = board
        self.views, self.patches, self.lighting = Views(board), Patches(board), Lighting(board)
        self.ripples = Ripples(board)
        self._recalled: dict[Hashable, Any] = {}

    def recall(self, work_out: Callable[[Self, *Given], T], *given: *Given) -> T:
        """What a function makes of this delve and these keys, worked out once for all games.

        It may read nothing else, and nobody may change what it gives.
        """
        try:
            answer: T = self._recalled[work_out, given]
        except KeyError:
            if len(self._recalled) >= _MOST_RECALLED:
                self._recalled.clear()
            answer = self._recalled[work_out, given] = work_out(self, *given)
        return answer

    @cached_property
    def turn_cap(self) -> int:
        """A game that is still going after this many turns has stalled."""
        return 1_000 + 2 * sum(level.floor_count() for level in self.dungeon.levels)

    def item_name(self, item: str) -> str:
        return self.items[item][0] if item in self.items else item

    def _known(self, name: str) -> str:
        if name not in self.rules.house_rules:
            known = ", ".join(self.rules.house_rules)
            advice = f"Choose from {known}." if known else "It has none."
            raise Refusal(f"{self.rules.name} has no house rule called “{name}”. {advice}")
        return name
