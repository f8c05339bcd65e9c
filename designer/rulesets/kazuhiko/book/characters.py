"""Heroes are made by running a grammar, and reading the sheet that it prints (KZ-15 to KZ-25)."""

import re
from functools import cache

from designer.content.folders import data_folder
from designer.content.grammar import START, Grammar, Telling, read_grammar
from designer.model.errors import Refusal
from designer.rulebook.dice import Dice
from designer.rulesets.kazuhiko.book.stats import HeroStats

_KIN = re.compile(r"\b(human|elf|cat|troll)\b", re.IGNORECASE)
_SCORE = re.compile(r"^(Life|Strength|Will|Luck): (\d+)$", re.MULTILINE)


@cache
def script() -> Grammar:
    return read_grammar(data_folder("libraries") / "kazuhiko" / "characters.grammar")


def roll_character(dice: Dice, kin: str = "unknown") -> tuple[HeroStats, Telling]:
    """A random hero, of any kin unless one is given, and the text that tells of it."""
    start = START if kin == "unknown" else f"a_{kin}"
    telling = script().tell(lambda count: dice.roll(count) - 1, start)
    return read_sheet(telling.text), telling


def read_sheet(text: str) -> HeroStats:
    """Stats from the script's text: the first kin that it names, and lines such as “Life: 3”."""
    kin, scores = _KIN.search(text), {name.lower(): n for name, n in _SCORE.findall(text)}
    if not kin or not scores.keys() >= {"life", "strength", "will"}:
        raise Refusal("The script must name a kin, and give Life, Strength and Will a line each.")
    return HeroStats.model_validate({"kin": kin[1].lower(), **scores})
