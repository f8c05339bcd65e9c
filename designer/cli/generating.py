"""`overfiend generate` and `overfiend stock`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from designer.analysis.simulate.workers import MAX_JOBS, Workers
from designer.cli.files import Source, Target, about, check_apart, check_ending, load, replacing
from designer.cli.options import (
    GameId,
    Heroes,
    HouseRules,
    Jobs,
    Seed,
    Tactics,
    any_case,
    band_from,
    count_from,
    party_from,
    room_from,
    seed_from,
    trial_from,
    whole_number,
)
from designer.cli.terminal import complain, progress_bar
from designer.editing.switching import Switch
from designer.formats import SUFFIX, save_dungeon
from designer.generation import adventure, stocking
from designer.generation.making import Making, making_adventure, result_of, stocking_map
from designer.generation.outline import MOST_LEVELS, MOST_ROOMS
from designer.generation.stocking.length import MOST_MINUTES
from designer.generation.themes import theme_called, theme_files
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.rulesets import GAMES, rulebook

Band = Annotated[
    str, typer.Option(metavar="WORD", callback=any_case, help="easy, fair, hard or deadly.")
]
Theme = Annotated[
    str,
    typer.Option(
        metavar="WORD",
        callback=any_case,
        help=f"{', '.join(theme_files(own=False))}, or one of your own. One to suit, if not given.",
    ),
]
Minutes = Annotated[
    str | None, typer.Option(metavar="N", help="How long it should take at the table.")
]


def generate(
    output: Target,
    rules: GameId = adventure.Recipe.rules,
    rooms: Annotated[
        str | None,
        typer.Option(
            metavar="N", help=f"How many in all: {adventure.USUAL_ROOMS}, or to fill --minutes."
        ),
    ] = None,
    minutes: Minutes = None,
    levels: Annotated[str, typer.Option(metavar="N", help="How many they lie on.")] = "1",
    seed: Seed = None,
    caves: Annotated[bool, typer.Option("--caves", help="Not rooms and corridors.")] = False,
    theme: Theme = "",
    difficulty: Band = "fair",
    empty: Annotated[bool, typer.Option("--empty", help="Leave it unstocked.")] = False,
    party: Heroes = None,
    tactics: Tactics = "mixed",
    house_rule: HouseRules = None,
    jobs: Jobs = None,
) -> None:
    """Make an adventure: a story, its map and its monsters."""
    check_ending(output, SUFFIX)
    dice = seed_from(seed)
    recipe = adventure.Recipe(
        dice,
        rules,
        None if rooms is None else count_from("--rooms", rooms, MOST_ROOMS),
        count_from("--levels", levels, MOST_LEVELS),
        caves or None,
        theme,
        minutes=_minutes_from(minutes),
        difficulty=band_from(difficulty),
        party=party_from(party),
        tactics=tactics,
        house_rules=tuple(house_rule or ()),
    )
    if empty:
        dungeon, report = adventure.lay_out(recipe), "It is not stocked."
    else:
        dungeon, report = _made(partial(making_adventure, recipe), _workers(jobs))
    with replacing(output):
        save_dungeon(dungeon, output)
    print(f"{dungeon.shown_title}, from seed {dice}. {report}\nWrote {output}")


def stock(
    file: Source,
    output: Target,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="GAME", callback=any_case, help=f"Change to it first: {', '.join(GAMES)}."
        ),
    ] = None,
    difficulty: Band = "fair",
    minutes: Minutes = None,
    seed: Seed = None,
    theme: Theme = "",
    story: Annotated[
        bool, typer.Option("--story", help="Add a villain, a goal, puzzles and text too.")
    ] = False,
    room: Annotated[
        list[str] | None, typer.Option(metavar="N", help="Only this room. May be repeated.")
    ] = None,
    party: Heroes = None,
    tactics: Tactics = "mixed",
    house_rule: HouseRules = None,
    jobs: Jobs = None,
) -> None:
    """Put monsters, traps and treasure in the empty rooms."""
    check_ending(output, SUFFIX)
    check_apart(output, file)
    dice, band, workers = seed_from(seed), band_from(difficulty), _workers(jobs)
    numbers = [whole_number("--room", typed) for typed in room or ()]
    if (length := _minutes_from(minutes)) and numbers:
        raise Refusal("--minutes is for a whole dungeon, so it cannot go with --room.")
    if story and numbers:
        raise Refusal("--story is for a whole dungeon, so it cannot go with --room.")
    if theme:
        theme_called(theme)
    game = None if rules is None else rulebook(rules).id
    dungeon = load(file)
    with about(file):
        if game and game != dungeon.rules:
            dungeon = _changed_to(game, dungeon)
        rooms = frozenset(room_from(dungeon, number).id for number in numbers) or None
        trial = trial_from(dungeon, party, tactics, house_rule)
        order = stocking.Order(trial, band, dice, theme, rooms, length)
        dungeon, report = _made(partial(stocking_map, order, story), workers)
    with replacing(output):
        save_dungeon(dungeon, output)
    print(f"Stocked from seed {dice}. {report}\nWrote {output}")


def _changed_to(game: str, dungeon: Dungeon) -> Dungeon:
    switch = Switch(dungeon, game)
    if lacking := [each.old.name for each in switch.plan().values() if not each.found]:
        complain(f"{rulebook(game).name} has nothing like: {', '.join(lacking)}.")
    return switch.done()


def _minutes_from(typed: str | None) -> int | None:
    return None if typed is None else count_from("--minutes", typed, MOST_MINUTES)


def _workers(jobs: str | None) -> Workers:
    return Workers(None if jobs is None else count_from("--jobs", jobs, MAX_JOBS))


def _made(work: Callable[[Workers], Making], workers: Workers) -> tuple[Dungeon, str]:
    with workers, progress_bar(100) as progress:
        made = result_of(work(workers), lambda share: progress(int(100 * share)))
    return made.dungeon, made.report
