"""`overfiend print`."""

import sys
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from designer.analysis.simulate.minutes import USUAL_PACE
from designer.cli.files import Source, Target, about, check_apart, check_ending, load, replacing
from designer.cli.options import Heroes, PaceName, pace_from, party_from, whole_number
from designer.cli.terminal import complain, progress_bar
from designer.content.saving import write_atomically
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.printing import DEFAULT_PARTS, PARTS, Settings, default_paper
from designer.printing.key.odds import RUNS, key_odds
from designer.printing.pdf import MANY_SHEETS, as_pdf, chosen_pages, lay_out
from designer.printing.settings import CARD_PARTS, booklet_parts
from designer.rulebook.inn import party_of
from designer.rulesets import catalogue
from designer.text import counted


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class SquareSize(StrEnum):
    INCH = "1in"
    METRIC = "25mm"


class Figures(StrEnum):
    STANDEES = "standees"
    TOKENS = "tokens"


class CardBacks(StrEnum):
    NONE = "none"
    BOTH_SIDES = "both-sides"
    FOLDED = "folded"


def print_pdf(
    file: Source,
    output: Target,
    parts: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help=f"Any of: {', '.join(PARTS)}. Usually {', '.join(DEFAULT_PARTS)}, "
            "and any cover and handouts.",
        ),
    ] = None,
    paper: Annotated[
        Paper | None, typer.Option(case_sensitive=False, help="Usually that of your region.")
    ] = None,
    square: Annotated[
        SquareSize,
        typer.Option(case_sensitive=False, help="A square's side, in parts drawn to true scale."),
    ] = SquareSize.INCH,
    pages: Annotated[str, typer.Option(metavar="1-3,7", help="Only these pages.")] = "",
    margin: Annotated[str, typer.Option(metavar="MM", help="From 6 to 25.")] = str(Settings.margin),
    ink_saver: Annotated[bool, typer.Option("--ink-saver", help="Outlines only.")] = False,
    figures: Annotated[
        Figures, typer.Option(case_sensitive=False, help="Miniatures that stand, or lie flat.")
    ] = Figures.STANDEES,
    card_backs: Annotated[
        CardBacks,
        typer.Option(case_sensitive=False, help="To print on the other side, or to fold over."),
    ] = CardBacks.NONE,
    party: Heroes = None,
    blank_heroes: Annotated[
        bool, typer.Option("--blank-heroes", help="Leave the hero sheets empty.")
    ] = False,
    odds: Annotated[
        bool, typer.Option("--odds", help="Give simulated odds, minutes and more in the key.")
    ] = False,
    pace: PaceName = USUAL_PACE,
    yes: Annotated[
        bool, typer.Option("--yes", help=f"Do not ask before more than {MANY_SHEETS} sheets.")
    ] = False,
    level: Annotated[
        list[str] | None,
        typer.Option(metavar="N", help="Only this level, in the tabletop parts. May be repeated."),
    ] = None,
    room: Annotated[
        list[str] | None,
        typer.Option(metavar="N", help="Only this room, in the tabletop parts. May be repeated."),
    ] = None,
) -> None:
    """Write a PDF."""
    settings = Settings(
        DEFAULT_PARTS if parts is None else _parts_named(parts),
        paper.value if paper else default_paper(),
        whole_number("--margin", margin),
        square.value,
        ink_saver,
        pages,
        figures.value,
        blank_heroes=blank_heroes,
        card_backs=card_backs.value,
        levels=tuple(whole_number("--level", typed) for typed in level or ()),
        rooms=tuple(whole_number("--room", typed) for typed in room or ()),
    )
    if odds and "key" not in settings.parts:
        raise Refusal("--odds go in the key, so --parts must include key.")
    if card_backs != CardBacks.NONE and CARD_PARTS.isdisjoint(settings.parts):
        raise Refusal("--card-backs needs --parts to include cards or monster-cards.")
    speed = pace_from(pace)
    check_ending(output, ".pdf")
    check_apart(output, file)
    dungeon = load(file)
    if parts is None:
        settings = replace(settings, parts=booklet_parts(dungeon))
    with about(file):
        settings = replace(settings, party=_party(dungeon, party))
        if odds:
            with progress_bar(RUNS) as show:
                found = key_odds(dungeon, settings.party, lambda done, _: show(done), speed)
            settings = replace(settings, odds=found.rooms, answers=found.answers)
        booklet = lay_out(dungeon, settings)
        count = len(chosen_pages(booklet))
        if count > MANY_SHEETS and not yes and not _agreed(count):
            raise Refusal(f"that is {count:,} sheets. Add --yes to make them, or choose --pages.")
        with progress_bar(count) as show:
            data, printed = as_pdf(booklet, progress=lambda done, _: show(done))
    with replacing(output):
        write_atomically(output, data)
    for warning in printed.warnings:
        complain(f"{output}: {warning}")
    print(f"Wrote {output}: {counted(printed.pages, 'page')}")


def _parts_named(names: str) -> tuple[str, ...]:
    chosen = tuple(dict.fromkeys(names.replace(",", " ").lower().split()))
    for name in chosen or [""]:
        if name not in PARTS:
            raise Refusal(f"--parts: there is no part “{name}”. Choose from {', '.join(PARTS)}.")
    return chosen


def _party(dungeon: Dungeon, typed: str | None) -> Party | None:
    party = party_from(typed)
    if isinstance(party, Party):
        return party
    return party_of(catalogue(dungeon), party) if party else None


def _agreed(count: int) -> bool:
    """A script has nobody to ask."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr and sys.stderr.isatty()):
        return False
    print(f"That is {count:,} sheets. Make them all? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
