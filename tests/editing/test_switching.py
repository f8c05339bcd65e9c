"""Changing a dungeon's game, and changing it back."""

import pytest

from designer.content.library import Library
from designer.drawing.figures.appearance import recipe_of
from designer.editing import arranging, things
from designer.editing.clip import Clip
from designer.editing.counterparts import counterpart
from designer.editing.entries import without_unused
from designer.editing.selection import Selection
from designer.editing.switching import Switch
from designer.formats import open_dungeon, save_dungeon
from designer.model.entries import Entry, Profile
from designer.model.numbers import Headcount, Wanderer, Wanderers
from designer.model.placed import Ruled
from designer.model.recipe import Recipe
from designer.model.things import Chest, Monster, Trap, Treasure
from designer.rulesets import GAMES, LOADED, catalogue
from designer.ui.files import samples
from tests.editing.plots import LEVEL, monster, rooms, stocked
from tests.engine.scenes import edited
from tests.example_game.book.book import SnowballBook
from tests.example_game.game import SnowballFight


def kind(role, name, *like, **more):
    return Entry(rules="farm", role=role, id=name.lower(), name=name, like=like, **more)


class Farm(SnowballBook):
    id, name, party_sizes, usual_party = "farm", "Farm", range(1, 3), ("farmer",)
    library = Library(
        [
            kind("hero", "Farmer", "fighter"),
            kind("monster", "Hen", "weak"),
            kind("monster", "Bull", "ogre", "strong"),
            kind("monster", "Scarecrow", "undead", size=(2, 2)),
            kind("trap", "Rake", "ordinary"),
            kind("trap", "Slurry", "hard"),
            kind("item", "Soup", "healing"),
        ]
    )


class FarmRules(SnowballFight):
    book = Farm()


@pytest.fixture(autouse=True)
def farm(monkeypatch):
    monkeypatch.setitem(LOADED, "farm", FarmRules())


def switched(dungeon, game, **settings):
    return Switch(dungeon, game, **settings).done()


def names(dungeon):
    return [catalogue(dungeon).name(each) for _, each in dungeon.all(Monster)]


def as_played(dungeon):
    """All but what is put by for other games."""
    game, held = catalogue(dungeon), {}
    for thing in (thing for level in dungeon.levels for thing in level.things()):
        roles = thing.roles if isinstance(thing, Ruled) else ()
        stats = [(game.entry(thing, role), game.stats(thing, role)) for role in roles]
        held[thing.id] = thing.model_dump(exclude={"profiles", "kept"}), stats
    rows = [
        row.but(entries={dungeon.rules: row.entries[dungeon.rules]})
        for row in dungeon.wanderers.rows
    ]
    return held, rows, dungeon.model_dump(exclude={"levels", "kept", "entries", "wanderers"})


def lair():
    ogre = monster("ogre", (0, 0), (2, 2), headcount=Headcount(per_kind={"dwarf": 2, "elf": 1}))
    ogre = ogre.with_profile("dungeoneer", "monster", Profile(entry="ogre", overrides={"move": 5}))
    loot = Treasure(gold=5, items=("potion-of-healing", "ring-of-invisibility"), keys=("Brass",))
    dungeon = stocked(
        rooms((0, 0, 12, 8)),
        ogre,
        monster("dragon", (4, 0), (3, 2), notes="Snores."),
        monster("zombie", (0, 4)),
        monster("mummy", (11, 7)),
        Chest(id=1, at=(9, 0), treasure=loot),
        Trap(id=1, at=(9, 2)).with_profile("dungeoneer", "trap", Profile(entry="tough")),
    )
    return dungeon.but(
        party=("wizard", "dwarf", "fighter", "fighter"),
        house_rules=tuple(catalogue(dungeon).rules.house_rules)[:1],
        wanderers=Wanderers(rows=(Wanderer(entries={"dungeoneer": "troll"}),)),
    )


