"""What the cards of Kazuhiko’s Dungeon Generator say."""

from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.rulebook.handouts import Handouts, PlayingCard
from designer.rulesets.kazuhiko.book.kit import findable
from designer.rulesets.kazuhiko.book.settings import Settings
from designer.rulesets.kazuhiko.book.stats import ATTRIBUTES, HeroStats, ItemStats, MonsterStats

_DOES = {
    "weapon": "Add {} to your Strength while you carry it.",
    "talisman": "Add {} to your Will while you carry it.",
    "potion": "Drink it to add {} to your Life. Then it is gone.",
    "key": "It opens any one lock. Then it is gone.",
}


class KazuhikoCards(Handouts[Settings, HeroStats, ItemStats]):
    findable = staticmethod(findable)

    def item_card(self, entry: Entry) -> PlayingCard | None:
        """Everything that can be found does something, so everything has a card."""
        item = self.item(entry)
        does, aside = _DOES[item.kind].format(item.bonus), "Not for a Cat or a Troll"
        use = self.figures(item)
        return self.card_for(entry, item.kind.title(), [does], use, aside * (item.kind != "key"))

    def powers(self, stats: Frozen) -> list[tuple[str, str]]:
        assert isinstance(stats, MonsterStats)
        ways = " or ".join(name.title() for name in ATTRIBUTES if getattr(stats, name))
        how = f"Fight it with {ways}." if ways else "Its scores are rolled when you meet it."
        return [("", f"{how} Roll higher to win. Roll lower, and you lose a life.")]
