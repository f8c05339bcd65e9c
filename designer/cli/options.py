"""The options of the commands that play: who goes, where, and with which dice."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from designer.analysis.simulate.minutes import PACES, Pace
from designer.analysis.simulate.tally import BANDS, Difficulty
from designer.analysis.simulate.trial import Trial
from designer.formats.native.party_file import SUFFIX, read_party
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.model.things import Room
from designer.rulebook.dice import fresh_seed
from designer.rulesets import GAMES


def any_case(typed: str | None) -> str | None:
    """For an option that takes an id, which the window shows with a capital."""
    return typed and typed.strip().casefold()


Seed = Annotated[str | None, typer.Option(metavar="N", help="The same seed gives the same result.")]
GameId = Annotated[
    str, typer.Option(metavar="GAME", callback=any_case, help=f"{', '.join(GAMES)}.")
]
Heroes = Annotated[
    str | None, typer.Option(metavar="HEROES", help='Kinds, as in "Fighter,Elf", or a .party file.')
]
RoomNumber = Annotated[
    str | None, typer.Option(metavar="N", help="Play only the encounter in this room.")
]
Tactics = Annotated[
    str,
    typer.Option(
        metavar="TEMPER", callback=any_case, help="mixed, cautious, standard or reckless."
    ),
]
PaceName = Annotated[
    str,
    typer.Option(
        metavar="SPEED", callback=any_case, help="For the minutes: brisk, steady or leisurely."
    ),
]
HouseRules = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Switch one on. May be repeated.")
]
Jobs = Annotated[
    str | None, typer.Option(metavar="N", help="How many processes. It never changes the result.")
]


def whole_number(option: str, typed: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,100}", typed.strip()):
        raise Refusal(f"{option} takes a whole number, such as 7, and not “{typed[:40]}”.")
    return int(typed)


def count_from(option: str, typed: str, most: int) -> int:
    if not 1 <= (number := whole_number(option, typed)) <= most:
        raise Refusal(f"{option} must be from 1 to {most:,}.")
    return number


def band_from(typed: str) -> Difficulty:
    for band in BANDS:
        if band == typed:
            return band
    raise Refusal(f"there is no difficulty called “{typed[:40]}”. Choose from {', '.join(BANDS)}.")


def seed_from(typed: str | None) -> int:
    return fresh_seed() if typed is None else whole_number("--seed", typed)


def pace_from(typed: str) -> Pace:
    if typed not in PACES:
        raise Refusal(f"there is no pace “{typed[:40]}”. Choose from {', '.join(PACES)}.")
    return typed


def room_number(typed: str | None) -> int | None:
    return None if typed is None else whole_number("--room", typed)


def trial_from(
    dungeon: Dungeon,
    party: str | None,
    tactics: str,
    house_rules: list[str] | None,
    room: int | None = None,
) -> Trial:
    room_id = None if room is None else room_from(dungeon, room).id
    return Trial(dungeon, party_from(party), tactics, tuple(house_rules or ()), room_id)


def party_from(typed: str | None) -> tuple[str, ...] | Party:
    """Kinds of hero, or a saved party. What looks like a file's name is never taken for a kind."""
    if typed is None:
        return ()
    there = os.path.isfile(typed)  # noqa: PTH113 (pathlib raises for a long list of kinds)
    if there or typed.lower().endswith(SUFFIX) or re.search(r"[/\\]", typed):
        return read_party(Path(typed))
    if kinds := tuple(kind for kind in typed.split(",") if kind.strip()):
        return kinds
    raise Refusal('--party names nobody. Try --party "Fighter,Elf".')


def room_from(dungeon: Dungeon, number: int) -> Room:
    """By its number in the key."""
    rooms = {room.number: room for _, room in dungeon.all(Room)}
    if number not in rooms:
        advice = f"The rooms go from {min(rooms)} to {max(rooms)}." if rooms else "It has none."
        raise Refusal(f"there is no room {number}. {advice}")
    return rooms[number]
