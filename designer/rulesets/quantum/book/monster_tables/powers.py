"""Abilities in a monster table. One that a row only mentions is not given."""

import re
from collections.abc import Iterator, Mapping
from typing import get_args

from designer.rulebook.monster_columns import Column, Sample
from designer.rulesets.quantum.book.lists import Ability

_POISON = r"(?:poison(?:ous|ed)?|venom(?:ous)?)"
_DELIVERY = r"(?:bite|sting(?:er)?|fang|touch|claw|tail|spit|spine|attack|weapon|blade|arrow)s?"
_POWERS = {
    "venomous": rf"(?:deadly |lethal |weak |mild |strong |paraly\w+ |save vs?\.? |"
    rf"{_DELIVERY} (?:is )?)?{_POISON}(?: {_DELIVERY})?(?: [+-]?[0-9].*| save.*)?",
    "regenerates": r"(?:regenerat(?:es?|ion|ing)|regen)(?: [0-9].*| (?:unless|except|each) .*)?",
    "undead": r"(?:\w\w |is )?(?<!no )(?:tiny |small |medium |large |huge |gargantuan |mindless |"
    r"incorporeal )?undead(?: (?:traits?|nature|fortitude|immunities|creature|monster|type))?",
    "shield": "shield",
    "immune": "immune",
}
_MENTIONS = {"venomous": "poison|venom", "regenerates": "regenerat", "undead": "undead"}
# What follows one of these may all be its list: “immune to sleep, poison and charm”.
_OPENS_A_LIST = re.compile(
    r"(?:immun|resist|vulnerab|unaffected|turn|detect|cure|protect|summon|command|control|creat|"
    r"animat|rais|call|lead|repel|hate|fear|hunt|heal|neutrali|ignore|sense)\w*[ :]+\w|"
    r"\b(?:to|from|against|vs\.?|versus) [^\W\d]"
)
_ON_A_HIT = re.compile(rf"(?:\+|plus|and|&) ?{_POISON}\b(?! (?:damage|dmg))")


def _fits(sample: Sample) -> bool:
    if sample.heading.endswith(("type", "category")):
        return any("undead" in cell.lower() for cell in sample.filled)
    if sample.heading in ("abilities", "traits"):  # In this game's own words, they need no reading.
        words = {word for cell in sample.filled for word in re.findall(r"\w+", cell.lower())}
        return not words <= set(get_args(Ability))
    return True


COLUMN = Column(
    "special",
    "Special",
    ("Specials", "Special abilities", "Special attacks", "Special qualities", "Powers", "Tags"),
    ("SA", "SQ", "SP", "Abilities", "Traits", "Trait", "Type", "Creature type", "Category"),
    fits=_fits,
    noted=True,
    many=True,
)


def read(cells: Mapping[str, str], notes: list[str]) -> list[str]:
    special = cells.get("special", "")[:20_000].lower()
    phrases = list(_phrases(special))
    found = [key for key, words in _POWERS.items() if any(re.fullmatch(words, p) for p in phrases)]
    if _ON_A_HIT.search(f"{cells.get('damage', '')} {cells.get('attacks', '')}".lower()):
        found.append("venomous")
    if any(key not in found and re.search(word, special) for key, word in _MENTIONS.items()):
        notes.append("Poison, regeneration or undead is only mentioned, and gives no ability")
    return found


def _phrases(special: str) -> Iterator[str]:
    """The name of each power, without its explanation."""
    special = re.sub(r"\w+ ?[(:] ?(?:immun|resist|vulnerab|no\b|none)", "immune to", special)
    for line in re.sub(r"\([^()]*\)", "", special).splitlines():
        for clause in re.split(r";|(?<!vs)\. ", line):
            in_a_list = False
            for part in re.split(r"[,/|&]| and ", clause):
                phrase = " ".join(re.split(r":| [-–—] ", part)[0].split()).strip(".*")
                if not (in_a_list and phrase in ("poison", "venom", "undead")):
                    yield phrase
                in_a_list = in_a_list or ":" in part or bool(_OPENS_A_LIST.search(part))
