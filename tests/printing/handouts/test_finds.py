"""The dungeon's own handouts on paper, and its goals and endings in the key."""

import pytest

from designer.geometry.known import torn_level
from designer.model.handouts import Handout
from designer.model.things import Chest, Door, Monster, Room, Trap, Treasure
from designer.printing.handouts.finds import sheets_of
from tests.engine.rules.test_goals import abbey, quest
from tests.engine.scenes import altered, edited

LETTER = Handout(id=80, title="To <b>Grub</b>", text="Bring ⟦b⟧cheese⟦/b⟧.")
RIDDLE = Handout(id=81, kind="riddle", text="What has a tongue?")
TRAP = Trap(id=96, at=(12, 2))


def with_secrets():
    """The last room is behind a secret door."""
    dungeon = altered(edited(abbey("dungeoneer"), put=[TRAP]), Door, 2, secret=True)
    return dungeon, next(door.id for _, door in dungeon.all(Door) if door.secret)


def piece(at=(11, 0), size=(9, 3), **fields):
    return Handout(id=82, kind="map", place={"level": 1, "at": at}, size=size, **fields)


@pytest.mark.parametrize("ink_saver", [False, True])
def test_handouts_print_with_their_own_words_and_none_for_the_overfiend(printed, ink_saver):
    dungeon = altered(with_secrets()[0], Room, 2, name="Vestry", notes="Hush", read_aloud="Damp")
    handouts = [LETTER, RIDDLE, piece(text="Dig here"), Handout(id=83, kind="picture")]
    out = printed(dungeon.but(handouts=handouts), ["handouts"], ink_saver=ink_saver)
    for words in ("To <b>Grub</b>", "Bring cheese.", "What has a tongue?", "Dig here"):
        assert words in out.text
    assert not any(word in out.text for word in ("Vestry", "Hush", "Damp", "Pip", "Bell"))
    assert not out.strays_into_margins() and not out.result.warnings


def test_a_long_letter_runs_on_to_more_sheets_and_loses_nothing(printed):
    words = [f"w{n}" for n in range(2000)]
    out = printed(abbey("d8").but(handouts=[LETTER.but(text=" ".join(words))]), ["handouts"])
    assert len(out.pages) > 1 and set(words) <= set(out.text.split())
    assert not out.strays_into_margins()


def test_a_piece_whose_level_is_gone_prints_blank_with_a_warning(printed):
    lost = piece().but(place={"level": 77, "at": (0, 0)})
    out = printed(abbey("d8").but(handouts=[lost]), ["handouts"])
    assert "no floor on it" in " ".join(out.result.warnings)


def test_a_piece_shows_only_its_area_and_the_chosen_secrets():
    dungeon, door = with_secrets()
    plain, telling = (torn_level(dungeon, piece(secrets=s)) for s in ([], [door, TRAP.id]))
    assert plain.is_floor((13, 1)) and not plain.is_floor((18, 1)) and not plain.is_floor((7, 1))
    assert telling.is_floor((18, 1)) and not telling.is_floor((21, 1))
    assert [bool(level.thing(s)) for level in (plain, telling) for s in (door, TRAP.id)] == [
        0,
        0,
        1,
        1,
    ]
    assert not (telling.count(Monster) or telling.count(Room))


def test_a_piece_is_the_same_whatever_lies_behind_a_secret_that_it_keeps(printed):
    dungeon, _ = with_secrets()
    other = edited(dungeon, remove=[TRAP], put=[Chest(id=97, at=(18, 1))])
    one, two = (printed(d.but(handouts=[piece()]), ["handouts"]) for d in (dungeon, other))
    assert one.picture().tobytes() == two.picture().tobytes()


def test_a_piece_that_is_wholly_behind_a_secret_still_shows_its_floor():
    dungeon, _ = with_secrets()
    assert torn_level(dungeon, piece((18, 0), (4, 3))).is_floor((19, 1))
    assert len(sheets_of(dungeon, piece((18, 0), (4, 3)))) == 1


def test_the_key_gives_the_goals_the_endings_and_where_each_handout_is(printed):
    held = Treasure(gold=0, items=(), handouts=(RIDDLE.id,))
    dungeon = altered(quest("dungeoneer"), Chest, treasure=held).but(handouts=[LETTER, RIDDLE])
    text = printed(dungeon, ["key"]).text
    assert "Goal. Bring the Bell to Abbot in room 1." in text
    assert "Optional goal. Lead Pip in room 4 to room 2." in text and "Slay" not in text
    assert "Optional goal. Fetch the moon. (Bring out the Moon.)" in text
    assert "Chest with a riddle (handout 2)" in text
    assert "If they win Bells ring. If they turn back Another day." in text
    assert "If they bring the Bell to Abbot in room 1 The abbot beams." in text
