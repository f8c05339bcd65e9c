from dataclasses import replace

import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.assumptions import assumed
from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.tally import Share
from designer.analysis.simulate.trial import Trial
from designer.cli.commands import main
from designer.engine.board.grid import tile_at
from designer.formats import open_dungeon
from designer.generation.stocking import Order, Stocked, first_guess, rooms_for
from designer.generation.stocking.bestiary import bestiary_for
from designer.generation.stocking.evenings import cut_out, sittings
from designer.generation.stocking.report import Evening, Odds
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.numbers import Wanderer, Wanderers
from designer.model.things import Chest, Monster, Room, Trap
from designer.rulesets import GAMES, catalogue
from tests.generation.orders import told

MAPS = ["watabou/ragerock.json", "donjon/small_5e.json", "uvtt/red_tower.dd2vtt"]


def added(order, dungeon, kind):
    """With the id of each one's room."""
    new = ((level, t) for level, t in dungeon.all(kind) if t.id >= order.trial.dungeon.next_id)
    return [(room_at(level, thing.at).id, thing) for level, thing in new]


def contents(order):
    dungeon, by_room = first_guess(order), {room: [] for room in order.beats}
    for kind in (Monster, Trap, Chest):
        for room, thing in added(order, dungeon, kind):
            by_room[room].append((thing.type, thing.at, thing.profiles))
    return by_room


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(("difficulty", "theme"), [("easy", "crypt"), ("deadly", "warren")])
def test_each_room_gets_what_its_beat_allows_and_the_villain_is_toughest(rules, difficulty, theme):
    order = told(3, rules, difficulty, theme=theme)
    dungeon, beats = first_guess(order), order.beats
    monsters, traps, chests = (
        {beats[room] for room, _ in added(order, dungeon, kind)} for kind in (Monster, Trap, Chest)
    )
    assert monsters <= {"fight", "lieutenant", "finale", "setback"}
    assert traps.isdisjoint({"opening", "talk", "feat"})
    assert "setback" in monsters | traps
    assert chests == {"treasure", "reward"} & set(beats.values())
    assert [f for f in check(Trial(dungeon)) if f.severity == "error"] == []

    game, bestiary = catalogue(dungeon), bestiary_for(order.trial, order.gentle)

    def worth(monster):
        ladder = bestiary.ladder(bestiary.breed(game.entry(monster, "monster")))
        overrides = monster.profile(rules, "monster").overrides
        return next(breed for breed in ladder if dict(breed.overrides) == overrides)

    (villain,) = (m for _, m in dungeon.all(Monster) if m.name.startswith("Finale"))
    others = [worth(m) for _, m in dungeon.all(Monster) if m is not villain]
    assert all(b.might < worth(villain).might and b.boxes <= worth(villain).boxes for b in others)


def test_a_large_villain_keeps_all_but_its_kind_and_stays_in_its_room():
    order = told(1, "dungeoneer", "fair")
    order = replace(order, leaders=dict.fromkeys([*order.leaders][-1:], ("ogre",)))
    (named,) = order.leaders
    (level, before), (_, after) = order.trial.dungeon.find(named), first_guess(order).find(named)
    assert (after.profile("dungeoneer", "monster").entry, after.size) == ("ogre", (2, 2))
    assert after.but(profiles={}, size=(1, 1), at=before.at) == before
    assert {room_at(level, square) for square in after.box.squares()} == {room_at(level, before.at)}


def test_a_leader_who_is_not_on_the_map_is_refused():
    with pytest.raises(Refusal, match="no longer on the map"):
        first_guess(replace(told(1, "d8", rooms=3), leaders={9_999: ("ogre",)}))


def test_rolling_one_room_again_changes_no_other():
    order = told(2, "fudge")
    room = next(room for room, beat in order.beats.items() if beat == "fight")
    before = contents(order)
    after = contents(replace(order, seed=77, room_seeds={**order.room_seeds, room: "again"}))
    assert [each for each in before if before[each] != after[each]] == [room]


def test_a_longer_evening_has_more_monsters():
    short, long = (first_guess(told(2, "quantum", minutes=minutes)) for minutes in (40, 200))
    assert len(list(short.all(Monster))) < len(list(long.all(Monster)))


def test_wanderers_come_from_the_theme_unless_the_user_has_set_some():
    order = told(1, "quantum", rooms=5, theme="crypt")
    rows = first_guess(order).wanderers.rows
    assert rows and {row.entries["quantum"] for row in rows} <= {"skeleton", "zombie"}
    own = Wanderers(every=7, rows=(Wanderer(entries={"quantum": "wolf"}),))
    order = replace(order, trial=Trial(order.trial.dungeon.but(wanderers=own)))
    assert first_guess(order).wanderers == own


def test_each_evening_of_a_great_dungeon_can_be_won_by_itself():
    order = told(1, "quantum", "easy", rooms=36, levels=2)
    dungeon = first_guess(order)
    delve = Trial(dungeon).delve()
    evenings = sittings(delve.board, 12, [])
    assert sorted(room for each in evenings for room in each.rooms) == sorted(order.beats)
    for evening in evenings:
        part = cut_out(dungeon, delve.board, evening)
        assert {room.id for _, room in part.all(Room)} == set(evening.rooms)
        assert simulate(Trial(part), 1, 3).endings["victory"]
    assert "an evening at a time" in assumed(delve)


def test_the_report_tells_of_evenings_and_of_minutes_that_were_missed():
    order, odds = Order(Trial(Dungeon()), "fair", 1, minutes=20), Odds(*[Share(12, 60)] * 4)
    evenings = Evening((1, 2), odds, 70), Evening((3, 4), odds, 90)
    report = Stocked(Dungeon(), order, odds, (), 160, evenings).report
    assert "2 evenings of about 2 rooms, with a rested party for each" in report
    assert "start at rooms 1 and 3" in report
    assert "about 80 minutes" in report and "nearest to 20 minutes" in report
    assert "nearest" not in Stocked(Dungeon(), order, odds, (), 23).report


def test_minutes_size_the_dungeon_but_every_level_gets_a_room(tmp_path):
    out = tmp_path / "made.dungeon"
    for words, rooms in (("120", rooms_for(120, "d8", 4, "fair")), ("20 --levels 10", 10)):
        command = f"generate --rules d8 --empty --seed 1 --minutes {words}".split()
        assert main([*command, "-o", str(out)]) == 0
        assert len(list(open_dungeon(out).all(Room))) == rooms
    assert rooms_for(120, "d8", 6, "fair") < rooms_for(120, "d8", 2, "fair")


@pytest.mark.parametrize("name", MAPS)
def test_a_strangers_map_keeps_its_things_and_gets_none_in_sight_or_penned_in(shared, name):
    order = Order(Trial(open_dungeon(shared / "formats/files" / name)), "deadly", 1)
    before, after = order.trial.dungeon, first_guess(order)
    for thing in (thing for level in before.levels for thing in level.things()):
        kept = after.find(thing.id)[1]
        assert (kept.but(number=thing.number) if isinstance(kept, Monster) else kept) == thing
    delve = Trial(after).delve()
    seen = delve.views.seen_from(delve.board.entrance, delve.board.first_states)
    new = {m.id: m for _, m in added(order, after, Monster)}
    assert new
    assert seen.isdisjoint(tile_at(0, s) for m in new.values() for s in m.box.squares())
    assert not any(f.kind == "confined-figure" and f.thing in new for f in check(Trial(after)))
