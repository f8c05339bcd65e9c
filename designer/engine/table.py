"""Everything that changes during a game, as plain data."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar

from designer.engine.dice import Dice
from designer.engine.features import (
    OPEN,
    SHUT,
    Chamber,
    Gate,
    Hoard,
    Lock,
    Recruit,
    Snare,
    Stairway,
)
from designer.engine.tiles import NOWHERE, Footprint, Tile, footprint
from designer.model.saved import saved

if TYPE_CHECKING:
    from designer.engine.board import Board
    from designer.engine.delve import Delve
    from designer.engine.lines import Event
    from designer.engine.views import View

HEROES, MONSTERS = 0, 1
EXPLORING = -1
"""The phase while the party is out of trouble."""


@dataclass(slots=True, eq=False)
class Figure:
    """Who and where. Each game adds its own stats and its own idea of harm."""

    id: int = saved("id")
    name: str = saved("name")
    side: int = saved("side")
    size: tuple[int, int] = saved("size", (1, 1))
    tile: Tile = saved("tile", NOWHERE)
    tiles: Footprint = saved("tiles", ())
    """Empty while it is off the board. `tile` then stays where it last stood."""
    fallen: bool = saved("fallen", False)
    in_sight: bool = saved("in_sight", False)
    """Whether the heroes can see this monster."""
    last_seen: Tile = saved("last_seen", NOWHERE)
    """Where the heroes think that this monster is."""
    quarry: Tile = saved("quarry", NOWHERE)
    """Where this monster last saw a hero."""
    baffled: bool = saved("baffled", False)
    """It has found that it cannot get at the party, and is no trouble until it can."""
    met: bool = saved("met", False)
    """Whether the heroes have ever seen this monster."""
    hidden: bool = saved("hidden", False)
    keen: bool = saved("keen", False)
    """It sees the hidden, and points them out to its friends."""
    dark_sight: int = saved("dark_sight", 1)
    """How far a hero sees where there is no light. Monsters need none."""
    asleep: bool = saved("asleep", False)
    dormant: bool = saved("dormant", False)
    """It is still in the sleep or the ambush that it was placed in."""
    aloof: bool = saved("aloof", False)
    """A monster that starts no trouble by seeing a hero. Its game says when it fights."""
    helpless: bool = saved("helpless", False)
    """Still in the game, but it cannot act or walk. A friend may carry it."""
    aloft: bool = saved("aloft", False)
    """Off the floor, so that it sets off no trap there."""
    forewarned: bool = saved("forewarned", False)
    """The next ambush will not surprise this hero."""
    follower: bool = saved("follower", False)
    """On the heroes' side, but no hero: it never leads, and the party can do without it."""
    summoned: bool = saved("summoned", False)
    dismissed: bool = saved("dismissed", False)
    """The Overfiend took it off the board. It counts as fallen, but not as slain."""

    @property
    def down(self) -> bool:
        return self.fallen or self.helpless

    @property
    def unseen(self) -> bool:
        """Whether what it does now is for the Overfiend's eyes only."""
        return bool(self.side) and not self.in_sight


F = TypeVar("F", bound=Figure)


class Light(NamedTuple):
    radius: int
    fills: int = 0
    """It lights the whole of a region that has no more squares than this."""


@dataclass(slots=True, eq=False, kw_only=True)
class Facts:
    """The part of a table that is saved just as it stands. A new field needs a default."""

    dice: Dice = saved("dice")
    stock: Dice = saved("stock")
    """For what is rolled behind the Overfiend's screen, such as a monster's belongings."""
    whims: Dice = saved("whims")
    whim: int = saved("whim", 0)
    """Drawn afresh each round. Tactics break ties by it, so asking their advice changes nothing."""

    attended: bool = saved("attended", False)
    """Somebody may be running the monsters by hand, so even an obvious choice is put to them."""

    turn: int = saved("turn", 1)
    phase: int = saved("phase", EXPLORING - 1)
    paces: int = saved("paces", 0)
    """Squares marched that have not yet added up to a turn."""
    clock: int = saved("clock", 1)
    """The turn up to which torches have burnt and monsters have wandered."""
    seconds: int = saved("seconds", 0)
    """Since the party set out."""
    days: int = saved("days", 0)
    """The dawns that the rules have been told of."""
    quiet: int = saved("quiet", 0)
    """Turns out of trouble since the last roll for wandering monsters."""
    trouble: bool = saved("trouble", False)
    stirred: int = saved("stirred", 0)
    """The last turn in which trouble began, a blow was struck, or a monster or door moved."""
    progressed: int = saved("progressed", 0)
    """The last turn in which trouble began or a monster was harmed."""
    ambushed: int = saved("ambushed", 0)
    """The last turn that began with the party taken by surprise. -1 if the next one will."""

    light: Light | None = saved("light", None)
    gold: int = saved("gold", 0)
    keys: list[str] = saved("keys", list)
    disarmed: set[int] = saved("disarmed", set)
    looted: set[int] = saved("looted", set)
    carried: dict[int, int] = saved("carried", dict)
    """The bearer of each helpless friend, by id."""
    fired: set[int] = saved("fired", set)
    cued: list[tuple[int, int]] = saved("cued", list)
    """Triggers that are about to happen, each with the hero who set it off."""
    burnt: tuple[int, ...] = saved("burnt", ())
    bridged: Footprint = saved("bridged", ())

    # What the party knows and remembers. Its tactics read nothing else about the dungeon.
    seen: set[Tile] = saved("seen", set)
    noticed: set[int] = saved("noticed", set)
    unwitnessed: dict[int, Footprint] = saved("unwitnessed", dict)
    """Doors that it last saw shut, and that a monster has since opened, with their two sides."""
    hoards: dict[int, Hoard] = saved("hoards", dict)
    """Those with something in them."""
    entered: dict[int, int] = saved("entered", dict)
    """The turn in which each room was first entered."""
    visited: dict[Tile, int] = saved("visited", dict)
    """How often each area that the party has been in was searched, by its first tile."""
    tries: dict[tuple[str, int], int] = saved("tries", dict)
    """How often each deed was set about, by verb and target."""
    retreating: bool = saved("retreating", False)
    driven_off: bool = saved("driven_off", False)
    """It last turned back because it was hurt or outmatched, and not for a lock or the dark."""
    feared: int = saved("feared", 0)
    """The monster that it dared not take on, if that was why."""
    gave_up: bool = saved("gave_up", False)


