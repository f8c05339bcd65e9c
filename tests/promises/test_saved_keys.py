"""Every field in a saved game has a key of its own, so renaming one changes no file."""

from dataclasses import fields

import pytest

from designer.engine.board.features import Loot
from designer.engine.core.clock import Clock
from designer.engine.core.log import Began
from designer.engine.core.words import Line
from designer.rulebook.dice import Dice
from designer.rulesets import GAMES, ruleset
from tests.promises.surface import dataclasses_in


@pytest.mark.parametrize("rules", GAMES)
def test_every_saved_field_names_its_key(rules):
    game = ruleset(rules)
    for kind in dataclasses_in(
        tuple[game.figure_type, game.state_type, Dice, Loot, Line, Began, Clock]
    ):
        keys = [field.metadata.get("alias") for field in fields(kind)]
        assert all(keys) and len(set(keys)) == len(keys), kind
