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
from designer.engine.game import Game
from designer.engine.lines import transcript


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
    print(f"{delve.goal}\n\n{transcript(game.table)}\n")
    print(f"Outcome: {outcome.ending}. {outcome.tally}.")
