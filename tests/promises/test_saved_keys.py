"""Every field in a saved game has a key of its own, so renaming one changes no file."""

from dataclasses import fields, is_dataclass
from typing import get_args, get_type_hints

import pytest

from designer.engine.board.features import Loot
from designer.engine.core.clock import Clock
from designer.engine.core.log import Began
from designer.engine.core.words import Line
from designer.rulebook.dice import Dice
from designer.rulesets import GAMES, ruleset


def dataclasses_in(hint):
    if is_dataclass(hint):
        yield hint
    inner = get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint)
    for each in inner:
        yield from dataclasses_in(each)


@pytest.mark.parametrize("rules", GAMES)
def test_every_saved_field_names_its_key(rules):
    game = ruleset(rules)
    for kind in dataclasses_in(
        tuple[game.figure_type, game.state_type, Dice, Loot, Line, Began, Clock]
    ):
        keys = [field.metadata.get("alias") for field in fields(kind)]
        assert all(keys) and len(set(keys)) == len(keys), kind