@dataclass(slots=True, eq=False)
class Table(Facts, Generic[F]):
    delve: Delve[F]
    board: Board
    gates: bytearray
    """The state of each of the board's gates."""
    state: Any = None
    """Whatever else its game must remember: an instance of `Ruleset.state_type`."""
    log: list[Event] = field(default_factory=list)

    figures: dict[int, F] = field(default_factory=dict)
    """The party, its followers, and every monster that has come into play, fallen or not."""
    newcomers: dict[int, Recruit] = field(default_factory=dict)
    """What the figures that were added in play were made from."""
    party: list[F] = field(default_factory=list)
    """The heroes proper, wherever they are."""
    heroes: list[F] = field(default_factory=list)
    """Everybody of their side who is on the board, in marching order."""
    monsters: list[F] = field(default_factory=list)
    """Those that are in play and still stand. The rest wait at their posts."""
    waiting: list[F] = field(default_factory=list)
    """Heroes for whom there is no room yet at the entrance."""
    escaped: list[F] = field(default_factory=list)
    occupant: dict[Tile, F] = field(default_factory=dict)

    # More of what the party knows.
    sightings: list[View] = field(default_factory=list)
    """The views that added up to `seen`."""
    charted: int = 0
    """Tiles of `seen`, as the bits that the board's views give them. It only saves a look."""
    locks: dict[int, Lock] = field(default_factory=dict)
    """Those still locked."""
    traps: dict[int, Snare] = field(default_factory=dict)
    """Those still live."""
    stairways: dict[int, Stairway] = field(default_factory=dict)
    glimpsed: dict[int, Chamber] = field(default_factory=dict)
    """Rooms seen but not entered."""
    witnessed: list[tuple[int, frozenset[int]]] = field(default_factory=list)
    """The length of the log at each pause in play, with the ids of the figures then perceived.
    Only a `Record` keeps it."""

    def copy(self) -> Self:
        """An independent table on the same board. Take it between rounds to play on from it."""
        shared: dict[int, object] = {id(part): part for part in (self.delve, self.board)}
        growing = self.log, self.seen, self.sightings, self.witnessed
        shared |= {id(part): part.copy() for part in growing}
        return copy.deepcopy(self, shared)

    def recruit(self, figure_id: int) -> Recruit:
        if figure_id in self.newcomers:
            return self.newcomers[figure_id]
        return self.delve.party[-1 - figure_id] if figure_id < 0 else self.board.monsters[figure_id]

    @property
    def the_party(self) -> str:
        """To begin a sentence with. In a game for one, it is the hero's name."""
        return self.party[0].name if self.delve.rules.lone and self.party else "The party"

    def tell(self, event: Event) -> None:
        self.log.append(event)

    def friends(self, figure: Figure) -> list[F]:
        """Its whole side, itself included."""
        return self.monsters if figure.side else self.heroes

    def foes(self, figure: Figure) -> list[F]:
        return self.heroes if figure.side else self.monsters

    def foes_beside(self, figure: Figure) -> list[F]:
        board, found = self.board, []
        ring = board.plain_rings.get(figure.tiles) or board.ring(figure.tiles, self.gates)
        for foe in self.heroes if figure.side else self.monsters:
            if not ring.isdisjoint(foe.tiles):
                found.append(foe)
        return found

    def friends_beside(self, figure: Figure) -> list[F]:
        ring, found = self.board.ring(figure.tiles, self.gates), []
        for friend in self.monsters if figure.side else self.heroes:
            if not ring.isdisjoint(friend.tiles):
                found.append(friend)
        return found

    def view(self, tile: Tile) -> View:
        """Everything in a straight line from a tile, lit or not."""
        return self.delve.views.seen_from(tile, self.gates)

    def sight(self, hero: Figure) -> View:
        """What a hero can make out."""
        view = self.delve.views.seen_from(hero.tile, self.gates)
        return self.delve.lighting.sight(self, hero, hero.tile, view)

    def as_last_seen(self, gate: Gate) -> int:
        """Its state, as far as the party knows."""
        state = self.gates[gate.index]
        return SHUT if state == OPEN and gate.id in self.unwitnessed else state

    def knows_of_trap(self, tile: Tile) -> bool:
        """Whether the party knows of a live one in the floor there."""
        return tile in self.board.trap_at and self.board.trap_at[tile].id in self.traps

    def place(self, figure: F, tile: Tile) -> None:
        occupant = self.occupant
        for old in figure.tiles:
            if occupant.get(old) is figure:
                del occupant[old]
        figure.tile = tile
        if figure.size == (1, 1):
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
        if figure.id not in self.carried:
            self.friends(figure).remove(figure)


AnyTable = Table[Any]
