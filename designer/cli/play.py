"""`overfiend play`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from designer.cli.files import about, load
from designer.cli.options import (
    Heroes,
    HouseRules,
    RoomNumber,
    Seed,
    Tactics,
    room_number,
    seed_from,
    trial_from,
)
from designer.cli.terminal import complain
from designer.engine.epilogue import epilogue, goal_sentences, goals_reckoned
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.formats.native.saved_game import is_saved_game, open_game
from designer.model.errors import BadFile
from designer.model.markup import plain
from designer.rulebook.dice import RealDice
from designer.text import listed

_Played = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        readable=False,
        help="A .dungeon file, a text sketch, another program’s map, or a saved game.",
    ),
]


def play(
    file: _Played,
    seed: Seed = None,
    party: Heroes = None,
    room: RoomNumber = None,
    tactics: Tactics = "mixed",
    house_rule: HouseRules = None,
) -> None:
    """Play one delve automatically, or a saved game on to its end, and print its log."""
    if is_saved_game(file):
        given = {"--seed": seed, "--party": party, "--room": room, "--house-rule": house_rule}
        game, dice = _resumed(file, tactics, [name for name, value in given.items() if value])
    else:
        dice, number, dungeon = seed_from(seed), room_number(room), load(file)
        with about(file):
            trial = trial_from(dungeon, party, tactics, house_rule, number).delve()
        game = Game.start(trial, dice)
    outcome, delve = game.finish(), game.table.delve
    title, book = delve.dungeon.shown_title, delve.rules.book
    print(f"{title} · {book.name} · seed {dice} · {delve.tactics} tactics")
    print(*goal_sentences(delve), "", transcript(game.table, aloud=True), "", sep="\n")
    for text in epilogue(game.table, outcome):
        print(f"{plain(text).strip()}\n")
    for line in goals_reckoned(game.table):
        print(line)
    print(f"Outcome: {outcome.ending}. {outcome.tally}.")


def _resumed(file: Path, tactics: str, options: list[str]) -> tuple[Game[Any], int]:
    """With its seed. The app rolls from here on, even if the table had real dice."""
    record, remark = open_game(file)
    options += ["--tactics"] * (tactics not in ("mixed", record.delve.tactics))
    if options:
        raise BadFile(file, f"a saved game goes on as it was set up. Leave out {listed(options)}.")
    if remark:
        complain(f"{file}: {remark}")
    record.game.table.dice.real = RealDice.NONE
    return record.game, record.seed
