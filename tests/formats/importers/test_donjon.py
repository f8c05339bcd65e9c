import pytest

from designer.formats.native.validate import check_dungeon
from designer.geometry.regions import region_at
from designer.model.errors import BadFile
from designer.model.events import Event
from designer.model.grid import Edge
from designer.model.things import Chest, Door, Monster, Room, Stairs, Trap
from designer.rulesets import GAMES, rulebook
from tests.formats.maps import BITS, TSV, cells, donjon, opened, walks


def kinds(dungeon):
    return [m.profile(dungeon.rules, "monster").entry for _, m in dungeon.all(Monster)]


def test_doors_take_their_locks_and_traps_from_the_rooms_words(tmp_path):
    dungeon = opened(tmp_path, donjon()).dungeon
    assert [(d.edge, d.secret, d.locked, d.trapped, d.notes) for _, d in dungeon.all(Door)] == [
        (Edge(5, 2, "west"), False, False, False, "Unlocked Oak Door"),
        (Edge(9, 2, "west"), True, True, True, "Secret Locked Oak Door\nTrap: Darts: 1d4"),
        (Edge(12, 2, "west"), False, False, True, ""),
    ]
    assert [(s.way, s.facing) for _, s in dungeon.all(Stairs)] == [("up", "west"), ("down", "east")]
    assert dungeon.entrance.at == (1, 2)


def test_rooms_and_corridors_are_stocked_and_keep_every_word(tmp_path):
    result = opened(tmp_path, donjon())
    dungeon, [level] = result.dungeon, result.dungeon.levels
    guard, vault = level.all(Room)
    assert (dungeon.title, dungeon.introduction) == ("The Café Cellar", "History: Dug by moles.")
    assert guard.read_aloud == "Onions hang from the beams"
    assert all(words in guard.notes for words in ("Ogre Zombie", "9 sp", "2. Owlbear; hungry"))
    assert kinds(dungeon) == ["goblin", "goblin"]
    assert all(m.at in region_at(level, guard.at) for m in level.all(Monster))
    assert [(c.hidden, c.locked, c.trapped) for c in level.all(Chest)] == [(True, True, False)]
    assert "5 gp" in vault.notes
    assert [trap.at for trap in level.all(Trap)] == [(3, 2), (10, 2)]
    assert [(t.at, t.success_text) for t in level.all(Event)] == [((2, 2), "A draught blows")]
    [row] = dungeon.wanderers.rows
    assert (row.entries, row.fewest, row.most) == ({"dungeoneer": "skeleton"}, 1, 4)
    assert "2 rooms, 3 doors" in result.summary
    assert any("only in the notes: Ogre Zombie, Owlbear" in remark for remark in result.report)


@pytest.mark.parametrize("game", GAMES)
def test_the_users_own_monsters_are_placed_in_any_game(tmp_path, game):
    usual = rulebook(game).library.of("monster")[0]
    own = [usual.but(id="mine", name="Ogre zombie"), usual.but(id="spare", name="Spare")]
    dungeon = opened(tmp_path, donjon(), game, own).dungeon
    assert (dungeon.rules, kinds(dungeon)[0], dungeon.entries) == (game, "mine", (own[0],))
    check_dungeon(dungeon, "imported")


def test_a_crowd_that_does_not_fit_is_reported(tmp_path):
    page = donjon()
    page["rooms"][1]["contents"]["inhabited"] = "9999 x Goblin"
    result = opened(tmp_path, page)
    assert len(kinds(result.dungeon)) == 7
    assert any("no space" in remark for remark in result.report)


def test_caves_are_rough_and_their_rooms_follow_the_cells(tmp_path):
    rooms = [None, {"id": 1}, {"id": 2}, {"id": 3, "contents": {"summary": "Bats"}}]
    page = {"cell_bit": BITS, "cells": cells("#11##2", "111222", ".1##22"), "rooms": rooms}
    result = opened(tmp_path, page)
    [level] = result.dungeon.levels
    assert all(level.terrain(square).rough for square in level.floor())
    assert [len(region_at(level, room.at)) for room in level.all(Room)] == [6, 6]
    assert "Bats" in result.dungeon.introduction
    assert "entrance was guessed" in result.report[0]


