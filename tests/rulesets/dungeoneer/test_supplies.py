"""The starting kit, light, fire, rope and ladder, carrying, and those who help with it."""

import pytest

from designer.engine.board.grid import level_of, tile_at
from designer.model.placed import Place
from designer.model.terrain import Terrain
from designer.model.things import Prop, Room, Trap
from designer.rulesets import catalogue
from designer.rulesets.dungeoneer.book.kit import fits
from tests.engine.scenes import (
    altered,
    do,
    edited,
    labels,
    log,
    reachable,
    rule,
    sketch,
    start,
    where,
    who,
)
from tests.rulesets.dungeoneer.parties import (
    AQUA,
    POTION,
    SHIELD,
    card,
    chest_of,
    owned,
    party,
    set_out,
    unlit,
    with_settings,
    wound,
)

HALL = "@......"


def pace(game, turns):
    """Up and down the hall, six squares to a turn."""
    for _ in range(turns):
        do(game, (6, 0) if where(game, "Fighter") == (0, 0) else (0, 0))


def turns_of_light(game):
    while game.table.light:
        do(game, (1, 0) if where(game, "Fighter") == (0, 0) else (0, 0))
    return game.table.clock.turn - 1


def chasm(width):
    dungeon = sketch("@..........$")
    return edited(dungeon, terrain={(3 + x, 0): Terrain.CHASM for x in range(width)})


def blocked(**fields):
    dungeon = sketch("@.....$")
    prop = Prop(id=dungeon.next_id, at=(3, 0), kind="bookcase", tall=True, **fields)
    return edited(dungeon, put=[prop])


def pit():
    return altered(sketch("@..^..$"), Trap, pit=True)


@rule("DG-06")
def test_a_hero_sets_out_armed_with_a_knapsack_and_three_torches():
    game = set_out(HALL, "fighter", "guard")
    assert card(game, "Fighter").gear == ("Sword", "Chainmail", "3 torches", "1 knapsack")
    assert card(game, "Guard").gear == ("Spear", "Shield")
    assert owned(game, "Fighter") == []


@rule("DG-78")
def test_nine_supplies_are_for_sale_and_any_can_be_found():
    book = catalogue(sketch(HALL))
    entries = [*book.library.of("item"), book.library.get("henchman", "pit-pony")]
    costs = {entry.name: book.entry_stats(entry).cost for entry in entries}
    assert {name: cost for name, cost in costs.items() if cost} == {
        "Flaming Torch": 1,
        "Knapsack": 5,
        "Ladder": 10,
        "Lamp Oil": 1,
        "Lantern": 5,
        "Lockpicks": 50,
        "Pit Pony": 100,
        "Potion of Healing": 50,
        "Rope": 10,
    }
    game = set_out(chest_of("lantern", "rope"), "fighter")
    do(game, "Empty the chest")
    assert owned(game, "Fighter") == ["lantern", "rope"]


@rule("DG-06", "DG-79")
@pytest.mark.parametrize(("more", "turns"), [((), 180), (("flaming-torch",), 240)])
def test_each_torch_burns_for_sixty_turns(more, turns):
    game = set_out(unlit(HALL), ("fighter", *more))
    assert turns_of_light(game) == turns
    assert owned(game, "Fighter") == []
    assert log(game).count("last light") == log(game).count("no light left") == 1


@rule("DG-79")
def test_a_torch_fills_a_modest_room_but_not_a_great_one():
    def lit(side):
        rows = ["@" + "." * (side - 1), *["." * side] * (side - 1)]
        return len(set_out(unlit("\n".join(rows)), "fighter").table.glow())

    assert (lit(10), lit(11)) == (100, 7 * 7)


@rule("DG-80")
@pytest.mark.parametrize(
    ("items", "turns"),
    [(["lantern"], 0), (["lamp-oil"], 0), (["lantern", "lamp-oil", "lamp-oil"], 360)],
)
def test_a_lantern_burns_three_hours_on_each_flask(items, turns):
    game = set_out(with_settings(unlit(HALL), starting_torches=0), ("fighter", *items))
    assert (tile_at(0, (6, 0)) in game.table.known.seen) == bool(turns)
    assert turns == 0 or turns_of_light(game) == turns


def test_no_torch_burns_in_a_lit_room():
    dungeon = altered(unlit("@......\n......."), Room, lit=True)
    game = set_out(with_settings(dungeon, torch_turns=1), "fighter")
    pace(game, 5)
    assert who(game, "Fighter").kit.torches == 3


