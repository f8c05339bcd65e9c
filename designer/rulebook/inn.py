"""Where a party is made, fitted out and welcomed home, for any game.

An `Inn` only describes what can be had. One dialog shows them all, so a game gets its character
creation and advancement by overriding `newcomer`, `counters`, `faults` and `rested`.
"""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from typing_extensions import TypeVar

from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.model.errors import Refusal
from designer.model.limits import MAX_PARTY
from designer.model.party import Member, Party
from designer.rulebook.dice import Dice
from designer.rulebook.names import hero_names
from designer.text import listed, tallied

if TYPE_CHECKING:
    from designer.rulebook.catalogue import Catalogue

Played = TypeVar("Played", default=Any)


@dataclass(frozen=True)
class Offer:
    """One thing to be had. It is worked out for the party as it stands."""

    name: str
    about: str
    result: Callable[[Dice], Party]
    """The party once it is taken. The dice are for whatever is rolled, such as a new level."""
    price: str = ""
    why_not: str = ""
    icon: str = ""
    held: int = 0
    """How many the member has already."""
    entry: Entry | None = None
    """The kind of figure or item, if it is one."""
    news: Callable[[Party], str] | None = None
    """What came of it, given the party afterwards: what the dice said, for instance."""
    picture: str = ""
    """The name of a spell or an item, whose drawing is shown in place of an icon."""

    def take(self, dice: Dice) -> Party:
        if self.why_not:
            raise Refusal(self.why_not)
        return self.result(dice)


@dataclass(frozen=True)
class Counter:
    """Offers of one sort, such as spells, training or supplies."""

    title: str
    note: str
    offers: Sequence[Offer]


@dataclass(frozen=True)
class Homecoming:
    party: Party
    news: tuple[str, ...]
    """What has changed, a sentence each."""


@dataclass(frozen=True)
class FigureResult(Generic[Played]):
    """How one member of the party ended a delve."""

    figure: Played
    """The game's own figure, for whatever else its inn must know."""
    items: tuple[str, ...]
    fallen: bool
    dismissed: bool
    knocked_out: bool = False
    """At any time in the delve. Such a member has not `fallen`."""


@dataclass(frozen=True)
class DelveResult(Generic[Played]):
    """All that the inn needs to know of a delve that has ended."""

    party: Party
    """As it set out."""
    members: Sequence[FigureResult[Played] | None]
    """In the party's order. `None` for one who did not go."""
    survivors: Sequence[Played]
    """The heroes who have not fallen, with any who were added in play."""
    spare_items: Sequence[str]
    """What those added heroes found."""
    slain: Sequence[Frozen]
    """The stats of each monster that was killed."""
    gold: int
    goal_met: bool
    one_room: bool


