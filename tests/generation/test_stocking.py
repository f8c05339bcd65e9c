import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.tally import Share
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.cli.commands import main
from designer.formats import open_dungeon
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.generation.adventure import Recipe, lay_out
from designer.generation.making import making_adventure, result_of
from designer.generation.stocking import Order, Stocked, first_guess, stock
from designer.generation.stocking.estimate import Estimate, Evidence, log_odds
from designer.generation.stocking.report import Odds
from designer.generation.stocking.sites import empty_sites, made_playable
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import Terrain
from designer.model.things import Entrance, Monster, Room
from designer.rulebook.inn import party_of
from designer.rulesets import GAMES, catalogue

SMALL = Recipe(4, "kazuhiko", rooms=5)


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as workers:
        yield workers


def filled(dungeon, difficulty, theme=""):
    return first_guess(Order(Trial(dungeon), difficulty, 1, theme))


def things(dungeon):
    return {thing.id: thing for level in dungeon.levels for thing in level.things()}


@pytest.mark.parametrize("rules", GAMES)
def test_a_crypt_is_stocked_with_its_own_kind_and_stays_sound(rules):
    dungeon = filled(lay_out(Recipe(2, rules, rooms=7)), "fair", "crypt")
    kinds = [catalogue(dungeon).entry(m, "monster") for _, m in dungeon.all(Monster)]
    assert sum("undead" in kind.like for kind in kinds) >= 1
    assert not any("goblin" in kind.like for kind in kinds)
    assert [f for f in check(Trial(dungeon)) if f.severity == "error"] == []


def test_it_is_harder_lower_down():
    dungeon = filled(lay_out(Recipe(2, rooms=20, levels=2)), "fair", "warren")
    game = catalogue(dungeon)
    upper, lower = (
        sum(game.summary(monster, "monster").boxes for monster in level.all(Monster))
        for level in dungeon.levels
    )
    assert 0 < upper < lower


def test_what_was_placed_stays_and_its_room_gets_no_more():
    before = filled(lay_out(Recipe(2, rooms=10)), "easy")
    after = filled(before, "deadly")
    level, old = after.levels[0], things(before)
    new = [thing for thing in level.things() if thing.id not in old]
    lairs = {room_at(level, monster.at).id for _, monster in before.all(Monster)}
    assert new
    assert lairs.isdisjoint(room_at(level, thing.at).id for thing in new)
    assert all(things(after)[i].at == thing.at for i, thing in old.items())