def test_a_tsv_has_doors_stairs_and_rooms(tmp_path):
    dungeon = opened(tmp_path, TSV).dungeon
    [level] = dungeon.levels
    assert [(d.edge, d.secret) for d in level.all(Door)] == [
        (Edge(3, 0, "west"), False),
        (Edge(3, 2, "north"), True),
    ]
    assert [(s.at, s.size, s.way, s.facing) for s in level.all(Stairs)] == [
        ((0, 0), (2, 1), "up", "west"),
        ((3, 3), (1, 1), "down", "south"),
    ]
    assert (dungeon.title, level.floor_count(), level.count(Room)) == ("Some map", 9, 1)


@pytest.mark.parametrize(
    "text",
    [
        *(TSV.replace("\t", separator) for separator in ",;|"),
        TSV.lower(),
        TSV.replace("F", '"F" '),
        TSV.replace("\n", "\n\n"),
        TSV.replace("\n", "\n\n", 2),
        "My map\n" + TSV,
        "\n".join(row.rstrip("\t") for row in TSV.split("\n")),
    ],
)
def test_a_tsv_may_have_been_through_a_spreadsheet(tmp_path, text):
    assert opened(tmp_path, text).dungeon == opened(tmp_path, TSV).dungeon


def test_an_unknown_code_is_reported(tmp_path):
    assert "unknown code came in as floor (at 2, 0)" in opened(tmp_path, "F\tF\tZZ").report[0]


@pytest.mark.parametrize("contents", ["F\t" * 2000, donjon() | {"cells": [[4] * 2000]}], ids="tj")
def test_a_map_wider_than_the_world_is_refused(tmp_path, contents):
    with pytest.raises(BadFile, match=r"1,?024"):
        opened(tmp_path, contents)


@pytest.mark.parametrize("summary", ["", "2 x Goblin", "2 x Goblin and 3 x Skeleton"])
def test_every_creature_in_a_rooms_list_is_placed_once(tmp_path, summary):
    page = donjon()
    lines = ["2 x Goblin (cr 1/4)", "--", "3 x Skeleton", "Goblin: CR 1, hp 5", "Treasure: 2 gp"]
    page["rooms"][1]["contents"] = {"inhabited": summary, "detail": {"monster": lines}}
    result = opened(tmp_path, page)
    assert kinds(result.dungeon) == ["goblin"] * 2 + ["skeleton"] * 3
    assert any(remark.endswith("only in the notes: Owlbear.") for remark in result.report)


def test_wanderers_may_be_plural_and_busy(tmp_path):
    table = {"1": "1d4 Zombies, scavenging for food and treasure", "2": "4 x Harpies, 2 Werewolves"}
    usual = rulebook("dungeoneer").library.of("monster")[0]
    own = [usual.but(id=name.lower(), name=name) for name in ("Harpy", "Werewolf")]
    result = opened(tmp_path, donjon() | {"wandering_monsters": table}, "", own)
    rows = result.dungeon.wanderers.rows
    assert [row.entries["dungeoneer"] for row in rows] == ["zombie", "harpy", "werewolf"]
    assert any(remark.endswith("only in the notes: Ogre Zombie.") for remark in result.report)


@pytest.mark.parametrize("sides", [0, 3, 4, 5, 6, 7, 8])
@pytest.mark.parametrize("across", [3, 5, 7])
def test_a_shaped_room_keeps_its_shape_and_is_reached_from_every_door(tmp_path, sides, across):
    rows = ["<+" + "1" * across + "##", *["##" + "1" * across + "##"] * (across - 1)]
    rows[1] = rows[1][:-2] + "+."
    shape = {"shape": "polygon", "polygon": sides} if sides else {"shape": "circle"}
    room = {"id": 1, "contents": {"detail": {"hidden_treasure": "5 gp"}}} | shape
    page = {"cell_bit": donjon()["cell_bit"], "cells": cells(*rows), "rooms": [room]}
    [level] = opened(tmp_path, page).dungeon.levels
    [pin], [chest] = level.all(Room), level.all(Chest)
    assert level.count(Door) == 2 and walks(level, (0, 0), (across + 3, 1))
    assert chest.at in region_at(level, pin.at) and (2, 0) in region_at(level, pin.at)
    assert level.cuts_in(level.bounds())
    if across == 7 and sides in (0, 4, 8):
        assert not level.is_floor((2, 6))