def test_a_namesake_comes_first_and_then_the_most_telling_word():
    wolf = kind("monster", "Wolf", "beast", "strong")
    bull, cub, fox = Farm.library.of("monster")[1], kind("monster", "WOLF"), wolf.but(name="Fox")
    rat = kind("monster", "Rat", "beast", "weak")
    assert counterpart(wolf, [bull, fox, cub]) is cub
    assert counterpart(wolf, [bull, rat, fox]) is fox
    assert counterpart(wolf, [bull, rat]) is rat
    assert counterpart(wolf, [kind("monster", "Hen", "weak")]) is None


def test_everything_gets_a_counterpart_and_what_has_none_is_listed():
    switch = Switch(lair(), "farm")
    lacking = {each.old.name for each in switch.plan().values() if not each.found}
    assert lacking == {"Dragon", "Wizard", "Elf", "Ring of Invisibility"}
    after = switch.done()
    assert names(after) == ["Bull", "Dragon", "Scarecrow 1", "Scarecrow 2"]
    assert (after.party, after.house_rules) == (("farmer", "farmer"), ())
    assert after.wanderers.rows[0].entries["farm"] == "bull"
    level = after.level(LEVEL)
    assert level.all(Monster)[0].headcount.per_kind == {"farmer": 2}
    assert level.all(Chest)[0].treasure == Treasure(gold=5, items=("soup",), keys=("Brass",))
    assert catalogue(after).entry(level.all(Trap)[0], "trap").name == "Slurry"


def test_a_footprint_follows_its_kind_where_there_is_room():
    sizes = [each.size for _, each in switched(lair(), "farm").all(Monster)]
    assert sizes == [(1, 1), (3, 2), (2, 2), (1, 1)]


@pytest.mark.parametrize("game", [game for game in GAMES if game != "dungeoneer"])
def test_the_users_figures_come_back_with_their_game(game, tmp_path):
    crowned, hooded = Recipe(head="goblin", hat="crown"), Recipe(hat="hood")
    dungeon = stocked(
        rooms((0, 0, 6, 6)), monster("snaggle", (0, 0)), monster("ogre", (3, 3), figure=hooded)
    )
    goblin = catalogue(dungeon).library.get("monster", "goblin")
    dungeon = dungeon.but(entries=[goblin.but(id="snaggle", name="Snaggle", figure=crowned)])

    def figures(dungeon):
        kinds = catalogue(dungeon)
        return [recipe_of(kinds.entry(each, "monster"), each) for _, each in dungeon.all(Monster)]

    file = tmp_path / "away.dungeon"
    save_dungeon(without_unused(switched(dungeon, game)), file)
    away = open_dungeon(file)
    assert figures(away)[1] == hooded
    assert figures(switched(away, "dungeoneer")) == [crowned, hooded]
    switch = Switch(dungeon, game)
    snaggle = switch.plan()["monster", "snaggle"]
    switch.matches["monster", "snaggle"] = snaggle._replace(keeps_name=True)
    assert figures(switch.done()) == [crowned, hooded]


def test_the_user_may_choose_otherwise():
    switch = Switch(lair(), "farm")
    matches, hen = switch.plan(), Farm.library.get("monster", "hen")
    matches["monster", "ogre"] = matches["monster", "ogre"]._replace(new=hen)
    matches["monster", "mummy"] = matches["monster", "mummy"]._replace(keeps_name=True)
    assert names(switch.done()) == ["Hen", "Dragon", "Scarecrow", "Mummy"]


def test_changing_back_loses_nothing_on_either_side_even_through_a_file(tmp_path):
    there = switched(lair(), "farm")
    (chest,) = there.level(LEVEL).all(Chest)
    soups = chest.but(treasure=chest.treasure.but(items=("soup",) * 3))
    there = things.revise(there, LEVEL, [soups]).but(party=("farmer",))
    save_dungeon(without_unused(switched(there, "dungeoneer")), tmp_path / "back.dungeon")
    back = open_dungeon(tmp_path / "back.dungeon")
    assert as_played(back) == as_played(lair())
    again = Switch(back, "farm")
    assert not again.plan()
    assert as_played(again.done()) == as_played(there)


