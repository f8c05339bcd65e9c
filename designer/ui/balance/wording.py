"""Odds in words and colours."""

from typing import NamedTuple

from designer.analysis.simulate.report import RoomOdds
from designer.analysis.simulate.tally import (
    BANDS,
    SAFE,
    Difficulty,
    Share,
    Tally,
    difficulty,
    percent,
)

INK = "#23201C"
"""For writing on any of these colours, in a dark window or a light one."""
DANGER = "Danger is the chance that a hero dies or is knocked out, or that the party is driven off"


class Shade(NamedTuple):
    word: str
    colour: str
    span: str = ""


class Slice(NamedTuple):
    word: str
    colour: str
    share: Share

    @property
    def figure(self) -> str:
        return percent(self.share, banded=False) if self.share.of else "–"


def _span(word: Difficulty) -> str:
    low, high = BANDS[word]
    return f"{low:.0%} up" if high == 1 else f"{max(low, SAFE) * 100:.0f}–{high - 0.01:.0%}"


SHADES: dict[Difficulty, Shade] = {
    "deadly": Shade("Deadly", "#A47BB8", _span("deadly")),
    "hard": Shade("Hard", "#DE9198", _span("hard")),
    "fair": Shade("Fair", "#F5BE8B", _span("fair")),
    "easy": Shade("Easy", "#FBE7AE", _span("easy")),
}
HARMLESS = Shade("Safe", "#FFFBE6", f"under {SAFE:.0%}")
UNREACHED = Shade("Never reached", "#DADADA")


def verdict(danger: Share) -> Shade:
    return SHADES[difficulty(danger.value)]


def shade_of(danger: Share) -> Shade:
    """For a room on the map, where the many harmless ones should stand apart from the easy."""
    if not danger.of:
        return UNREACHED
    return HARMLESS if danger.value < SAFE else verdict(danger)


def interval(share: Share) -> str:
    low, high = share.interval
    if low > 0.99:
        return "over 99%"
    return "under 1%" if high < 0.01 else f"{low * 100:.0f}–{high:.0%}"


def deaths_and_routs(odds: Tally | RoomOdds) -> str:
    death, rout = (percent(share, banded=False) for share in (odds.any_death, odds.driven_off))
    return f"a hero {odds.fate.short.lower()} {death} · driven off {rout}"


def slices(tally: Tally) -> list[Slice]:
    runs, clean = tally.runs, tally.clean_victories
    unscathed, costly, wiped = tally.fate.outcomes
    parts = [
        Slice(unscathed, "#5FA8E0", Share(clean, runs)),
        Slice(costly, "#B9D7EE", Share(tally.endings["victory"] - clean, runs)),
        Slice("Driven off", "#E9B44C", tally.driven_off),
        Slice(wiped, "#E2703F", tally.share("wipe")),
    ]
    if tally.stopped.some:
        parts.append(Slice("Can’t go on", "#8B8F98", tally.stopped))
    if tally.endings["stalled"]:
        parts.append(Slice("Stalled", "#C9A6DC", tally.share("stalled")))
    return parts


def heroes(number: int) -> str:
    return f"{number} {'hero' if number == 1 else 'heroes'}"
