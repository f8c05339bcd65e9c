"""Kazuhiko’s Dungeon Generator, as the editor and the printed page describe it."""

from collections.abc import Mapping

from designer.model.base import Frozen
from designer.rulebook.rulebook import Die, Rulebook, Stat, Summary, Trait, by_role
from designer.rulesets.kazuhiko.book import stats as models
from designer.rulesets.kazuhiko.book.handouts import KazuhikoHandouts
from designer.rulesets.kazuhiko.book.inn import RedStone
from designer.rulesets.kazuhiko.book.kit import random_item
from designer.rulesets.kazuhiko.book.settings import FOR_CHILDREN, HOUSE_RULES, Settings
from designer.rulesets.kazuhiko.book.stats import Attribute
from designer.rulesets.kazuhiko.book.yardstick import YARDSTICK

_KEYS_TRAIT = Trait("Keys only", "keeps and uses nothing else that it finds")
_KIN_TRAITS = {
    "cat": (Trait("Luck", "a point rerolls a die or adds 1; any gain may be luck"), _KEYS_TRAIT),
    "troll": (Trait("Regenerates", "regains a lost life in each new room"), _KEYS_TRAIT),
    "unknown": (Trait("Unknown", "kin and scores are rolled at the doors"),),
}
_ADDS = {"weapon": ("Strength", "Str"), "talisman": ("Will", "Will"), "potion": ("Life", "Life")}


class KazuhikoBook(Rulebook[Settings]):
    id = "kazuhiko"
    name = "Kazuhiko’s Dungeon Generator"
    author = "Kazuhiko"
    scale = "Not to scale: one room is one turn"
    party_sizes = range(1, 2)
    lone = True
    one_treasure_a_room = True
    usual_party = ("stranger",)
    stat_models = by_role(models)
    settings_model = Settings
    inn = RedStone
    handouts = KazuhikoHandouts
    house_rules = HOUSE_RULES
    for_children = FOR_CHILDREN
    harm_name = "Life"
    fighting_stats = ("will", "strength")
    yardstick = YARDSTICK
    reminders = (
        Trait(
            "Combat", "Both roll 1D6 and add strength or will. Higher slays; lower costs a life."
        ),
        Trait("Meeting", "Fight each monster once, then go on or go. No treasure while one lives."),
        Trait("Banking", "Bank the score that you beat. {price} of one attribute buy +1 in it."),
    )

    def summary(self, stats: Frozen) -> Summary:
        match stats:
            case models.HeroStats(kin="unknown"):
                return Summary(UNKNOWN, _KIN_TRAITS["unknown"])
            case models.HeroStats():
                shown = (
                    Stat("Life", "Life", str(stats.life)),
                    *score_stats({"strength": stats.strength, "will": stats.will}),
                    *[Stat("Luck", "Luck", str(stats.luck))] * bool(stats.luck),
                )
                return Summary(shown, _KIN_TRAITS.get(stats.kin, ()), boxes=stats.life)
            case models.MonsterStats(rolled=True):
                how = "1D6, and more on deeper levels: strength on 1–3, will on 4–5, both on 6"
                return Summary(UNKNOWN[1:], (Trait("Rolled", how),), boxes=1)
            case models.MonsterStats():
                return Summary(score_stats(listed_scores(stats)), boxes=1)
            case models.TrapStats():
                harm = Stat("Life lost", "Harm", str(stats.harm))
                return Summary((_stat(stats.attribute, stats.score), harm))
            case models.CheckStats():
                return Summary((_stat(stats.attribute, stats.score),))
            case models.DoorStats():
                return Summary((_stat("strength", stats.strength),))
            case models.LockStats():
                return Summary((_stat("will", stats.will),))
            case models.ItemStats(kind="key"):
                return Summary(traits=(Trait("Key", "opens any one lock"),))
            case models.ItemStats():
                return Summary((Stat(*_ADDS[stats.kind], f"+{stats.bonus}"),))
        return Summary()

    def usual_treasure(self, settings: Settings, monster: Frozen | None) -> tuple[str, str]:
        if monster is None:
            return "0", "a random item"
        if settings.treasure_on > 6:
            return "0", ""
        return "0", f"a random item on {settings.treasure_on} or more, if it is the last to fall"

    def roll_items(self, settings: Settings, monster: Frozen | None, die: Die) -> tuple[str, ...]:
        return (random_item(die),) if monster is None or die(6) >= settings.treasure_on else ()


def listed_scores(stats: models.MonsterStats) -> dict[Attribute, int]:
    scores: dict[Attribute, int] = {"strength": stats.strength, "will": stats.will}
    return {attribute: score for attribute, score in scores.items() if score}


def score_stats(scores: Mapping[Attribute, int]) -> tuple[Stat, ...]:
    return _stat("strength", scores.get("strength", "–")), _stat("will", scores.get("will", "–"))


def _stat(attribute: Attribute, score: int | str) -> Stat:
    return Stat(attribute.title(), "Str" if attribute == "strength" else "Will", str(score))


UNKNOWN = (Stat("Life", "Life", "?"), _stat("strength", "?"), _stat("will", "?"))
BOOK = KazuhikoBook()
