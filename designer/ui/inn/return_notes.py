"""The words for a dungeon that a party has been in before."""

from designer.engine.board.board import GroundRules
from designer.engine.board.compile import compile_board
from designer.engine.campaign.matching import unmatched
from designer.model.campaign import LeftDungeon
from designer.model.dungeon import Dungeon
from designer.rulesets import catalogue
from designer.text import counted, day_in_words, listed


def how_left(left: LeftDungeon) -> str:
    rooms = sum(bool(patch.room) and patch.searches is not None for patch in left.seen)
    day = day_in_words(left.day)
    work = "their work done" if left.won else "work still to do"
    return (
        f"They left{f' on {day}' * bool(day)}, with {counted(rooms, 'room')} explored and {work}."
    )


def changes_since(left: LeftDungeon, dungeon: Dungeon) -> str:
    """Nothing, if all that they remember is still there."""
    missing = unmatched(left, compile_board(catalogue(dungeon), dungeon, GroundRules()))
    words = f"The design has changed since. Not matched, and so forgotten: {listed(missing)}."
    return words if missing else ""
