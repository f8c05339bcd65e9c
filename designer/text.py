"""Wording that all of the app shares: counts, lists, signs and sentences."""

import re
from collections import Counter
from collections.abc import Iterable

_PLURALS = (
    (r"(?<!hu)(?<!sha)man$", "men"),
    (r"(?<=l|r)f$|(?<=thie)f$", "ves"),
    (r"(?<=phag)us$", "i"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=[sxz])$|(?<=[cs]h)$", "es"),
    (r"$", "s"),
)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def counted_name(count: int, name: str) -> str:
    """As in "Wolf", "3 Wolves" or "2 × Giant rat". Only one English-looking word is made plural."""
    if count == 1:
        return name
    if not re.fullmatch(r"[A-Za-z]*[a-z]", name):
        return f"{count} × {name}"
    return f"{count} {plural(name)}"


def plural(word: str) -> str:
    pattern, ending = next(rule for rule in _PLURALS if re.search(rule[0], word, re.IGNORECASE))
    return re.sub(pattern, ending, word, count=1, flags=re.IGNORECASE)


def listed(names: Iterable[str]) -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def tallied(names: Iterable[str]) -> list[str]:
    """Each once, as in "Torch ×3"."""
    return [name if times == 1 else f"{name} ×{times}" for name, times in Counter(names).items()]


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
