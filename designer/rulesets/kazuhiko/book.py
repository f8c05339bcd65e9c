"""Kazuhiko’s Dungeon Generator, as the editor and the printed page describe it."""

from collections.abc import Mapping
from random import Random

from designer.engine.rulebook import Rulebook, Stat, Summary, Trait, by_role
from designer.model.base import Frozen
from designer.model.things import Treasure
from designer.rulesets.kazuhiko.gear import random_item
from designer.rulesets.kazuhiko.handouts import KazuhikoHandouts
from designer.rulesets.kazuhiko.inn import RedStone
from designer.rulesets.kazuhiko.stats import (
    Attribute,
    CheckStats,
    DoorStats,
    HeroStats,
    ItemStats,
    LockStats,
    MonsterStats,
    TrapStats,
)
from designer.rulesets.kazuhiko.switches import HOUSE_RULES
from designer.rulesets.kazuhiko.tables import Tables

_KEYS_ONLY = Trait("Keys only", "keeps and uses nothing else that it finds")
_KIN_TRAITS = {
    "cat": (Trait("Luck", "a point rerolls a die or adds 1; any gain may be luck"), _KEYS_ONLY),
    "troll": (Trait("Regenerates", "regains a lost life in each new room"), _KEYS_ONLY),
    "unknown": (Trait("Unknown", "kin and scores are rolled at the doors"),),
}
_ADDS = {"weapon": ("Strength", "Str"), "talisman": ("Will", "Will"), "potion": ("Life", "Life")}


class KazuhikoBook(Rulebook):
    id = "kazuhiko"
    name = "Kazuhiko’s Dungeon Generator"
    author = "Kazuhiko"
    scale = "Not to scale: one room is one turn"
    party_sizes = range(1, 2)
    lone = True
    one_hoard_a_room = True
    usual_party = ("stranger",)
    stat_models = by_role(
        HeroStats, MonsterStats, TrapStats, DoorStats, LockStats, CheckStats, ItemStats
    )
    tables_model = Tables
    inn = RedStone
    handouts = KazuhikoHandouts
    house_rules = HOUSE_RULES
    harm_name = "Life"
    reminders = (
        Trait(
            "Combat", "Both roll 1D6 and add strength or will. Higher slays; lower costs a life."
        ),
        Trait("Meeting", "Fight each monster once, then go on or go. No treasure while one lives."),
        Trait("Banking", "Bank the score that you beat. {price} of one attribute buy +1 in it."),
    )

    def summary(self, stats: Frozen) -> Summary:
        match stats:
            case HeroStats(kin="unknown"):
                return Summary(UNKNOWN, _KIN_TRAITS["unknown"])
            case HeroStats():
                shown = (
                    Stat("Life", "Life", str(stats.life)),
                    *score_stats({"strength": stats.strength, "will": stats.will}),
                    *[Stat("Luck", "Luck", str(stats.luck))] * bool(stats.luck),
                )
                return Summary(shown, _KIN_TRAITS.get(stats.kin, ()), boxes=stats.life)
            case MonsterStats(rolled=True):
                how = "1D6, and more on deeper levels: strength on 1–3, will on 4–5, both on 6"
                return Summary(UNKNOWN[1:], (Trait("Rolled", how),), boxes=1)
            case MonsterStats():
                return Summary(score_stats(listed_scores(stats)), boxes=1)
            case TrapStats():
                harm = Stat("Life lost", "Harm", str(stats.harm))
                return Summary((_stat(stats.attribute, stats.score), harm))
            case CheckStats():
                return Summary((_stat(stats.attribute, stats.score),))
            case DoorStats():
                return Summary((_stat("strength", stats.strength),))
            case LockStats():
                return Summary((_stat("will", stats.will),))
            case ItemStats(kind="key"):
                return Summary(traits=(Trait("Key", "opens any one lock"),))
            case ItemStats():
                return Summary((Stat(*_ADDS[stats.kind], f"+{stats.bonus}"),))
        return Summary()

    def usual_treasure(self, tables: Frozen, monster: Frozen | None) -> tuple[str, str]:
        assert isinstance(tables, Tables)
        if monster is None:
            return "0", "a random item"
        if tables.treasure_on > 6:
            return "0", ""
        return "0", f"a random item on {tables.treasure_on} or more, if it is the last to fall"

    def roll_treasure(
        self, tables: Frozen, monster: Frozen | None, treasure: Treasure, random: Random
    ) -> Treasure:
        assert isinstance(tables, Tables)
        items = treasure.items
        if items is None:
            found = monster is None or random.randint(1, 6) >= tables.treasure_on
            items = (random_item(lambda sides: random.randint(1, sides)),) * found
        return treasure.but(gold=treasure.gold or 0, items=items)


def listed_scores(stats: MonsterStats) -> dict[Attribute, int]:
    scores: dict[Attribute, int] = {"strength": stats.strength, "will": stats.will}
    return {attribute: score for attribute, score in scores.items() if score}


def score_stats(scores: Mapping[Attribute, int]) -> tuple[Stat, ...]:
    return _stat("strength", scores.get("strength", "–")), _stat("will", scores.get("will", "–"))


def _stat(attribute: Attribute, score: int | str) -> Stat:
    return Stat(attribute.title(), "Str" if attribute == "strength" else "Will", str(score))


UNKNOWN = (Stat("Life", "Life", "?"), _stat("strength", "?"), _stat("will", "?"))


BOOK = KazuhikoBook()