class Inn(Generic[Played]):
    """Members are known by their place in the marching order."""

    name = "The inn"
    rolls = False
    """Whether `newcomer` uses its dice, so that a hero can be rolled again."""

    def __init__(
        self, catalogue: Catalogue, house_rules: Iterable[str] = (), *, free: bool = False
    ) -> None:
        """With `free`, everything is on the house."""
        self.catalogue, self.house_rules, self.free = catalogue, frozenset(house_rules), free

    @property
    def settings(self) -> Frozen:
        """A game declares which type this is, and which type `stats` gives."""
        return self.catalogue.settings

    # Who they are.

    def entry(self, member: Member) -> Entry:
        return self.catalogue.entry_called(member.role, member.entry)

    def stats(self, member: Member, /) -> Frozen:
        return self.catalogue.member_stats(member)

    def with_stats(self, member: Member, /, **changes: object) -> Member:
        """Only what differs from the library is kept, so the rest goes on following it."""
        usual = self.catalogue.entry_stats(self.entry(member)).model_dump(mode="json")
        wanted = self.stats(member).but(**changes).model_dump(mode="json")
        return member.but(overrides={k: v for k, v in wanted.items() if v != usual[k]})

    def amended(self, party: Party, index: int, stat: str, value: object) -> Party:
        """After one stat is set by hand. A game may pass on what the whole group shares."""
        return with_member(party, index, self.with_stats(party.members[index], **{stat: value}))

    def faults(self, party: Party, index: int) -> list[str]:
        """How a member departs from the rules. It is only advice: the Overfiend has the say."""
        return []

    def party_faults(self, party: Party) -> list[str]:
        rules, size = self.catalogue.rules, len(living_heroes(party))
        sizes = rules.party_sizes
        meant = f"{sizes[0]} to {sizes[-1]} heroes" if len(sizes) > 1 else f"a party of {sizes[0]}"
        names = [member.name.strip().casefold() for member in party.members]
        twice = {m.name for m in party.members if names.count(m.name.strip().casefold()) > 1}
        faults = [f"More than one of them is called {name}." for name in sorted(twice)]
        return faults if size in sizes else [f"{rules.name} is meant for {meant}.", *faults]

    # Joining.

    def newcomer(self, party: Party, member: Member, dice: Dice) -> Member:
        """A hero who is just the library's entry, made ready for a first delve."""
        return member

    def rerolled(self, party: Party, index: int, dice: Dice) -> Party:
        old = party.members[index]
        plain = Member(name=old.name, role=old.role, entry=old.entry)
        plain = plain.but(player=old.player, figure=old.figure, picture=old.picture)
        return with_member(party, index, self.newcomer(party, plain, dice))

    def news_of_roll(self, member: Member) -> str:
        """Anything surprising that the dice have just done to a newcomer."""
        return ""

    def joined(self, party: Party, entry: Entry, dice: Dice) -> Party:
        """With one more at the back, under a name that nobody else has."""
        taken = {member.name for member in party.members}
        names = hero_names([entry.name] * (len(taken) + 1))
        name = next(name for name in names if name not in taken)
        member = Member.model_validate({"name": name, "role": entry.role, "entry": entry.id})
        if entry.role == "hero":
            member = self.newcomer(party, member, dice)
        return party.but(members=(*party.members, member))

    def recruits(self, party: Party) -> list[Counter]:
        """Who might join."""
        library = self.catalogue.library
        heroes = [
            Offer(e.name, e.about, partial(self.joined, party, e), entry=e)
            for e in library.of("hero")
        ]
        hirelings = [self._hiring(party, entry) for entry in library.of("henchman")]
        return [
            Counter("Heroes", "One for each player.", heroes),
            Counter("Henchmen", "Paid from the purse first, and then by the heroes.", hirelings),
        ]

    def _hiring(self, party: Party, entry: Entry) -> Offer:
        cost = self.cost(entry) or 0
        funds = party.purse + sum(party.members[index].gold for index in living_heroes(party))
        short = 0 if self.free else cost - funds
        return Offer(
            entry.name,
            entry.about,
            lambda dice: self.joined(self.paid(party, living_heroes(party), cost), entry, dice),
            _price(cost),
            f"The party is {short:,} gold short." if short > 0 else "",
            held=sum((m.role, m.entry) == (entry.role, entry.id) for m in party.members),
            entry=entry,
        )

    # Spending.

    def cost(self, entry: Entry) -> int | None:
        """Of an item or a henchman. Whatever has none is not for sale."""
        return getattr(self.catalogue.entry_stats(entry), "cost", None)

    def counters(self, party: Party, index: int) -> list[Counter]:
        """What one living member can get here."""
        return [self.supplies(party, index), self.hand_overs(party, index)]

    def supplies(self, party: Party, index: int) -> Counter:
        member, offers = party.members[index], []
        for entry in self.catalogue.library.of("item"):
            if (cost := self.cost(entry)) is not None:
                laden = partial(with_item, item=entry.id)
                held = member.items.count(entry.id)
                offers.append(self.sale(party, index, entry, entry.about, cost, laden, held=held))
        return Counter("Supplies", "", offers)

    def hand_overs(self, party: Party, index: int) -> Counter:
        """What the others have, the dead included."""

        def handed(giver: int, item: str, _: Dice) -> Party:
            left = list(party.members[giver].items)
            left.remove(item)
            after = with_member(party, giver, party.members[giver].but(items=left))
            return with_member(after, index, with_item(party.members[index], item))

        offers = [
            Offer(e.name, e.about, partial(handed, giver, e.id), f"from {other.name}", entry=e)
            for giver, other in enumerate(party.members)
            for item in dict.fromkeys(other.items if giver != index else ())
            if (e := self.catalogue.library.get("item", item))
        ]
        return Counter(
            "From friends", f"Click one to hand it to {party.members[index].name}.", offers
        )

    def sale(
        self,
        party: Party,
        index: int,
        what: Entry | str,
        about: str,
        cost: int,
        change: Callable[[Member], Member],
        *,
        held: int = 0,
        icon: str = "",
    ) -> Offer:
        """Something that a member pays for: with their own gold first, and then from the purse."""
        buyer = party.members[index]
        short = 0 if self.free else cost - buyer.gold - party.purse

        def bought(_: Dice) -> Party:
            due = 0 if self.free else cost
            own = min(due, buyer.gold)
            after = with_member(party, index, change(buyer).but(gold=buyer.gold - own))
            return after.but(purse=party.purse - (due - own))

        name, entry = (what, None) if isinstance(what, str) else (what.name, what)
        why_not = f"{buyer.name} is {short:,} gold short." if short > 0 else ""
        return Offer(name, about, bought, _price(cost), why_not, icon, held, entry)

    def paid(self, party: Party, payers: Sequence[int], cost: int) -> Party:
        """From the purse, and then from the payers as evenly as their gold allows."""
        due = 0 if self.free else cost
        pooled = min(due, party.purse)
        party, due = party.but(purse=party.purse - pooled), due - pooled
        poorest_first = sorted(payers, key=lambda index: party.members[index].gold)
        for done, index in enumerate(poorest_first):
            payer = party.members[index]
            share = min(payer.gold, due // (len(payers) - done))
            party, due = with_member(party, index, payer.but(gold=payer.gold - share)), due - share
        return party

    def shared(self, party: Party) -> Party:
        """The purse, split evenly among the living heroes. What will not divide stays in it."""
        heroes = living_heroes(party)
        each, odd = divmod(party.purse, len(heroes)) if heroes else (0, party.purse)
        members = [
            member.but(gold=member.gold + each) if index in heroes else member
            for index, member in enumerate(party.members)
        ]
        return party.but(members=members, purse=odd)

    def training_for(self, gold: int, hero: Member) -> str:
        """A sentence or two on how far so much gold from one delve would advance a hero."""
        return "Gold buys no training in this game."

    # Coming home.

    def rested(self, result: DelveResult[Played], member: Member, figure: Played) -> Member:
        """A survivor, ready for the next delve. Lasting harm and experience are added here."""
        return member

    def stays_on(self, member: Member) -> bool:
        """Whether a henchman is still with the party after a delve."""
        return False

    def homecoming(self, result: DelveResult[Played]) -> Homecoming:
        """The party as a game has left it. Whoever has not fallen counts as having got out."""
        members, news, handed_back = [], [], list(result.spare_items)
        for member, end in zip(result.party.members, result.members, strict=True):
            if end is None:
                members.append(member)
                continue
            after = member.but(items=end.items, dead=end.fallen and not end.dismissed)
            stays = member.role == "hero" or (self.stays_on(member) and not after.dead)
            if end.knocked_out:
                news.append(f"{member.name} was knocked out, but is safely home.")
            if end.dismissed:
                news.append(f"{member.name} left the delve early.")
            elif end.fallen:
                news.append(f"{member.name} has fallen.")
            elif finds := Tally(after.items) - Tally(member.items):
                things = listed(tallied(map(self.catalogue.item_name, finds.elements())))
                news.append(f"{member.name} brings home: {things}.")
            if stays:
                members.append(after if end.fallen else self.rested(result, after, end.figure))
            elif not after.dead:
                handed_back += after.items
                if not end.dismissed:
                    news.append(f"{member.name} the {self.entry(member).name} is paid off.")
        party = result.party.but(members=members)
        if not (heroes := living_heroes(party)) or not result.survivors:
            return Homecoming(party, (*news, "Nobody is left to bring the treasure home."))
        for item in handed_back:
            bearer = min(heroes, key=lambda index: len(party.members[index].items))
            party = with_member(party, bearer, with_item(party.members[bearer], item))
        if not result.gold:
            return Homecoming(party, (*news, "They found no gold."))
        each, odd = divmod(result.gold, len(heroes))
        party = self.shared(party.but(purse=result.gold)).but(purse=party.purse + odd)
        rest = f", and {odd:,} for the purse" if odd else ""
        found = f"They found {result.gold:,} gold: {each:,} for each living hero{rest}."
        return Homecoming(party, (*news, found))


def living_heroes(party: Party) -> list[int]:
    return [
        i for i, member in enumerate(party.members) if member.role == "hero" and not member.dead
    ]


def with_member(party: Party, index: int, member: Member) -> Party:
    return party.but(members=(*party.members[:index], member, *party.members[index + 1 :]))


def with_item(member: Member, item: str) -> Member:
    return member.but(items=(*member.items, item))


def _price(cost: int) -> str:
    return f"{cost:,} gold" if cost else "Free"


def party_of(catalogue: Catalogue, kinds: Sequence[str]) -> Party:
    """Ordinary heroes of these kinds, by name or id."""
    if len(kinds) > MAX_PARTY:
        raise Refusal(f"a party has at most {MAX_PARTY} heroes.")
    entries = []
    for kind in kinds:
        entry = catalogue.library.named("hero", kind)
        if entry is None:
            raise Refusal(catalogue.library.unknown("hero", kind))
        entries.append(entry)
    names = hero_names([entry.name for entry in entries])
    members = (Member(name=name, entry=e.id) for name, e in zip(names, entries, strict=True))
    return Party(rules=catalogue.rules.id, members=tuple(members))
