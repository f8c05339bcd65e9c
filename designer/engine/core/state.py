"""The state of a game: the `Setup`, which never changes, and the `Table`, which does."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVarTuple

from typing_extensions import TypeVar

from designer.engine.board.approach import Approach
from designer.engine.board.bitboards import Windows
from designer.engine.board.board import Board
from designer.engine.board.features import SHUT, Door, Spawn
from designer.engine.board.goal import Goal
from designer.engine.board.grid import Footprint, Tile, footprint
from designer.engine.board.lighting import DARK, Light, Lighting
from designer.engine.board.orientation import ORIENTATIONS, Orientation
from designer.engine.board.route_cache import RouteCache
from designer.engine.board.sight import View, Views
from designer.engine.core.clock import Clock
from designer.engine.core.figure import Card, F, Figure
from designer.engine.core.knowledge import Knowledge
from designer.engine.core.log import LogEntry, Said
from designer.engine.core.players import Players
from designer.engine.core.story import Story
from designer.engine.core.words import Part, Tone
from designer.model.base import Frozen
from designer.model.campaign import LeftDungeon
from designer.model.dungeon import Dungeon
from designer.model.numbers import Wanderer
from designer.model.party import Party
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.dice import Dice, Roll
from designer.rulebook.saved import saved

if TYPE_CHECKING:
    from designer.engine.core.action import Action
    from designer.engine.core.ruleset import Ruleset


Deed = Literal["hit", "heal", "help", "lock", "trap", "find", "scout"]

State = TypeVar("State", covariant=True, default=object)
Settings = TypeVar("Settings", bound=Frozen, covariant=True, default=Frozen)
Item = TypeVar("Item", bound=Frozen, covariant=True, default=Frozen)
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


@dataclass(slots=True, eq=False, kw_only=True)
class Table(Generic[F, State, Settings, Item]):
    """Everything that changes during one game.

    A game names its own types once, as in `Table[Fighter, Expedition, Settings, ItemStats]`.
    """

    delve: Setup[F]
    board: Board
    settings: Settings
    """The numbers that this dungeon is played by."""
    state: State
    """Whatever else the game must remember."""
    clock: Clock = field(default_factory=Clock)
    known: Knowledge = field(default_factory=Knowledge)
    story: Story = field(default_factory=Story)
    log: list[LogEntry] = field(default_factory=list)
    witnessed: list[tuple[int, frozenset[int]]] = field(default_factory=list)
    """The length of the log at each pause in play, with the ids of the figures then perceived.
    Only a `Record` keeps it."""
    turn_order: Sequence[F] = ()
    """Who goes when in this round of a fight, in a game with initiative. Empty between rounds."""
    going: F | None = None
    """Whose go it is in that order. It stays so while another figure is asked to defend."""

    dice: Dice = saved("dice")
    hidden_dice: Dice = saved("stock")
    """For what is rolled behind the Overfiend's screen, such as a monster's belongings."""
    tactics_dice: Dice = saved("whims")
    players: Players = saved("players", Players)
    tie_break: int = saved("whim", 0)
    """Drawn afresh each round. Tactics break ties by it, so asking their advice changes nothing."""
    attended: bool = saved("attended", False)
    """Somebody may be running the monsters by hand, so even an obvious choice is put to them."""

    # The figures.
    figures: dict[int, F] = field(default_factory=dict)
    """The party, its followers, and every monster that has come into play, fallen or not."""
    newcomers: dict[int, Spawn] = field(default_factory=dict)
    """What the figures that were added in play were made from."""
    party: list[F] = field(default_factory=list)
    """The heroes proper, wherever they are."""
    heroes: list[F] = field(default_factory=list)
    """Everybody of their side who is on the board, in marching order."""
    monsters: list[F] = field(default_factory=list)
    """Those that are in play and still stand. The rest wait at their posts."""
    bystanders: list[F] = field(default_factory=list)
    """Those at peace. No game's rules see them, and they are in nobody's way."""
    waiting: list[F] = field(default_factory=list)
    """Heroes for whom there is no room yet at the entrance."""
    escaped: list[F] = field(default_factory=list)
    occupant: dict[Tile, F] = field(default_factory=dict)
    carried: dict[int, int] = saved("carried", dict)
    """The bearer of each helpless friend, by id."""

    # The party.
    light: Light | None = saved("light", None)
    light_left_with: int = saved("light_left_with", 0)
    """The waiting hero who has the light, if the leader does not."""
    apart: set[int] = saved("apart", set)
    """The ids of those who wait where they are, while the rest of the party goes on."""
    sneaking: set[int] = saved("sneaking", set)
    """The scouts who are `hidden` only for as long as they are alone, and pass their rolls."""
    marching_order: list[int] = saved("marching_order", list)
    """The heroes' ids, if their order has been changed in play."""
    gold: int = saved("gold", 0)
    keys: list[str] = saved("keys", list)
    in_fight: bool = saved("trouble", False)
    retreating: bool = saved("retreating", False)
    driven_off: bool = saved("driven_off", False)
    """It last turned back because it was hurt or outmatched, and not for a lock or the dark."""
    feared: int = saved("feared", 0)
    """The monster that it dared not take on, if that was why."""
    gave_up: bool = saved("gave_up", False)
    deeds: dict[tuple[str, int], int] = saved("deeds", dict)
    """How often each hero has done each kind of thing that matters, by kind and id."""
    credited_to: dict[int, int] = saved("credited_to", dict)
    """Who or what felled each figure, or freed it."""

    # The dungeon.
    door_states: bytearray
    """The state of each door, by its `index`."""
    disarmed: set[int] = saved("disarmed", set)
    looted: set[int] = saved("looted", set)
    triggered: list[tuple[int, int]] = saved("cued", list)
    """Events that are about to happen, each with the hero who set it off."""
    sprung: list[tuple[int, int]] = saved("sprung", list)
    """Traps that were set off on the march and have yet to do their harm, each with its hero."""
    burnt: tuple[int, ...] = saved("burnt", ())
    bridged: Footprint = saved("bridged", ())

    # The Overfiend's rulings.
    moved: tuple[tuple[int, Tile], ...] = saved("moved", ())
    """Where each prop that was moved now stands, by id."""
    concealed: tuple[int, ...] = saved("concealed", ())
    """The things that were made secret."""
    revisions: tuple[str, ...] = saved("revisions", ())
    """The changes to the design that were taken in, each a `Revision` as JSON."""
    free_rolls: int = saved("free_rolls", 0)

    def copy(self) -> Self:
        """An independent table on the same board. Take it between rounds to play on from it."""
        known = self.known
        shared: dict[int, object] = {id(p): p for p in (self.delve, self.board, self.settings)}
        shallow = self.log, self.witnessed, known.seen, known.sightings, known.masks
        plain = known.noticed, known.entered, known.visited, known.tries, self.deeds
        shared |= {id(part): part.copy() for part in shallow + plain}
        return copy.deepcopy(self, shared)

    def spawn(self, figure_id: int) -> Spawn:
        """What a figure was made from."""
        if figure_id in self.newcomers:
            return self.newcomers[figure_id]
        return self.delve.party[-1 - figure_id] if figure_id < 0 else self.board.monsters[figure_id]

    def card(self, figure: F) -> Card:
        """The game's card for a figure, with any conditions in the Overfiend's own words."""
        card = self.delve.rules.card(self, figure)
        marks = () if figure.fallen else figure.marks
        return replace(card, conditions=card.conditions + marks) if marks else card

    def in_reserve(self, spawn: Spawn) -> bool:
        """Whether a monster still waits for an event to bring it in."""
        return spawn.stance == "reserve" and spawn.id not in self.figures

    def item(self, item: str) -> Item:
        """An item's stats. One that the library lacks has the defaults."""
        return self.delve.items[item]  # type: ignore[return-value]

    def item_name(self, item: str) -> str:
        return self.delve.catalogue.item_name(item)

    @property
    def the_party(self) -> str:
        """To begin a sentence with. In a game for one, it is the hero's name."""
        return self.delve.party[0].name if self.delve.rules.book.lone else "The party"

    def say(
        self,
        *words: Part,
        note: str | Callable[[], str] = "",
        tone: Tone = "plain",
        private: bool | None = None,
    ) -> None:
        """Log a line, as in `say(hero, "picks up", friend)`.

        It is private to the Overfiend if it begins with an unseen monster, unless told otherwise.
        A note that is slow to word may be a function.
        """
        if private is None:
            private = isinstance(words[0], Figure) and words[0].unseen
        self.log.append(Said(words, note, tone, private))

    def rolled(
        self,
        *words: Part,
        roll: Roll,
        against: Roll | int | None = None,
        verdict: str = "",
        failed: bool = False,
        note: str = "",
        tone: Tone = "plain",
        private: bool | None = None,
    ) -> None:
        """Log a roll: `say`, with the dice, what they had to beat, and how it came out."""
        if private is None:
            private = isinstance(words[0], Figure) and words[0].unseen
        self.log.append(Said(words, note, tone, private, roll, against, verdict, failed))

    def credit(self, figure: Figure, deed: Deed) -> None:
        """Note a hero's moment: a blow or spell that lands, a cure, an obstacle overcome."""
        if figure.id < 0:
            self.deeds[deed, figure.id] = self.deeds.get((deed, figure.id), 0) + 1

    @property
    def orientation(self) -> Orientation:
        return ORIENTATIONS[self.players.orientation]

    def first(self, tiles: Iterable[Tile]) -> Tile:
        """The one that wins a tie. `min` would always favour the north-west."""
        return min(tiles, key=ORIENTATIONS[self.players.orientation].rank)

    def in_order(self, tiles: Iterable[Tile]) -> list[Tile]:
        """In the order in which they win ties."""
        return sorted(tiles, key=ORIENTATIONS[self.players.orientation].rank)

    def links(self, tile: Tile) -> Footprint:
        """`board.links`, in the order in which they win ties."""
        return self.board.links_by_way[self.players.orientation][tile]

    @property
    def present(self) -> list[F]:
        """The `heroes` who go with the leader, which is all of them unless the party is split."""
        return [h for h in self.heroes if h.id not in self.apart] if self.apart else self.heroes

    def group_of(self, hero: Figure) -> list[F]:
        """The `present`, or else the heroes who wait, if this one does."""
        return [h for h in self.heroes if (h.id in self.apart) == (hero.id in self.apart)]

    @property
    def light_bearer(self) -> F | None:
        if self.light_left_with:
            return self.figures[self.light_left_with]
        return self.heroes[0] if self.heroes else None

    def friends(self, figure: Figure) -> list[F]:
        """Its whole side, itself included."""
        return self.monsters if figure.is_monster else self.heroes

    def foes(self, figure: Figure) -> list[F]:
        return self.heroes if figure.is_monster else self.monsters

    def foes_beside(self, figure: Figure) -> list[F]:
        board, found = self.board, []
        ring = board.plain_rings.get(figure.tiles) or board.ring(figure.tiles, self.door_states)
        for foe in self.heroes if figure.is_monster else self.monsters:
            if not ring.isdisjoint(foe.tiles):
                found.append(foe)
        return found

    def friends_beside(self, figure: Figure) -> list[F]:
        ring, found = self.board.ring(figure.tiles, self.door_states), []
        for friend in self.monsters if figure.is_monster else self.heroes:
            if not ring.isdisjoint(friend.tiles):
                found.append(friend)
        return found

    def view(self, tile: Tile) -> View:
        """Everything in a straight line from a tile, lit or not."""
        return self.delve.views.seen_from(tile, self.door_states)

    def sight(self, hero: Figure) -> View:
        """What a hero can make out."""
        view = self.delve.views.seen_from(hero.tile, self.door_states)
        return self.sight_from(hero, hero.tile, view)

    def sight_from(self, hero: Figure, tile: Tile, view: View) -> View:
        """What a hero can make out of the view from a tile where it stands, or is passing."""
        lighting, glow = self.delve.lighting, DARK
        if lighting.throughout:
            return view
        if self.light:
            # It is `light_bearer`, written out for speed.
            bearer = self.heroes[0] if self.heroes else hero
            if self.light_left_with:
                bearer = self.figures[self.light_left_with]
            at = tile if bearer is hero else bearer.tile
            lit = view if at == tile else self.delve.views.seen_from(at, self.door_states)
            glow = lighting.glows[at, lit, self.light]
        return lighting.sights[tile, view, hero.dark_sight, glow]

    def glow(self) -> View:
        """The tiles that the party's own light falls on."""
        if not (self.light and (bearer := self.light_bearer)):
            return DARK
        tile = bearer.tile
        return self.delve.lighting.glows[tile, self.view(tile), self.light]

    def as_last_seen(self, door: Door) -> int:
        """Its state, as far as the party knows."""
        if door.id in self.known.unwitnessed:
            return self.known.doors_were.get(door.id, SHUT)
        return self.door_states[door.index]

    def knows_of_trap(self, tile: Tile) -> bool:
        """Whether the party knows of a live one in the floor there."""
        return tile in self.board.trap_at and self.board.trap_at[tile].id in self.known.traps

    def place(self, figure: F, tile: Tile) -> None:
        occupant = self.occupant
        for old in figure.tiles:
            if occupant.get(old) is figure:
                del occupant[old]
        figure.tile = tile
        if figure.peace:
            figure.tiles = footprint(tile, figure.size)
        elif figure.size == (1, 1):
            figure.tiles, occupant[tile] = (tile,), figure
        else:
            figure.tiles = footprint(tile, figure.size)
            occupant.update(dict.fromkeys(figure.tiles, figure))

    def remove(self, figure: F) -> None:
        """Take a figure off the board, because it has fallen or left."""
        for tile in figure.tiles:
            if self.occupant.get(tile) is figure:
                del self.occupant[tile]
        figure.tiles, figure.in_sight = (), False
        if figure.peace:
            self.bystanders.remove(figure)
        elif figure.id not in self.carried:
            self.friends(figure).remove(figure)


T = TypeVar("T", bound=Table[Any], default=Table[F])
"""One game's table."""
T_co = TypeVar("T_co", bound=Table[Any], covariant=True, default=Table[F])