def test_only_newcomers_need_choosing_for_unless_asked_afresh():
    there = switched(lair(), "farm")
    hen = Monster(id=1, at=(6, 6)).with_profile("farm", "monster", Profile(entry="hen"))
    there = stocked(there, hen)
    assert list(Switch(there, "dungeoneer").plan()) == [("monster", "hen")]
    assert names(switched(there, "dungeoneer"))[2:] == ["Zombie", "Mummy", "Hen"]
    assert names(switched(there, "dungeoneer", afresh=True))[2:4] == ["Zombie 1", "Zombie 2"]


def test_what_is_pasted_from_another_game_gets_its_counterpart():
    source = lair()
    ids = frozenset(each.id for each in source.level(LEVEL).all(Monster)[:2])
    clip = Clip.of(source, LEVEL, Selection(ids))
    pasted, _ = arranging.paste(rooms((0, 0, 9, 9)).but(rules="farm"), LEVEL, clip, (0, 0))
    assert sorted(names(pasted)) == ["Bull", "Dragon"]


@pytest.mark.parametrize("path", samples(), ids=lambda path: path.stem)
def test_a_sample_comes_home_as_it_was_from_a_tour_of_every_game(path, tmp_path):
    home = dungeon = open_dungeon(path)
    for game in (*(game for game in GAMES if game != home.rules), home.rules):
        save_dungeon(without_unused(switched(dungeon, game)), tmp_path / "tour.dungeon")
        dungeon = open_dungeon(tmp_path / "tour.dungeon")
    assert as_played(dungeon) == as_played(home)


def krugerov():
    return open_dungeon(next(path for path in samples() if "krugerov" in path.stem))


def kinds(dungeon):
    return {catalogue(dungeon).entry(each, "monster").id for _, each in dungeon.all(Monster)}


def test_a_second_change_starts_from_the_original_even_through_a_file(tmp_path):
    home = krugerov().but(party=("halfling", "elf"))
    kobold = Monster(id=home.next_id, at=(1, 2))
    home = edited(home, put=[kobold.with_profile("fudge", "monster", Profile(entry="kobold"))])
    save_dungeon(without_unused(switched(home, "dungeoneer")), tmp_path / "between.dungeon")
    after = switched(open_dungeon(tmp_path / "between.dungeon"), "quantum")
    assert {"giant-spider", "kobold"} <= kinds(after)
    direct = switched(home, "quantum")
    assert [m.treasure for _, m in after.all(Monster)] == [
        m.treasure for _, m in direct.all(Monster)
    ]
    assert switched(switched(home, "kazuhiko"), "d8").party == ("thief", "ranger")


def test_a_stand_in_that_the_user_has_changed_is_matched_as_it_now_is():
    there = switched(krugerov(), "dungeoneer")
    trolls = [
        m.with_profile("dungeoneer", "monster", Profile(entry="troll"))
        for _, m in there.all(Monster)
    ]
    assert kinds(switched(things.revise(there, there.levels[0].id, trolls), "quantum")) == {"troll"}


def test_being_as_weak_is_no_likeness_but_lends_the_stats():
    switch = Switch(krugerov(), "quantum")
    matches = switch.plan()
    slime = matches["monster", "green-slime"]
    assert (slime.found, slime.new.id) == (False, "orc")
    assert "Green Slime" in names(switch.done())
    assert [matches["item", i].new.id for i in ("short-sword", "leather")] == [
        "sword",
        "leather-armor",
    ]


def test_quantums_seasoned_heroes_have_counterparts():
    party = ("champion", "war-priest", "tomb-robber", "magus")
    after = switched(rooms((0, 0, 3, 3)).but(rules="quantum", party=party), "dungeoneer")
    assert after.party == ("fighter", "priest", "thief", "wizard")
