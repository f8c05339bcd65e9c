"""What a game says on its cards, its hero sheets and its page of rules.

`Handouts` only describes. The print kit sets them all alike, so it never asks which game it is.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, cast

from typing_extensions import TypeVar

from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.model.markup import literal
from designer.model.party import Member
from designer.text import counted, sentence

if TYPE_CHECKING:
    from designer.rulebook.catalogue import Catalogue
    from designer.rulebook.rulebook import Stat

Settings = TypeVar("Settings", bound=Frozen, default=Any)
Hero = TypeVar("Hero", bound=Frozen, default=Any)
Item = TypeVar("Item", bound=Frozen, default=Any)

OURS = "†"
"""Follows a number or a ruling that is a house default, and not the author's."""


class PlayingCard(NamedTuple):
    sort: str
    """Such as "Wizard spell"."""
    name: str
    text: str
    use: str = ""
    """What is rolled or gained, in bold at the foot."""
    aside: str = ""
    ours: bool = False
    picture: str = ""
    """The name of a drawing, where its own name does not call up the right one."""
    stars: int = 0
    """A spell's level."""


class Score(NamedTuple):
    name: str
    value: object
    """Empty on a blank sheet."""
    hint: str = ""


class Track(NamedTuple):
    """Boxes or hearts to cross off."""

    name: str
    hint: str
    boxes: int
    labels: Sequence[str] = ()
    """One under each box, where they differ."""
    ticked: Sequence[int] = ()
    hearts: bool = False


class Section(NamedTuple):
    title: str
    lines: Sequence[tuple[str, str]] = ()
    """Each is a name, and what there is to say of it. Either may be empty."""
    gear: bool = False
    """On a hero's sheet, each line that has a name is a slot with a picture."""
    spare_slots: bool = False


class Sheet(NamedTuple):
    kind: str
    """Such as "Elf Fighter"."""
    scores: Sequence[Score]
    tracks: Sequence[Track]
    sections: Sequence[Section]


class Handouts(Generic[Settings, Hero, Item]):
    """A game that overrides nothing gets a plain sheet and its reminders, and few cards."""

    plain_names: ClassVar[Mapping[str, str]] = {}
    """What cards call the stats whose own names are shorthand."""

    def __init__(self, catalogue: Catalogue, house_rules: Iterable[str] = ()) -> None:
        self.catalogue, self.house_rules = catalogue, frozenset(house_rules)

    @property
    def settings(self) -> Settings:
        return cast("Settings", self.catalogue.settings)

    def deck(self) -> list[PlayingCard]:
        """The spell cards that are printed for any dungeon."""
        return []

    def spell_cards(self, stats: Frozen) -> list[PlayingCard]:
        """Those of a hero, a monster or an item."""
        return []

    def item_card(self, entry: Entry) -> PlayingCard | None:
        """None for everyday gear."""
        return self.card_for(entry, "", (), self.figures(self.item(entry)))

    def powers(self, stats: Frozen) -> list[tuple[str, str]]:
        """For a monster's card: each name, if any, with a sentence that a child can read."""
        traits = self.catalogue.rules.summary(stats).traits
        return [(name, sentence(meaning)) for name, meaning in traits]

    def plain_stats(self, stats: Frozen) -> list[Stat]:
        numbers = self.catalogue.rules.summary(stats).stats
        return [stat._replace(name=self.plain_names.get(stat.name, stat.name)) for stat in numbers]

    def gear_words(self, entry: Entry) -> str:
        """What a hero's sheet says of an item."""
        return entry.about

    def findable(self) -> list[str]:
        """The ids of the items that the treasure tables can give."""
        return []

    def sheet(self, member: Member | None) -> Sheet:
        """With no member, a blank one."""
        rules = self.catalogue.rules
        usual = Member(name="Nobody", entry=rules.usual_party[0])
        summary = rules.summary(self.catalogue.member_stats(member or usual))
        return Sheet(
            self.kind(member),
            [Score(stat.name, stat.value if member else "") for stat in summary.stats],
            [Track(rules.harm_name, "", summary.boxes, hearts=True)] if summary.boxes else [],
            [
                Section("Abilities", summary.traits if member else ()),
                pack_section("Belongings", self.belongings(member)),
            ],
        )

    def reference(self) -> list[Section]:
        """The rules as they are played here, with this dungeon's numbers."""
        lines = self.reminders()
        return [Section("In brief", lines)] if lines else []

    def reminders(self) -> list[tuple[str, str]]:
        """The rulebook's, with this dungeon's numbers and house rules."""
        rules, numbers = self.catalogue.rules, dict(self.settings)
        changed = (new for on, new in rules.house_reminders.items() if on in self.house_rules)
        texts = dict((*rules.reminders, *changed))
        return [(name, text.format_map(numbers)) for name, text in texts.items()]

    # For the games to use.

    def unless(self, switch: str, words: str, instead: str = "") -> str:
        """So that a page never gives a rule that one of the house rules has undone."""
        return instead if switch in self.house_rules else words

    def card_for(
        self, entry: Entry, sort: str, does: Iterable[str], use: str = "", aside: str = ""
    ) -> PlayingCard | None:
        """With no `sort` it is everyday gear, which has a card only if it is the user's own.

        `does` is worded from its stats. The user's own words follow, but not those that a clone
        came with, which its stats may have made untrue.
        """
        library = self.catalogue.rules.library
        if not sort and library.get("item", entry.id):
            return None
        text, about = literal(" ".join(filter(None, does))), entry.about.strip()
        stock = any(each.id == entry.id or each.about == about for each in library.of("item"))
        text = "\n".join(filter(None, (text, "" if stock and text else about)))
        return PlayingCard(sort or "Item", entry.name, text, use, aside, entry.ours)

    def kind(self, member: Member | None) -> str:
        return self.catalogue.entry_called(member.role, member.entry).name if member else ""

    def hero(self, member: Member | None) -> Hero:
        """A member's stats, or the defaults for a blank sheet."""
        blank = self.catalogue.rules.stat_models["hero"]
        return cast("Hero", self.catalogue.member_stats(member) if member else blank())

    def item(self, entry: Entry) -> Item:
        return cast("Item", self.catalogue.entry_stats(entry))

    def items(self, ids: Iterable[str]) -> Iterator[tuple[Entry, Item]]:
        return ((entry, cast("Item", stats)) for entry, stats in self.catalogue.items(ids, Frozen))

    def belongings(self, member: Member | None, more: Iterable[str] = ()) -> list[tuple[str, str]]:
        held = Counter((*more, *member.items) if member else ())
        return [
            (entry.name + f" ×{held[entry.id]}" * (held[entry.id] > 1), self.gear_words(entry))
            for entry, _ in self.items(held)
        ]

    def figures(self, stats: Frozen) -> str:
        """Such as "Attack +1, Move +3"."""
        return ", ".join(f"{s.name} {s.value}" for s in self.plain_stats(stats))


def pack_section(title: str, things: Sequence[tuple[str, str]]) -> Section:
    """What a hero carries, with empty slots for what will be found."""
    return Section(title, things, gear=True, spare_slots=True)


def adds(bonuses: Mapping[str, int]) -> Iterator[str]:
    """A sentence for each that is not 0, as in “Add 2 to your Defence.”"""
    for name, bonus in bonuses.items():
        if bonus:
            yield f"Add {bonus} to your {name}." if bonus > 0 else f"Take {-bonus} off your {name}."


def fills(slots: int) -> str:
    return f"Fills {counted(slots, 'slot')} in your pack" if slots else ""


def blanked(scores: Iterable[Score]) -> list[Score]:
    return [score._replace(value="") for score in scores]
