import pytest

from designer.model.terrain import Terrain
from designer.model.text_edits import plays_alike, with_text_of
from designer.model.things import Door, Label, Monster, Room
from tests.engine.scenes import altered, sketch

DEN = sketch("g = Goblin\n..#..\n@.+.g")


def labelled(dungeon):
    level = dungeon.levels[0].changed(put=[Label(id=dungeon.next_id, at=(40, 40), text="Beware")])
    return dungeon.with_level(level).but(next_id=dungeon.next_id + 1)


@pytest.mark.parametrize(
    "edited",
    [
        DEN.but(title="Den", introduction="Once", theme="blue"),
        DEN.with_level(DEN.levels[0].but(name="Cellar")),
        altered(DEN, Room, name="Hall", read_aloud="It is damp.", notes="Very."),
        altered(DEN, Monster, name="Snik"),
        labelled(DEN),
    ],
)
def test_text_makes_no_difference_to_play(edited):
    assert edited != DEN
    assert plays_alike(DEN, edited) and plays_alike(edited, DEN)


@pytest.mark.parametrize(
    "edited",
    [
        altered(DEN, Door, key="brass"),
        altered(DEN, Room, lit=True),
        altered(DEN, Monster, stance="sleep"),
        DEN.but(party=("elf",)),
        DEN.with_level(DEN.levels[0].changed(terrain={(40, 40): Terrain.FLOOR})),
        DEN.but(levels=(*DEN.levels, DEN.levels[0].but(id=99))),
    ],
)
def test_anything_else_does(edited):
    assert not plays_alike(DEN, edited) and not plays_alike(edited, DEN)


def test_a_new_label_takes_no_id_from_a_game_in_progress():
    named = altered(DEN, Room, name="Hall")
    assert with_text_of(DEN, labelled(named)) == named