@pytest.mark.parametrize("tactics", ["cautious", "standard"])
def test_a_party_is_home_before_its_last_torch_goes_out(tactics):
    game = set_out(
        with_settings(unlit("@" + "." * 400 + "$"), torch_turns=20), "fighter", tactics=tactics
    )
    game.finish()
    assert game.table.escaped and game.table.light and not game.table.looted
    assert game.table.clock.turn > 30


@rule("DG-79")
def test_a_torch_destroys_only_what_is_flammable():
    assert "Burn the bookcase" not in labels(set_out(blocked(), "fighter"))
    torchless = with_settings(blocked(flammable=True), starting_torches=0)
    assert "Burn the bookcase" not in labels(set_out(torchless, "fighter"))
    game = set_out(blocked(flammable=True), "fighter")
    assert (5, 0) not in reachable(game)
    do(game, "Burn the bookcase")
    assert (5, 0) in reachable(game) and "Burn the bookcase" not in labels(game)


@rule("DG-82")
@pytest.mark.parametrize(
    ("tool", "width", "crosses"),
    [("ladder", 3, True), ("ladder", 4, False), ("rope", 1, True), ("rope", 2, False)],
)
def test_a_ladder_spans_three_squares_and_a_rope_one(tool, width, crosses):
    game, deed = set_out(chasm(width), ("fighter", tool)), f"Cross the chasm by {tool}"
    assert (deed in labels(game)) == crosses
    if crosses:
        do(game, deed, (9, 0))
        assert (where(game, "Fighter"), owned(game, "Fighter")) == ((9, 0), [])


@rule("DG-82")
def test_a_pit_is_impassable_without_rope_and_the_ladder_is_saved():
    assert (5, 0) not in reachable(set_out(pit(), "thief"))
    game = set_out(pit(), ("thief", "ladder", "rope"), "fighter")
    do(game, "Cross the pit by rope", (5, 0))
    assert where(game, "Thief") == (5, 0) and "falls" not in log(game)
    assert owned(game, "Thief") == ["ladder"]


@rule("DG-82")
def test_a_rope_takes_the_party_down_a_pit_unhurt():
    dungeon = sketch("@..^.\n.....\nlevel: Below\n....$\n.....")
    landing = Place(level=dungeon.levels[1].id, at=(0, 0))
    game = set_out(altered(dungeon, Trap, pit=True, leads_to=landing), ("thief", "rope"), "elf")
    do(game, "Climb down the pit by rope")
    assert [level_of(hero.tile) for hero in game.table.heroes] == [1, 1]
    assert "falls" not in log(game) and owned(game, "Thief") == ["rope"]


@pytest.mark.parametrize("dungeon", [pit(), chasm(3), blocked(flammable=True)])
def test_the_tactics_use_fire_and_ladder_to_reach_their_goal(dungeon):
    chest = next(iter(start(dungeon).table.board.loot))
    game = set_out(dungeon.but(goals=[{"kind": "fetch", "target": chest}]), ("thief", "ladder"))
    assert game.finish().ending == "victory"


@rule("DG-81")
@pytest.mark.parametrize(
    ("own", "taken"),
    [
        ((), 200),
        ((POTION, "rope"), 120),
        (("flaming-torch",) * 4, 120),
        ((SHIELD, "ladder"), 200),
        (("knapsack",), 400),
    ],
)
def test_a_knapsack_holds_200_gold_less_40_for_each_item(own, taken):
    game = set_out(chest_of(gold=500), ("fighter", *own))
    do(game, "Empty the chest")
    assert game.table.gold == taken
    assert f"leave {500 - taken} gold behind" in log(game)
    assert game.finish().gold == taken


@rule("DG-81")
def test_a_sixth_item_is_left_until_there_is_room():
    game = set_out(chest_of(*[POTION] * 6), "fighter")
    do(game, "Empty the chest")
    assert len(owned(game, "Fighter")) == 5 and "leave Potion of Healing behind" in log(game)
    wound(game, "Fighter", 1)
    do(game, "Freya drinks a potion", "Pick up what was left")
    assert len(owned(game, "Fighter")) == 5 and not game.table.known.loot


