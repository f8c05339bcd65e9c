"""Kazuhiko’s Dungeon Generator on paper: its item cards and its hero sheet. It has no spells."""

from designer.engine.handouts import Handouts, PlayingCard, Score, Section, Sheet, Track, blanked
from designer.model.entries import Entry
from designer.model.party import Member
from designer.rulesets.kazuhiko.gear import findable, sorted_out
from designer.rulesets.kazuhiko.reference import reference
from designer.rulesets.kazuhiko.stats import HeroStats, ItemStats
from designer.rulesets.kazuhiko.tables import Tables

_BLANK_LIFE, _BLANK_LUCK = 10, 5


class KazuhikoHandouts(Handouts):
    tables: Tables

    def reference(self) -> list[Section]:
        return reference(self, self.tables)

    def item_card(self, entry: Entry) -> PlayingCard | None:
        """Everything that can be found does something, so everything has a card."""
        item = self.catalogue.entry_stats(entry)
        assert isinstance(item, ItemStats)
        use = "Opens any one lock" if item.kind == "key" else self.figures(item)
        aside = "Not for a Cat or a Troll" * (item.kind != "key")
        sort = item.kind.title()
        return PlayingCard(sort, entry.name, entry.icon, entry.about, use, aside, entry.ours)

    def findable(self) -> list[str]:
        return findable()

    def sheet(self, member: Member | None) -> Sheet:
        """A Stranger's is blank, for it is rolled at the doors."""
        hero = self.catalogue.member_stats(member) if member else HeroStats(kin="unknown")
        assert isinstance(hero, HeroStats)
        known, price = hero.kin != "unknown", self.tables.price
        ids = member.items if member else ()
        stats = {e.id: item for e, item in self.catalogue.items(ids, ItemStats)}
        kept, _ = sorted_out(hero.kin, ids, stats, self.tables, self.house_rules)
        scores = [Score("Life", hero.life, "a lost round costs one")]
        tracks = [Track("Life", "Tick each that is lost", hero.life if known else _BLANK_LIFE)]
        if luck := hero.luck if known else _BLANK_LUCK:
            tracks.append(Track("Luck", "A Black Cat’s, spent for good", luck))
        for name, aid in (("strength", "weapon"), ("will", "talisman")):
            more = sum(stats[item].bonus for item in kept if stats[item].kind == aid)
            hint = f"with +{more} from the {aid}" if more else "+ 1D6 in a fight"
            scores.append(Score(name.title(), getattr(hero, name) + more, hint))
            banked = range(getattr(hero, f"banked_{name}"))
            tracks.append(Track(f"{name.title()} banked", f"{price} buy +1", price, ticked=banked))
        scores.append(Score("Turns", "", "one for each room: your score"))
        traits = self.catalogue.rules.summary(hero).traits if member else ()
        sections = [
            Section("Kin", traits),
            Section("Belongings", self.belongings(member)),
            Section("Monsters slain"),
        ]
        return Sheet(self.kind(member), scores if known else blanked(scores), tracks, sections)
