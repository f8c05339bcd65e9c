"""The Dark Octahedron: rolling heroes, naming the five stats, renown and new levels."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Protocol, get_args

from designer.model.entries import Entry
from designer.model.party import Member, Party
from designer.rulebook.dice import Dice
from designer.rulebook.inn import Counter, DelveResult, Homecoming, Inn, Offer, with_member
from designer.rulesets.d8.book import stats as models
from designer.rulesets.d8.book.kit import capacity, kit_of
from designer.rulesets.d8.book.odds import D8, MODIFIER_ON
from designer.text import counted

_SPELLS = {
    "bolt": "Harms a foe in sight: d8 and its level.",
    "mend": "Gives back d8 Luck and its level, even from below 0.",
    "ward": "Takes its level off attackers’ rolls for a round.",
}


class Survivor(Protocol):
    """What the inn reads of a hero's figure."""

    luck: int
    deeds: int


class Octahedron(Inn[Survivor]):
    name = "The Dark Octahedron"
    rolls = True
    stats: Callable[[Member], models.HeroStats]

    def newcomer(self, party: Party, member: Member, dice: Dice) -> Member:
        """Roll a hero (D8-01, D8-02, D8-21, D8-22, D8-25). Its entry gives only the gear."""
        names = self.stats(party.members[0] if party.members else member).five
        thews, guile, wizardry, *five = (MODIFIER_ON[dice.roll(D8)] for _ in range(3 + len(names)))
        return self.with_stats(
            member,
            thews=thews,
            guile=guile,
            wizardry=wizardry,
            five=dict(zip(names, five, strict=True)),
            level=max(guile + dice.roll(D8), 1),
            luck=max(thews + dice.roll(D8), 1),
            deeds_needed=dice.roll(D8),
            spells=(),
        )

    def joined(self, party: Party, entry: Entry, dice: Dice) -> Party:
        """Add a ready-made hero, with the group's names for the five stats."""
        *others, new = super().joined(party, entry, dice).members
        plain = new.but(overrides={})
        return party.but(members=(*others, self._renamed(plain, self.stats(new).five)))

    def recruits(self, party: Party) -> list[Counter]:
        ready, by_dice = super().recruits(party)[0].offers, super().joined
        rolled = [
            Offer(
                f"Roll a new {entry.name.lower()}",
                ", ".join(self._gear(entry)),
                partial(by_dice, party, entry),
                icon="mdi6.dice-d8",
            )
            for entry in self.catalogue.library.of("hero")
        ]
        return [
            Counter("Ready-made heroes", "Ours, and luckier than most.", ready),
            Counter("Roll a hero", "By the book: the dice decide all but the gear.", rolled),
        ]

    def _gear(self, entry: Entry) -> list[str]:
        stats = self.catalogue.entry_stats(entry)
        assert isinstance(stats, models.HeroStats)
        arms = [weapon.title for weapon in kit_of(stats).weapons]
        return [*arms, f"armour {stats.armour}", *["shield"] * stats.shield]

    def amended(self, party: Party, index: int, stat: str, value: object) -> Party:
        """The names of the five belong to the whole group (D8-01)."""
        party = super().amended(party, index, stat, value)
        if stat != "five":
            return party
        names = self.stats(party.members[index]).five
        return party.but(members=[self._renamed(member, names) for member in party.members])

    def _renamed(self, member: Member, names: Iterable[str]) -> Member:
        five = dict(zip(names, self.stats(member).five.values(), strict=True))
        return self.with_stats(member, five=five)

    def faults(self, party: Party, index: int) -> list[str]:
        member = party.members[index]
        stats, faults = self.stats(member), []
        eight = {"Thews": stats.thews, "Guile": stats.guile, "Wizardry": stats.wizardry}
        for name, value in {**eight, **stats.five}.items():
            if value not in MODIFIER_ON.values():
                faults.append(f"{member.name} has {name} {value:+d}. The dice give −2 to +3.")
        used, slots = self._load(member)
        if used > slots:
            over = f"fills {used} slots of {slots}, and so takes −{used - slots} on every check"
            faults.append(f"{member.name} {over}.")
        return faults

    def counters(self, party: Party, index: int) -> list[Counter]:
        goods = super().counters(party, index)
        return [self._renown(party, index), self._spells(party, index), *goods]

    def supplies(self, party: Party, index: int) -> Counter:
        used, slots = self._load(party.members[index])
        note = f"{used} of {slots} slots are filled. The goods and their prices are ours."
        return replace(super().supplies(party, index), note=note)

    def training_for(self, gold: int, hero: Member) -> str:
        rule = "Levels come from Deeds of Renown, not gold."
        goods = ((self.cost(entry) or 0, entry.name) for entry in self.catalogue.library.of("item"))
        cost, name = max((good for good in goods if good[0] <= gold), default=(0, ""))
        return f"{rule} The dearest thing that this buys: {name}, {cost:,} gold." if cost else rule

    def _renown(self, party: Party, index: int) -> Counter:
        """Recording Deeds of Renown, and rising a level (D8-25 to D8-27)."""
        member = party.members[index]
        stats = self.stats(member)
        short = stats.deeds_needed - stats.deeds

        def recorded(_: Dice) -> Party:
            deeds = min(stats.deeds + 1, models.MOST_DEEDS)
            return with_member(party, index, self.with_stats(member, deeds=deeds))

        def risen(dice: Dice) -> Party:
            luck = min(stats.luck + dice.roll(D8), models.MOST_LUCK)
            gains = {"level": stats.level + 1, "luck": luck, "deeds_needed": dice.roll(D8)}
            return with_member(party, index, self.with_stats(member, deeds=0, **gains))

        def news(after: Party) -> str:
            now = self.stats(after.members[index])
            luck = f"a d8 adds {now.luck - stats.luck} Luck, making {now.luck}"
            due = f"Another says that the next level takes {counted(now.deeds_needed, 'deed')}"
            return f"{member.name} is Level {now.level}: {luck}. {due}."

        why_not = f"{member.name} needs {counted(short, 'more deed')}." if short > 0 else ""
        if stats.level >= models.MOST_LEVEL:
            why_not = f"{member.name} can rise no higher."
        told = "For something that another player found worth retelling."
        gain = "One more point a round, and d8 more Luck."
        rise = f"Rise to Level {stats.level + 1}"
        offers = [
            Offer("Record a deed", told, recorded, icon="mdi6.feather"),
            Offer(rise, gain, risen, why_not=why_not, icon="mdi6.stairs-up", news=news),
        ]
        note = f"{stats.deeds} done, of the {stats.deeds_needed} that the next level takes."
        return Counter("Deeds of Renown", note, offers)

    def _spells(self, party: Party, index: int) -> Counter:
        """Trading Luck for spells (D8-40)."""
        member = party.members[index]
        stats, why_not = self.stats(member), ""
        if stats.luck == 1:
            why_not = f"{member.name} must keep 1 Luck."
        elif len(stats.spells) >= models.MOST_SPELLS:
            why_not = f"{member.name} can learn no more."

        def bought(kind: models.Magic, dice: Dice) -> Party:
            spells = (*stats.spells, models.Spell(kind=kind, level=dice.roll(D8)))
            poorer = self.with_stats(member, luck=stats.luck - 1, spells=spells)
            return with_member(party, index, poorer)

        def offer(kind: models.Magic) -> Offer:
            about, buy = _SPELLS[kind], partial(bought, kind)
            held = sum(spell.kind == kind for spell in stats.spells)
            return Offer(kind.title(), about, buy, "1 Luck", why_not, held=held, picture=kind)

        note = "A new hero may give up Luck for good. A d8 sets each level. The spells are ours."
        return Counter(
            "Spells", note, [] if stats.seasoned else list(map(offer, get_args(models.Magic)))
        )

    def rested(self, result: DelveResult[Survivor], member: Member, figure: Survivor) -> Member:
        """Level Luck comes back (D8-24). A hero who was carried out dying survives."""
        stats = self.stats(member)
        lost = max(stats.luck - max(figure.luck, 0) - stats.level, 0)
        won = result.goal_met and not result.one_room
        deeds = min(stats.deeds + figure.deeds + won, models.MOST_DEEDS)
        return self.with_stats(member, luck_lost=lost, deeds=deeds, seasoned=True)

    def homecoming(self, result: DelveResult[Survivor]) -> Homecoming:
        home, news = super().homecoming(result), []
        for before, member in zip(result.party.members, home.party.members, strict=False):
            stats = self.stats(member)
            if done := stats.deeds - self.stats(before).deeds:
                ready = ", and can rise a level" if stats.deeds >= stats.deeds_needed else ""
                news.append(f"{member.name} has done {counted(done, 'Deed')} of Renown{ready}.")
            if stats.luck_lost and not member.dead:
                news.append(f"{member.name} is still {stats.luck_lost} Luck short.")
        return replace(home, news=(*home.news, *news))

    def _load(self, member: Member) -> tuple[int, int]:
        stats, owned = self.stats(member), self.catalogue.items(member.items, models.ItemStats)
        kit = kit_of(stats, [thing for _, thing in owned])
        return kit.slots + len(stats.spells), capacity(stats.thews)
