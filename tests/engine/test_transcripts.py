"""A few short games of each set of rules, line by line, so that any change of play can be read.

After a change that is meant: `python -m tests.engine.test_transcripts`, and read the diff.
"""

from pathlib import Path

import pytest

from designer.engine.lines import transcript
from designer.rulesets import GAMES, rulebook
from tests.engine.scenes import start

FOLDER = Path(__file__).parent / "transcripts"
SCENES = {
    "fight": "m = {monster}\n@..#.....\n...+..m..\n...#...m.",
    "trap and chest": "...#######...\n@..+..^..+..$\n...#######...",
    "secret door": "m = {monster}\n@...#....\n....?.m.$\n....#....",
}


def transcripts(rules):
    monster = rulebook(rules).library.of("monster")[0].name
    text = ""
    for title, rows in SCENES.items():
        game = start(f"rules: {rules}\n{rows.format(monster=monster)}", tactics="standard")
        outcome = game.finish()
        text += f"== {title}\n\n{transcript(game.table)}\n\n{outcome.title}: {outcome.tally}\n\n"
    return text.removesuffix("\n")


@pytest.mark.parametrize("rules", GAMES)
def test_short_games_go_as_they_were_written_down(rules):
    assert transcripts(rules) == (FOLDER / f"{rules}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    for game in GAMES:
        (FOLDER / f"{game}.txt").write_text(transcripts(game), encoding="utf-8", newline="\n")