def test_one_vast_cave_with_no_key_and_no_entrance_is_stocked_in_patches():
    floor = dict.fromkeys(Box(0, 0, 72, 24).squares(), Terrain.ROUGH_FLOOR)
    dungeon, remarks, _ = made_playable(Dungeon(levels=(Level(id=1).changed(terrain=floor),)), True)
    assert "no entrance" in remarks[1]
    assert (
        len({(m.at[0] // 12, m.at[1] // 12) for _, m in filled(dungeon, "fair").all(Monster)}) > 1
    )


@pytest.mark.parametrize("seed", [8983, 3])
def test_a_cave_has_no_monster_that_is_too_big_to_leave_its_room(seed):
    dungeon = filled(lay_out(Recipe(seed, "dungeoneer", 6, 1, True)), "deadly", "cave")
    kinds = [catalogue(dungeon).entry(m, "monster").id for _, m in dungeon.all(Monster)]
    assert len(set(kinds)) > 1
    assert not any(f.kind == "confined-figure" for f in check(Trial(dungeon)))


def test_a_try_is_not_fair_if_most_parties_turn_back():
    assert Odds(*(Share(n, 80) for n in (16, 16, 0, 20))).rating == "fair"
    assert Odds(*(Share(n, 80) for n in (16, 16, 0, 60))).rating is None


def test_the_next_try_lies_between_one_too_weak_and_one_too_strong():
    tries = [Evidence(0, 24, 0, 0), Evidence(22, 24, 2, 1)]
    assert 0.5 < Estimate(log_odds(0.2), 0, 0.7, tries).step < 1.5


def test_the_runs_of_a_like_try_count_for_more_than_those_of_an_unlike_one():
    own = Evidence(2, 12, 0, 0)
    like, unlike = (
        Estimate(log_odds(0.2), 0, 0.7, [own, Evidence(12, 60, 0.05, unlikeness)])
        for unlikeness in (0.05, 1)
    )
    assert like.doubt < unlike.doubt
    assert like.chance_within(0.1, 0.3) > unlike.chance_within(0.1, 0.3)


def test_a_dungeon_that_no_party_can_finish_is_not_called_easy(workers, tmp_path):
    source = tmp_path / "sealed.txt"
    source.write_text("@...#.....##.....\n....+.....##.....\n....#.....##.....\n")
    stocked = stock(Order(Trial(open_dungeon(source)), "easy", 1), workers)
    assert not stocked.landed
    assert "cannot be rated" in stocked.report and "easy" not in stocked.report


@pytest.mark.parametrize("mark", "g$^")
def test_a_vast_hall_with_one_thing_of_the_users_is_left_alone(tmp_path, mark):
    source = tmp_path / "hall.txt"
    rows = ["@...+" + "." * 30, *["....#" + "." * 30] * 12, "....#" + "." * 29 + mark]
    source.write_text("g = Goblin\n" + "\n".join(rows))
    assert all(site.free[0][0] < 4 for site in empty_sites(open_dungeon(source), None))


def test_a_sealed_room_is_skipped_and_named(workers, tmp_path):
    source = tmp_path / "sealed.txt"
    source.write_text("@...#.....##.....\n....+.....##.....\n....#.....##.....\n")
    stocked = stock(Order(Trial(open_dungeon(source)), "easy", 1), workers)
    new = [
        t for i, t in things(stocked.dungeon).items() if i >= stocked.order.trial.dungeon.next_id
    ]
    assert any(isinstance(thing, Monster) for thing in new)
    assert all(thing.at[0] < 10 for thing in new)
    assert "No way leads from the entrance to room 3" in stocked.report


@pytest.mark.parametrize("numbered", [0, 10])
def test_only_reachable_space_is_given_a_number(numbered):
    squares = (s for x in (0, 10, 20) for s in Box.at((x, 0), (5, 5)).squares())
    level = Level(id=1).changed(
        terrain=dict.fromkeys(squares, Terrain.FLOOR),
        put=[Entrance(id=2, at=(1, 1)), Room(id=3, at=(numbered, 0), number=1)],
    )
    dungeon, *_ = made_playable(Dungeon(levels=(level,), next_id=4), True)
    assert {room.at[0] // 10 for _, room in dungeon.all(Room)} == {0, numbered // 10}


def test_floor_beyond_reach_is_mentioned_though_it_has_no_number(workers):
    squares = (s for x in (0, 10) for s in Box.at((x, 0), (5, 5)).squares())
    level = Level(id=1).changed(
        terrain=dict.fromkeys(squares, Terrain.FLOOR), put=[Entrance(id=2, at=(0, 0))]
    )
    order = Order(Trial(Dungeon(rules="kazuhiko", levels=(level,), next_id=3)), "easy", 1)
    assert "No way leads to 1 unnumbered room" in stock(order, workers).report


@pytest.mark.parametrize(("hall", "stocked"), [(12, True), (4, False)])
def test_the_first_room_is_stocked_only_if_it_is_most_of_the_map(tmp_path, hall, stocked):
    source = tmp_path / "hall.txt"
    rows = ["." * hall + wall + "...." for wall in "#+###"]
    source.write_text("@" + "\n".join(rows)[1:])
    dungeon = open_dungeon(source)
    assert any(site.free[0][0] < hall for site in empty_sites(dungeon, None)) == stocked
    in_sight = [m.at[0] < hall for _, m in filled(dungeon, "hard").all(Monster)]
    assert in_sight and not any(in_sight)


def test_the_house_lies_deeper_than_the_far_end_of_its_yard(tmp_path):
    source = tmp_path / "yard.txt"
    yard = ["@" + "." * 39, *["." * 40] * 7]
    source.write_text("\n".join(["......"] * 4 + ["#+####", *yard]))
    dungeon = open_dungeon(source)
    *outside, house = (site.free[0][1] for site in empty_sites(dungeon, None))
    assert house < 4 and len(outside) > 1


def test_no_floor_is_refused(workers):
    with pytest.raises(Refusal, match="no floor"):
        stock(Order(Trial(Dungeon()), "fair", 1), workers)


def test_only_the_chosen_rooms_are_stocked(workers):
    bare = lay_out(SMALL)
    room = max((room for _, room in bare.all(Room)), key=lambda room: room.number)
    dungeon = stock(Order(Trial(bare), "fair", 1, rooms=frozenset([room.id])), workers).dungeon
    new = [thing for i, thing in things(dungeon).items() if i >= bare.next_id]
    assert {room_at(dungeon.levels[0], thing.at).id for thing in new} == {room.id}


def test_the_command_lands_and_gives_one_file_with_any_number_of_workers(workers, tmp_path, capsys):
    dungeon, stocked, _ = result_of(making_adventure(SMALL, workers))
    assert 0.1 <= stocked.odds.danger.value < 0.3
    out = tmp_path / "made.dungeon"
    words = ["--rules", "kazuhiko", "--rooms", "5", "--seed", "4", "--jobs", "1"]
    assert main(["generate", "-o", str(out), *words]) == 0
    assert out.read_bytes() == dungeon_bytes(dungeon)
    assert stocked.report in capsys.readouterr().out


def test_the_stock_command_changes_the_game_and_keeps_the_party(tmp_path):
    source, out = tmp_path / "bare.txt", tmp_path / "out.dungeon"
    source.write_text("@..#....\n...+....\n...#....\n")
    words = ["--rules", "d8", "--party", "Fighter", "--seed", "1", "--jobs", "1"]
    assert main(["stock", str(source), "-o", str(out), *words]) == 0
    dungeon = open_dungeon(out)
    assert (dungeon.rules, dungeon.party) == ("d8", ("fighter",))
    assert any(dungeon.all(Monster))


def test_a_miss_is_owned_up_to():
    order = Order(Trial(Dungeon()), "deadly", 1)
    report = Stocked(Dungeon(), order, Odds(*(Share(n, 80) for n in (32, 8, 28, 28))), ()).report
    assert "40% in 80 delves" in report
    assert "misses deadly" in report
    assert "died in 10%, and the party was driven off in 35%" in report


@pytest.mark.parametrize(
    "words", ["--rooms 0", "--rules chess", "--difficulty odd", "--theme zoo", "--party Gnu"]
)
def test_bad_options_write_nothing(words, tmp_path, capsys):
    out = tmp_path / "made.dungeon"
    assert main(["generate", "-o", str(out), "--rooms", "2", *words.split()]) == 2
    assert words.split()[1][:3] in capsys.readouterr().err
    assert not out.exists()


def test_a_dungeon_that_is_stocked_for_a_saved_party_is_meant_for_its_living_heroes():
    dungeon = lay_out(Recipe(2, "d8", rooms=4))
    party = party_of(catalogue(dungeon), ["Fighter", "Thief", "Wizard"])
    fighter, thief, wizard = party.members
    party = party.but(members=(fighter, thief.but(dead=True), wizard))
    assert first_guess(Order(Trial(dungeon, party), "fair", 1)).party == ("fighter", "wizard")
