import pytest

from designer.analysis.advice.advice import Adviser
from designer.analysis.advice.tweaks import RoomTweaks
from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.formats import open_dungeon
from designer.model.errors import Refusal
from designer.model.grid import Edge
from designer.model.terrain import Wall
from designer.model.things import Chest, Monster, Room, Trap
from tests.engine.mazes import SAMPLES
from tests.engine.scenes import altered, sketch

DEN = """
    party: Dwarf
    z = Zombie
    ..###.z..
    @...+..^.
    ..###...z
"""


def tweaks(dungeon, number, way):
    level, room = next(pair for pair in dungeon.all(Room) if pair[1].number == number)
    return {tweak.words: tweak for tweak in getattr(RoomTweaks(dungeon, level, room), way)()}


def test_each_kind_of_edit_does_what_it_says():
    dungeon = altered(sketch(DEN), Trap, profiles={"trap": "tough"})
    easier, harder = tweaks(dungeon, 2, "easier"), tweaks(dungeon, 2, "harder")

    def kinds(changed, kind, role):
        return [thing.profile("dungeoneer", role).entry for _, thing in changed.all(kind)]

    assert kinds(easier["Take Zombie 2 out of room 2"].edit(dungeon), Monster, "monster") == [
        "zombie"
    ]
    swapped = easier["Make Zombie 2 in room 2 a Skeleton"].edit(dungeon)
    assert kinds(swapped, Monster, "monster") == ["zombie", "skeleton"]
    softened = easier["Make the tough trap in room 2 a simple trap"].edit(dungeon)
    assert kinds(softened, Trap, "trap") == ["simple"]
    assert len(kinds(harder["Add 2 × Zombie to room 2"].edit(dungeon), Monster, "monster")) == 4
    (potion,) = tweaks(dungeon, 1, "potion").values()
    assert next(potion.edit(dungeon).all(Chest))[1].treasure.items == ("potion-of-healing",)
    wide = harder["Widen the way into room 2 to two squares"].edit(dungeon)
    assert wide.levels[0].floor_count() == dungeon.levels[0].floor_count() + 1


def test_monsters_of_a_kind_are_made_frailer_or_hardier_together():
    dungeon = sketch(DEN)
    for way, toughness in (("easier", 3), ("easier", 2), ("harder", 6)):
        tweak = tweaks(dungeon, 2, way)[f"Give each Zombie in room 2 Toughness {toughness}, not 4"]
        zombies = [zombie for _, zombie in tweak.edit(dungeon).all(Monster)]
        changes = [zombie.profile("dungeoneer", "monster").overrides for zombie in zombies]
        assert changes == [{"toughness": toughness}] * 2


def test_an_empty_room_is_offered_stronger_kinds_than_the_dungeon_has():
    dungeon = sketch("g = Goblin\n@.#...\n.g+...\n..#...")
    offers = tweaks(dungeon, 2, "harder")
    assert "Add a Goblin to room 2" in offers
    assert len([words for words in offers if words.startswith("Add 2 × ")]) == 3


def test_a_wide_way_in_can_be_narrowed():
    dungeon = sketch("z = Zombie\n@.....\n.....z")
    level = dungeon.levels[0]
    edges = [Edge(3, y, "west") for y in (0, 1)]
    level = level.changed(
        walls=dict.fromkeys(edges, Wall.OPENING), put=[Room(id=90, at=(4, 0), number=2)]
    )
    dungeon = dungeon.with_level(level).but(next_id=91)
    narrow = tweaks(dungeon, 2, "easier")["Narrow the way into room 2 to one square"].edit(dungeon)
    assert sorted(map(narrow.levels[0].barrier, edges)) == [Wall.OPENING, Wall.THIN]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_no_edit_puts_an_error_into_a_sample(sample):
    dungeon = open_dungeon(sample)
    for way in ("easier", "harder"):
        for tweak in list(tweaks(dungeon, 2, way).values())[-3:]:
            try:
                edited = tweak.edit(dungeon)
            except Refusal:
                continue
            assert edited != dungeon
            assert [f.message for f in check(Trial(edited)) if f.severity == "error"] == []


@pytest.fixture
def adviser(workers, monkeypatch):
    """These edits differ so plainly that fewer runs rank them, and prove them by the same test."""
    monkeypatch.setattr("designer.analysis.advice.advice._SIFT", 10)
    monkeypatch.setattr("designer.analysis.advice.advice._WEIGH", 40)
    monkeypatch.setattr("designer.analysis.advice.advice._CONFIRM", 100)

    def ask(scene, target):
        advice = Adviser(workers, Trial(sketch(scene), tactics="reckless"), target, 1)
        while advice.running:
            advice.poll(None)
        return advice

    return ask


def test_a_deadly_room_is_made_easier_and_the_gain_is_confirmed(adviser):
    advice = adviser("party: Thief\ng = Goblin\n@g\n.g", "fair")
    best = advice.suggestions[0]
    assert best.after.any_death.interval[1] < best.before.any_death.interval[0]
    assert best.after.runs == best.before.runs == 100 and advice.progress == 1


def test_an_easy_room_is_made_harder(adviser):
    best = adviser("party: Fighter\ng = Goblin\n@..\n..g\n...", "hard").suggestions[0]
    assert best.before.any_death.value < 0.1 < best.after.any_death.value


def test_a_change_that_goes_too_far_is_called_so_and_never_joined_to_another(adviser):
    advice = adviser("party: Thief\nd = Devil\n@d\n..", "fair")
    assert [offer.words for offer in advice.suggestions] == ["Take Devil out of room 1"]
    assert advice.remark.startswith("None of these stops at fair.")


def test_nothing_is_offered_for_what_is_right_already(adviser):
    advice = adviser("party: Dwarf\ng = Goblin\n@g\n..", "easy")
    assert (advice.suggestions, advice.remark) == ([], "It is easy already.")
