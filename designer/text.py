"""Wording that all of the app shares: counts, lists, signs and sentences."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date

_PLURALS = (
    (r"(?<!hu)(?<!sha)man$", "men"),
    (r"(?<=l|r)f$|(?<=thie)f$", "ves"),
    (r"(?<=phag)us$", "i"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=child)$", "ren"),
    (r"(?<=kni)fe$", "ves"),
    (r"(?<=[sxz])$|(?<=[cs]h)$", "es"),
    (r"$", "s"),
)
_HEAD = re.compile(r"((?:[A-Za-z’'-]+ )*?)([A-Za-z-]*[a-z])((?: (?:of|in|with|from) .+)?)")
"""An English-looking name, parted round the word that is counted: Lesser, Potion, of Healing."""
_MANY = re.compile(r"(?i)(?<![sui])(?<!clop)s$")
_STUFF = re.compile(r"(?i)armou?r|mail|plate|leather|oil|water|wine|wolfsbane")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def _parted(name: str) -> tuple[str, ...] | None:
    """None for what cannot be counted, such as "Grukk the Cook" or a name in another script."""
    found = _HEAD.fullmatch(name)
    proper = found and re.search(r"(?i)\b(the|an?) ", found[1])
    return found.groups() if found and not proper else None


def plural(name: str) -> str:
    """As in "Giant Rats" or "Potions of Healing". What cannot be counted stays as it is."""
    if not (parts := _parted(name)) or _MANY.search(parts[1]):
        return name
    before, head, after = parts
    pattern, ending = next(rule for rule in _PLURALS if re.search(rule[0], head, re.IGNORECASE))
    return before + re.sub(pattern, ending, head, count=1, flags=re.IGNORECASE) + after


def counted_name(count: int, name: str) -> str:
    """As in "Wolf", "3 Wolves" or "2 × Grukk the Cook"."""
    if count == 1:
        return name
    return f"{count} {plural(name)}" if _parted(name) else f"{count} × {name}"


def some(count: int, name: str) -> str:
    """Of objects: "a Ruby", "2 Rubies", "Chain mail", "2 lots of Javelins"."""
    if not (parts := _parted(name)):
        return counted_name(count, name)
    if _MANY.search(parts[1]) or _STUFF.fullmatch(parts[1]):
        return name if count == 1 else f"{count} lots of {name}"
    return a(name) if count == 1 else counted_name(count, name)


def listed(names: Iterable[str], last_by: str = "and") -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} {last_by} {last}" if most else last


def tallied(names: Iterable[str]) -> list[str]:
    """Each once, as in "Torch ×3"."""
    return [name if times == 1 else f"{name} ×{times}" for name, times in Counter(names).items()]


def duration(minutes: int) -> str:
    """As in "45 min" or "1 h 20 min"."""
    hours, rest = divmod(minutes, 60)
    return f"{hours:,} h {rest} min".removesuffix(" 0 min") if hours else f"{rest} min"


def day_in_words(day: str) -> str:
    """From 2031-05-17, "17 May 2031". Nothing, if it is no date."""
    try:
        when = date.fromisoformat(day)
    except ValueError:
        return ""
    return f"{when.day} {when:%B} {when.year}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the names further on as they are."""
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    """Capitalised, with a full stop unless it has an ending already."""
    return capitalised(words) + ("" if words.endswith((".", "!", "?")) else ".")


def a(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def without_article(name: str) -> str:
    """What follows “the”: “Supper Bell” for “The Supper Bell”."""
    return re.sub(r"(?i)^(the|an?) +", "", name.strip())


def key_in_words(name: str, fits_a_lock: bool) -> str:
    """As in “the Brass key”. One that fits no lock is a quest's object: “the Supper Bell”."""
    name = name.strip()
    if fits_a_lock and not re.search(r"(?i)key\b", name):
        return f"the key “{name}”"
    return f"the {without_article(name)}"
