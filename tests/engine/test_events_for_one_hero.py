"""An event that only one hero can use."""

import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.model.events import Event
from tests.engine.scenes import do, edited, labels, log, sketch, start

HALL = """
    party: Fighter, Elf, Wizard
    @......
    .......
"""


def hall(hero):
    rune = Event(id=90, at=(5, 1), name="rune", prop="inscription", when="use", action="Read it")
    rune = rune.but(hero=hero, success=[{"do": "give", "gold": 7}], success_text="It glows.")
    return edited(sketch(HALL), put=[rune])


@pytest.mark.parametrize(
    ("hero", "name"), [("Wizard", "Wendel"), (" wizard", "Wendel"), ("Elowen", "Elowen")]
)
def test_the_hero_who_is_named_steps_up(hero, name):
    game = start(hall(hero))
    do(game, (4, 1))
    do(game, f"Read it ({hero.strip()} only)")
    assert f"{name} chooses “Read it”" in log(game)
    assert "It glows." in log(game)


def test_nobody_else_can_do_it():
    game = start(hall("Thief"))
    do(game, (4, 1))
    do(game, "Read it (Thief only)")
    assert "can do nothing with the rune" in log(game)
    assert "It glows." not in log(game)
    assert "Read it (Thief only)" in labels(game)


def test_the_checker_says_when_that_hero_is_not_in_the_party():
    def findings(hero):
        return " ".join(finding.message for finding in check(Trial(hall(hero))))

    assert "only for “Thief”, who is not in the party" in findings("Thief")
    assert "only for" not in findings("Wizard")
