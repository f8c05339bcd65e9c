"""Damage in a monster table, which is often part of a list of attacks."""

import re
from collections.abc import Mapping

from designer.model.errors import Refusal
from designer.rulebook.monster_columns import BLANKS, Column, Sample
from designer.rulesets.quantum.book.odds import damage_dice

_DICE = r"(?<![\w.])[0-9]{0,3}d[0-9]{1,3}(?:[+-][0-9]{1,3}(?![0-9d]|-[0-9]))?(?![0-9])"
_RANGE = r"(?<![\w.+-])[0-9]{1,2}-[0-9]{1,3}(?![0-9d])"
# The rolls on which something happens: a critical hit on 19-20, a recharge on 5-6.
_CHANCE = re.compile(
    r"\b(?:recharge|crit(?:ical)?|on(?: an?)?|rolls? of|natural) [0-9]+-[0-9]+|\b1[5-9]-20\b"
)
_NOT_DAMAGE = (
    r"(?!\)? ?(?:%|'|’|×(?! [0-9]{1,2}\b(?! ?[gs]p|['’]))|"
    r"(?:round|rd|turn|minute|hour|day|week|level|f(?:ee|oo)?t|attack|time|"
    r"target|gp|sp|gold|coin|str|dex|con|int|wis|cha|strength|constitution|in 6|on)s?\b))"
)
_HARM = (
    r"(?:hp|hit points?|points?|pts?|damage|dmg|each|plus|and|or|per|piercing|slashing|"
    r"bludgeoning|fire|cold|acid|poison|venom|necrotic)\b"
)
# A plain number is damage only where it stands as dice would: bite (1), Hit: 1 piercing.
_FIXED = (
    rf"(?:(?<=\w \()|(?<=\w\()|(?<=hit: ))[0-9]{{1,2}}(?=\)|\+[a-z]| {_HARM})"
    r"|(?<![\w.+-])[0-9]{1,2}(?= (?:points? of )?(?:damage|dmg)\b)"
)
_AMOUNT = re.compile(rf"(?:(?>{_DICE}|{_RANGE}){_NOT_DAMAGE}|{_FIXED})")
_LEADING = re.compile(
    rf"([0-9]{{1,3}})(?:[.,]0+)?(?=$|\*| ?[/;]|[+,] ?[a-z]| ?\((?![0-9])| ?{_HARM})"
)
_NONE = re.compile(
    r"(?:none|nothing|nil|harmless|zero|(?:(?:does|deals) )?no(?: (?:damage|dmg|attacks?))?)"
    r"(?: ?[.,;:(*+-]\D*| but \D*)?"
)
_WORD = re.compile(r"[^\W\d]{3}")
_OTHER_DICE = re.compile("appear|number|^no|^na$|enc|lair|qty|group|organi|treas|loot|hit|hp|roll")


def _plain(cell: str) -> str:
    text = " ".join(re.sub("[–−—]", "-", cell[:3000].lower()).split()).removeprefix("+")
    text = re.sub(r"(?<=[0-9]) ?[dwк] ?(?=[0-9])", "d", text)  # Also German and Russian dice.
    text = re.sub(r"(?<=[0-9]) ?(?:\+ ?)?- ?(?=[0-9])|(?<=[0-9]) to (?=[0-9])", "-", text)
    text = re.sub(r"(?<=[0-9]) ?\+ ?(?=[0-9a-z])|(?<=[0-9]) plus (?=[0-9]+(?![\w ]))", "+", text)
    return re.sub(r"(?<=[0-9]) ?(?:×|x(?= ?[0-9])|[x*](?= ?[0-9]*d[0-9]| [a-z])) ?", " × ", text)


