import pytest

from designer.model.events import Event
from designer.model.things import Chest, Monster, Room, Treasure
from designer.rulebook.catalogue import Catalogue
from designer.rulesets.kazuhiko.book.book import BOOK
from designer.rulesets.kazuhiko.book.settings import DEEP_POCKETS, TROLL_FEEDS
from designer.rulesets.kazuhiko.game import RULES
from tests.engine.scenes import altered, do, edited, labels, log, rule, sketch
from tests.rulesets.checklist import unmarked
from tests.rulesets.kazuhiko.scenes import INSIDE, KINDS, begin, hero, meet, rooms

HEAP = ("sword", "runesword", "talisman", "talisman", *["potion"] * 4, *["key"] * 5)


def emptied(kin, **more):
    game = meet(altered(rooms(".$."), Chest, treasure=Treasure(items=HEAP)), kin, **more)
    do(game, "Empty the chest")
    return game


def scores(game):
    return [stat.value for stat in RULES.card(game.table, hero(game)).stats]


def test_every_rule_has_a_test():
    assert unmarked("kazuhiko", "KZ", range(1, 29)) == []


@rule("KZ-14")
def test_a_hero_carries_the_best_weapon_a_talisman_three_potions_and_any_keys():
    game = emptied("human")
    assert sorted(hero(game).items) == [*["key"] * 5, *["potion"] * 3, "runesword", "talisman"]
    assert scores(game) == ["8", "4"]
    do(game, "Drink a Potion", "Pick up what was left")
    assert (hero(game).life, hero(game).items.count("potion")) == (4, 3)


def test_by_the_switch_everything_is_carried_and_adds_up():
    assert scores(emptied("human", rules=[DEEP_POCKETS])) == ["9", "5"]


@rule("KZ-23")
@pytest.mark.parametrize("kin", ["cat", "troll"])
def test_the_cat_and_the_troll_keep_only_keys(kin):
    game = emptied(kin)
    assert hero(game).items == ["key"] * 5
    assert len(next(iter(game.table.known.loot.values())).items) == 8


@pytest.mark.parametrize(("face", "found"), [(4, []), (5, ["talisman"])])
def test_a_cleared_room_holds_a_random_item_on_a_five(face, found):
    game = meet(".rw")
    game.table.hidden_dice.load([2])
    do(game, "Fight Giant Rat by strength", "Fight Wolf by strength", dice=(6, 1, 6, 1, face))
    game.finish()
    assert hero(game).items == found


@rule("KZ-20")
def test_only_the_cat_may_take_luck_for_banked_points():
    assert "Spend 20 will on +1 luck" not in labels(begin("...", banked_will=20))
    game = begin("...", "cat", banked_will=20, banked_strength=21)
    do(game, "Spend 20 will on +1 luck", "Spend 20 strength on +1 luck")
    assert (scores(game), hero(game).banked) == (["1", "1", "5"], {"strength": 1, "will": 0})


@rule("KZ-20")
@pytest.mark.parametrize(("taken", "after"), [("Take luck", (9, 4)), ("Take life", (10, 3))])
def test_the_cat_may_take_luck_for_the_life_of_a_light_room(taken, after):
    game = begin(altered(rooms("..."), Room, 1, lit=True), "cat")
    do(game, "Open the door", INSIDE, taken, dice=[6])
    do(game, (0, 0), INSIDE, dice=[6])
    assert (hero(game).life, hero(game).luck) == after


@pytest.mark.parametrize(("row", "face", "life"), [(".ggg", 6, 2), (".ggg", 5, 3), (".gg.", 6, 3)])
def test_a_black_room_takes_a_life_on_a_six(row, face, life):
    game = begin(row)
    do(game, "Open the door", INSIDE, dice=[face])
    assert hero(game).life == life


@rule("KZ-22")
@pytest.mark.parametrize(
    ("kin", "life", "after"), [("troll", 1, 2), ("troll", 3, 3), ("elf", 1, 1)]
)
def test_the_troll_regains_a_life_in_each_new_room_up_to_three(kin, life, after):
    game = begin("...", kin)
    hero(game).life = life
    do(game, "Open the door", INSIDE, (0, 0), INSIDE)
    assert hero(game).life == after


def test_by_the_switch_the_troll_heals_on_a_kill_instead():
    game = meet(".r.", "troll", life=1, rules=[TROLL_FEEDS])
    assert hero(game).life == 1
    do(game, "Fight Giant Rat by strength", dice=(6, 1))
    assert hero(game).life == 2


def test_a_lock_yields_to_a_key_to_will_or_to_strength():
    locked = sketch(f"{KINDS}@.*..\n..#..")
    game = begin(locked, "cat", items=("key",))
    do(game, "Use up a key on the door")
    assert (hero(game).items, game.table.known.locks) == ([], {})
    game = begin(locked)
    do(game, "Pick the door’s lock", dice=(3, 3))
    assert game.table.known.locks
    do(game, "Force the door", dice=(3, 4))
    assert not game.table.known.locks


@pytest.mark.parametrize(("face", "life"), [(4, 3), (5, 2)])
def test_a_trap_hurts_a_hero_who_rolls_lower(face, life):
    game = begin(sketch(f"{KINDS}@.^.."))
    do(game, (4, 0), dice=(1, face))
    assert hero(game).life == life


def test_an_events_check_banks_a_reward_or_lets_a_lurker_strike():
    event = Event(
        id=90,
        at=INSIDE,
        check="roll",
        within=0,
        success=[{"do": "reward"}],
        failure=[{"do": "attack"}],
    )
    dungeon = edited(altered(rooms("...b"), Monster, stance="ambush", wakes="search"), put=[event])
    game = begin(dungeon)
    do(game, "Open the door", INSIDE, dice=(2, 1))
    assert hero(game).banked["strength"] == 5
    game = begin(dungeon)
    do(game, "Open the door", INSIDE, dice=(1, 1, 1, 2))
    assert "fends off Bandit by will" in log(game)
    assert hero(game).life == 2


def test_a_monster_left_with_neither_score_has_them_rolled():
    game = begin(altered(rooms(".r."), Monster, profiles={"monster": {"strength": 0}}))
    game.table.hidden_dice.load([5, 2])
    do(game, "Open the door", INSIDE)
    assert labels(game) == ["Fight Giant Rat by will"]


def test_the_library_is_sound_and_all_but_its_heroes_are_marked_as_ours():
    catalogue = Catalogue(BOOK, rooms())
    for entry in BOOK.library:
        summary = BOOK.summary(catalogue.entry_stats(entry))
        assert summary.stats or summary.traits
        assert entry.ours == (entry.role != "hero")
