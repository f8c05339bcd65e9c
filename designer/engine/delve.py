"""Setting up: a dungeon, a party and house rules, checked and compiled once for many games."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self

from designer.engine.board.approach import Approach, approach_to
from designer.engine.board.board import Board
from designer.engine.board.compile import compile_board, post_monsters
from designer.engine.board.features import OPEN, Spawn
from designer.engine.board.goal import goals_of
from designer.engine.board.lazy import Lazy
from designer.engine.campaign.returning import go_back
from designer.engine.core.action import by_verb
from designer.engine.core.clock import EXPLORING
from designer.engine.core.figure import HEROES, F
from designer.engine.core.log import begin
from designer.engine.core.parts import Obstacles
from designer.engine.core.players import TACTICS, Players, players_for
from designer.engine.core.ruleset import Ruleset
from designer.engine.core.state import Setup, Table
from designer.engine.explore.actions import COMMON_ACTIONS
from designer.engine.explore.groups import form_up
from designer.engine.explore.obstacles import OBSTACLE_ACTIONS
from designer.engine.explore.scouting import SCOUTING_ACTIONS
from designer.engine.rules.awareness import bring_into_play
from designer.engine.rules.describing import describe
from designer.engine.rules.figures import admit
from designer.engine.rules.perception import look_about, reveal
from designer.geometry.arrival import WayIn
from designer.model.campaign import LeftDungeon
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.dice import Dice
from designer.rulebook.gentle import KNOCKED_OUT
from designer.rulebook.inn import party_of
from designer.rulebook.rulebook import Rulebook
from designer.text import listed

_WITH_NEWS = ("rescue", "escort", "bring", "event")
"""The kinds of goal whose winning or losing is logged, even where there is no other goal."""


class Delve(Setup[F]):
    def __init__(
        self,
        rules: Ruleset[F, Any],
        dungeon: Dungeon,
        party: Sequence[str] | Party = (),
        tactics: str = "standard",
        house_rules: Iterable[str] = (),
        room: int | None = None,
        way_in: WayIn | None = None,
        left: LeftDungeon | None = None,
    ) -> None:
        """The party may be kinds of hero, by name or id. Without one, the dungeon's own goes.

        With a room's id, only that room's encounter is played. `way_in` is for a dungeon that
        has been cut down to the room's surroundings. With `left`, a whole delve begins with the
        dungeon as the party left it.
        """
        self.rules, self.room, book = rules, room, rules.book
        self.left = left if room is None else None
        if tactics not in TACTICS:
            raise Refusal(f"there are no “{tactics}” tactics. Choose from {', '.join(TACTICS)}.")
        self.tactics = tactics
        switches = (_known_house_rule(book, name) for name in house_rules)
        self.house_rules = frozenset((*dungeon.house_rules, *switches))
        self.knocks_out = KNOCKED_OUT in self.house_rules
        self.chosen = isinstance(party, Party)
        own = party.entries if isinstance(party, Party) else ()
        catalogue = Catalogue(book, dungeon, own)
        self.settings = catalogue.settings
        if not isinstance(party, Party):
            party = party_of(catalogue, party or dungeon.party or book.usual_party)
        self.roster, self.party = party, party_spawns(catalogue, party)
        self.actions = by_verb(
            *SCOUTING_ACTIONS, *rules.actions, *OBSTACLE_ACTIONS, *COMMON_ACTIONS
        )
        self.watchful = type(rules.obstacles).notice is not Obstacles.notice
        self._compile(catalogue, dungeon, way_in)

    def moved_to(self, dungeon: Dungeon) -> Self:
        """The same delve in an edit of its dungeon. Figures keep their ids."""
        other = copy(self)
        vars(other).pop("turn_cap", None)
        catalogue = Catalogue(self.rules.book, dungeon, self.roster.entries)
        other._compile(catalogue, dungeon, before=self.board)
        other.spare_id = self.spare_id
        return other

    def _compile(
        self,
        catalogue: Catalogue,
        dungeon: Dungeon,
        way_in: WayIn | None = None,
        before: Board | None = None,
    ) -> None:
        self.catalogue, self.dungeon = catalogue, dungeon
        rules, book, room = self.rules, self.rules.book, self.room
        self.items = Lazy(lambda _: book.stat_models["item"]())
        self.items.update((e.id, catalogue.entry_stats(e)) for e in catalogue.library.of("item"))
        self.use_board(compile_board(catalogue, dungeon, rules.ground_rules(self.house_rules)))
        self.approach = None if room is None else approach_to(self.board, room, way_in)
        if self.approach:
            self.board.entrance = self.approach.start
        elif dungeon.entrance is None:
            raise Refusal("the dungeon has no entrance, so the party has nowhere to start.")
        if not self.board.entrance or not self.board.can_stand(self.board.entrance):
            raise Refusal("the entrance is not on open floor, so the party has nowhere to start.")
        kinds = [book.kinds_of(h.entry.id, h.stats) for h in self.party if h.entry.role == "hero"]
        post_monsters(
            self.board, kinds, self.approach.area.tiles if self.approach else None, before
        )
        self.spare_id = max([dungeon.next_id - 1, *self.board.monsters]) + 1
        self.wanderers = [
            row for row in dungeon.wanderers.rows if book.id in row.entries and room is None
        ]
        for row in self.wanderers:
            catalogue.entry_called("monster", row.entries[book.id])
        self.goals = goals_of(self.board, room)
        self.goal, self.goal_targets = self.goals[0], {goal.target for goal in self.goals}
        self.tracks_goals = len(self.goals) > 1 or self.goal.kind in _WITH_NEWS
        self.original, self.variants = self, {}


def _known_house_rule(book: Rulebook, name: str) -> str:
    if name not in book.house_rules:
        known = ", ".join(book.house_rules)
        advice = f"Choose from {known}." if known else "It has none."
        raise Refusal(f"{book.name} has no house rule called “{name}”. {advice}")
    return name


def party_spawns(catalogue: Catalogue, party: Party) -> list[Spawn]:
    """The dead stay at home."""
    name = f"“{party.name}”" if party.name else "the party"
    if party.rules != catalogue.rules.id:
        raise Refusal(f"{name} was made for another game, and this is {catalogue.rules.name}")
    living = [member for member in party.members if not member.dead]
    if not any(member.role == "hero" for member in living):
        raise Refusal(f"{name} has no living hero.")
    if catalogue.rules.lone and len(living) > 1:
        raise Refusal(
            f"{catalogue.rules.name} is played by one hero alone, and {name} has {len(living)}."
        )
    return [
        Spawn(
            -number,
            member.name,
            (),
            catalogue.entry_called(member.role, member.entry),
            catalogue.member_stats(member),
            member=member,
        )
        for number, member in enumerate(living, 1)
    ]


def lay_table(
    delve: Delve[F], seed: int | str, dice: Iterable[int] = (), players: Players | None = None
) -> Table[F]:
    """A table before the first round, with the party at the entrance.

    Its `players` follow from the seed, unless a saved game gives them.
    """
    keep_order = delve.chosen or len(delve.party) == 1
    table: Table[F] = Table(
        delve=delve,
        board=delve.board,
        settings=delve.settings,
        state=delve.rules.state_type(),
        door_states=bytearray(delve.board.first_states),
        players=players or players_for(delve.tactics, seed, keep_order),
        dice=Dice(f"{seed}/dice"),
        hidden_dice=Dice(f"{seed}/stock"),
        tactics_dice=Dice(f"{seed}/whims"),
    )
    table.dice.load(dice)
    begin(table, EXPLORING)
    room = delve.board.rooms.get(delve.room or 0)
    words = f"{table.the_party} comes to {room.title}" if room else "The delve begins"
    words = f"{table.the_party} comes back" if delve.left else words
    heroes = listed(f"{hero.name} the {hero.entry.name}" for hero in delve.party)
    table.say(words, note=heroes, tone="notable")
    for spawn in delve.party:
        hero = table.figures[spawn.id] = delve.rules.figure(table, spawn, HEROES)
        hero.follower = spawn.entry.role != "hero"
        table.waiting.append(hero)
    table.waiting.sort(key=lambda hero: hero.follower)
    table.party += (hero for hero in table.waiting if not hero.follower)
    if table.players.mixed:
        table.say(str(table.players), tone="quiet", private=True)
        delve.rules.treasure.outfit(table, Dice(f"{seed}/outfit"))
    delve.rules.timing.set_out(table)
    if delve.left:
        go_back(table, delve.left)
    for monster in delve.board.roamers:
        bring_into_play(table, monster)
    if room:
        describe(table, table.waiting[0], room.id)
    if delve.approach:
        _line_up(table, delve.approach)
    admit(table)
    if not delve.approach and len(delve.board.links[delve.board.entrance]) == 1:
        _file_in(table)
    return table


def _file_in(table: Table[F]) -> None:
    """In a dead end the last comers were put out in front. They get back in marching order."""
    tiles = [hero.tile for hero in table.heroes]
    form_up(table)
    for hero, tile in zip(table.heroes, reversed(tiles), strict=True):
        table.place(hero, tile)
    for hero in table.heroes:
        look_about(table, hero)


def _line_up(table: Table[F], approach: Approach) -> None:
    """Outside the room, as if the party had marched there and just got the door open."""
    table.heroes, table.waiting = table.waiting, []
    form_up(table)
    table.heroes, table.waiting = [], table.heroes
    for tile in approach.file[: len(table.waiting)]:
        table.place(table.waiting[0], tile)
        table.heroes.append(table.waiting.pop(0))
    if approach.door:
        reveal(table, approach.door)
        table.known.locks.pop(approach.door.id, None)
        table.disarmed.add(approach.door.id)
        table.door_states[approach.door.index] = OPEN
    for hero in table.heroes:
        look_about(table, hero)