def _amounts(text: str) -> list[str]:
    """Each attack's damage. What counts the attacks, as in 1d4 arms (1d6), is not."""
    text = _CHANCE.sub("on a roll", text[max(text.find("hit:"), 0) :])
    count, each = rf"^(?:{_DICE}|{_RANGE})", rf"(?:{_DICE}|{_RANGE})"
    text = re.sub(rf"{count}(?=(?: ×| (?:× )?[a-z]+s| × [a-z]+) (?:\+[0-9]+ )?\(?{each})", "", text)
    return _AMOUNT.findall(text)


def _is_damage(sample: Sample) -> bool:
    """In an old adventure D is damage, and in others it is Dexterity."""
    return sample.heading != "d" or any(_amounts(_plain(cell)) for cell in sample.filled)


def _are_attacks(sample: Sample) -> bool:
    """Plain numbers are how many attacks, or a bonus to hit."""
    if sample.heading.startswith("weapon"):
        return any(_amounts(_plain(cell)) for cell in sample.filled)
    return any(
        _WORD.search(cell) or re.search(_DICE, _plain(cell)) for cell in sample.filled
    ) or any(_amounts(_plain(cell)) and "(" in cell for cell in sample.filled)


def _look_like_attacks(sample: Sample) -> bool:
    """Such as "d8 Bite". Bare dice might be how many appear."""
    if _OTHER_DICE.search(sample.heading) or any(sample.beside("damage", "dmg", "dam")):
        return False
    starts = [_plain(cell[:40]) for cell in sample.filled]
    attacks = sum(bool(_WORD.search(s) and re.search(_DICE, s) and _amounts(s)) for s in starts)
    return attacks > 0.7 * len(starts)


COLUMNS = (
    Column(
        "damage",
        "Damage",
        ("Dmg", "Dam", "DG"),
        ("Damage/Attack", "D"),
        r"(?:attack|att|atk|melee|base|weapon)?(?:damage|dmg|dam)"
        r"(?:1|dice|die|roll|(?:per)?(?:attack|att|atk|hit)s?)?",
        _is_damage,
        noted=True,
        reads_none=True,
    ),
    Column(
        "attacks",
        "Attacks",
        (),
        ("Attack", "Att", "Atk", "#AT", "Melee", "Actions", "Action", "Full Attack", "Weapon"),
        r"(?:main|melee|primary|noof|no|numberof)?(?:attack|att|atk|action)s?"
        r"(?:1|routine|forms?|(?:and)?(?:damage|dmg))?|weapons",
        _are_attacks,
        known_by=_look_like_attacks,
        noted=True,
        reads_none=True,
    ),
)


def read(cells: Mapping[str, str], notes: list[str]) -> tuple[str, str] | None:
    """The first attack's classic damage, and the cell as this game's dice if it can be that."""
    damage, attacks = _plain(cells.get("damage", "")), _plain(cells.get("attacks", ""))
    try:
        own = str(damage_dice(damage))
    except ValueError:
        own = ""
    if _NONE.fullmatch(damage) or damage == "0d0":
        return "0", ""
    if fixed := _LEADING.match(damage):
        return fixed[1], own
    if amounts := _amounts(damage) or _amounts(attacks):
        if len(amounts) > 1:
            notes.append("Of several attacks or rolls, the first gives the damage")
        if re.search(rf"{re.escape(amounts[0])}\)? × [0-9]", f"{damage};{attacks}"):
            notes.append("A multiplier after the dice was taken to count attacks, and left out")
        return amounts[0], own
    if re.search("[0-9=#]", damage) and (damage[0] in "=#" or not _WORD.search(damage)):
        raise Refusal(f"“{cells['damage'][:40]}” is not damage, such as 1d8, 2d6+1 or 2-8")
    if re.match("[0-9]", damage):
        notes.append("A number before an attack’s name counts attacks, and is not its damage")
    if _NONE.fullmatch(attacks) and damage in BLANKS:
        return "0", ""
    if (damage or attacks) and damage in BLANKS and attacks in BLANKS:
        notes.append("A dash or n/a for damage was read as no damage")
        return "0", ""
    return None