@pytest.mark.parametrize(("item", "gold"), [(AQUA, 160), ("rope", 200)])
def test_gold_is_tipped_out_only_for_something_worth_more(item, gold):
    game = set_out(chest_of(item), "fighter")
    game.table.gold = 200
    do(game, "Empty the chest")
    assert (game.table.gold, len(owned(game, "Fighter"))) == (gold, gold < 200)


@rule("DG-81")
def test_a_party_cannot_set_out_with_more_than_it_can_carry():
    book, laden = catalogue(sketch(HALL)), ("fighter", SHIELD, *[POTION] * 5)
    assert fits(book, party(laden).members)
    assert not fits(book, party((*laden, SHIELD)).members)
    assert fits(book, party((*laden, SHIELD), "porter").members)
    assert fits(book, party((*laden, SHIELD)).members, ["carry-anything"])


@rule("DG-84", "DG-85")
@pytest.mark.parametrize(("helper", "taken"), [("guard", 200), ("porter", 800), ("pit-pony", 2200)])
def test_a_porter_carries_three_knapsacks_and_a_pony_ten(helper, taken):
    game = set_out(chest_of(gold=5_000), "fighter", helper)
    do(game, "Empty the chest")
    assert game.table.gold == taken


def test_what_only_the_pony_could_carry_falls_with_it():
    game = set_out(chest_of(gold=1_000), "fighter", "pit-pony")
    do(game, "Empty the chest")
    wound(game, "Pit Pony", 0)
    assert game.table.gold == 200
    wound(game, "Pit Pony", 1)
    assert game.table.gold == 1_000


@rule("DG-84")
def test_a_pony_bears_one_fallen_hero_and_nothing_else():
    game = set_out(chest_of(AQUA, gold=5_000), "fighter", "wizard", "elf", "pit-pony")
    wound(game, "Wizard", 0)
    wound(game, "Elf", 0)
    do(game, "Lay Wendel on Piran")
    assert "Lay Elowen on Piran" not in labels(game)
    do(game, "Empty the chest")
    assert game.table.gold == 3 * 200 - 40
    do(game, (4, 1), "Revive Wendel")
    assert where(game, "Wizard")[0] >= 2 and not who(game, "Pit Pony").kit.carried_body


@rule("DG-84")
def test_a_laden_pony_takes_no_body():
    game = set_out(chest_of(gold=1_000), "fighter", "wizard", "pit-pony")
    do(game, "Empty the chest")
    wound(game, "Wizard", 0)
    assert not [label for label in labels(game) if label.startswith("Lay")]


@rule("DG-85")
@pytest.mark.parametrize(
    ("kind", "profile"),
    [("guard", (1, 1, 0, 0, 4)), ("porter", (0, 0, 0, 1, 3)), ("physician", (0, 0, 3, 1, 3))],
)
def test_the_three_henchmen_cost_fifty_each(kind, profile):
    game = set_out(HALL, "fighter", kind)
    hired = who(game, kind.title())
    assert (hired.attack, hired.defence, hired.magic, hired.move, hired.full) == profile
    assert game.table.spawn(hired.id).stats.cost == 50


@rule("DG-85")
def test_between_fights_a_physician_heals_three_hits_a_turn():
    game = set_out(HALL, "fighter", "physician")
    wound(game, "Fighter", 1)
    game.step()
    assert (who(game, "Fighter").toughness, game.table.clock.turn) == (6, 3)


def test_a_named_prop_goes_by_its_name_in_play():
    game = set_out(blocked(flammable=True, name="The Abbot’s shelves"), "fighter")
    assert "Burn the Abbot’s shelves" in [option.label for option in game.decision.options()]


def test_a_plain_click_burns_only_what_is_in_the_way():
    def kinds(dungeon):
        options = set_out(dungeon, "fighter").decision.options()
        return [option.target for option in options if option.label == "Burn the bookcase"]

    assert kinds(blocked(flammable=True)) == ["thing"]
    assert kinds(altered(blocked(flammable=True), Prop, tall=False)) == ["amount"]


def test_a_rope_crosses_deep_water_but_not_lava():
    def offered(terrain):
        game = set_out(edited(chasm(1), terrain={(3, 0): terrain}), ("fighter", "rope"))
        return [label for label in labels(game) if label.startswith("Cross")]

    assert offered(Terrain.DEEP_WATER) == ["Cross the deep water by rope"]
    assert offered(Terrain.LAVA) == []
