import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.generation.adventure import Recipe, lay_out
from designer.geometry.regions import all_regions, rooms_in
from designer.model.errors import Refusal
from designer.model.things import Chest, Door, Room
from designer.rulesets import GAMES


@pytest.mark.parametrize("seed", range(10))
def test_a_layout_has_the_rooms_asked_for_and_no_faults(seed):
    recipe = Recipe(seed, GAMES[seed % 5], 1 + 2 * seed, 1 + seed % 3, caves=seed % 2 == 1)
    dungeon = lay_out(recipe)
    rooms = [room for _, room in dungeon.all(Room)]
    assert sorted(room.number for room in rooms) == list(range(1, recipe.rooms + 1))
    assert all(room.name and room.read_aloud for room in rooms)
    assert len(dungeon.levels) == recipe.levels
    assert check(Trial(dungeon)) == []
    for level in dungeon.levels:
        assert all(len(rooms_in(level, region)) <= 1 for region in all_regions(level))


def test_a_seed_gives_one_file():
    first, again, other = (dungeon_bytes(lay_out(Recipe(seed, rooms=6))) for seed in (1, 1, 2))
    assert first == again != other


def test_every_lock_has_its_key_and_each_feature_can_be_left_out():
    full = lay_out(Recipe(3))
    locks = sorted(door.key for _, door in full.all(Door) if door.locked)
    assert len(locks) == 2
    assert locks == sorted(key for _, chest in full.all(Chest) for key in chest.treasure.keys)
    assert any(door.secret for _, door in full.all(Door))
    plain = lay_out(Recipe(3, loops=False, locks=False, secrets=False))
    assert not any(door.locked or door.secret for _, door in plain.all(Door))
    # A tree of 15 rooms has 14 passages, and each loop is one more.
    assert len(all_regions(plain.levels[0])) == 15 + 14 < len(all_regions(full.levels[0]))


def test_a_level_needs_a_room():
    with pytest.raises(Refusal, match="3 levels need at least 3 rooms"):
        lay_out(Recipe(1, rooms=2, levels=3))
