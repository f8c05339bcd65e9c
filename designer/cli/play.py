"""`overfiend play`."""

from designer.cli.files import Source, about, load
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
from designer.engine.epilogue import epilogue, goal_sentences, goals_reckoned
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.model.markup import plain


def play(
    file: Source,
    seed: Seed = None,
    party: Heroes = None,
    room: RoomNumber = None,
    tactics: Tactics = "mixed",
    house_rule: HouseRules = None,
) -> None:
    """Play one delve automatically, and print its log."""
    dice, number, dungeon = seed_from(seed), room_number(room), load(file)
    with about(file):
        delve = trial_from(dungeon, party, tactics, house_rule, number).delve()
    game = Game.start(delve, dice)
    outcome = game.finish()
    print(f"{dungeon.shown_title} · {delve.rules.book.name} · seed {dice} · {tactics} tactics")
    print(*goal_sentences(delve), "", transcript(game.table, aloud=True), "", sep="\n")
    for text in epilogue(game.table, outcome):
        print(f"{plain(text).strip()}\n")
    for line in goals_reckoned(game.table):
        print(line)
    print(f"Outcome: {outcome.ending}. {outcome.tally}.")
