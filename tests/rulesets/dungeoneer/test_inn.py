import pytest

from designer.editing.entries import restated
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.engine.result import result_of
from designer.engine.rules.figures import die
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.things import Chest, Treasure
from designer.rulebook.dice import Dice
from designer.rulebook.inn import party_of, with_member
from designer.rulesets import catalogue, rulebook, ruleset
from tests.engine.scenes import altered, rule, sketch, who

DICE = Dice("inn")


def inn_of(dungeon=None, **settings):
    game = catalogue(dungeon or Dungeon())
    return game.rules.inn(game, **settings)


@pytest.fixture
def inn():
    return inn_of()


def party(*kinds, gold=0, purse=0):
    plain = party_of(catalogue(Dungeon()), kinds)
    return plain.but(name="Us", members=[m.but(gold=gold) for m in plain.members], purse=purse)


def offers(inn, party, title, index=0):
    counters = inn.recruits(party) if index is None else inn.counters(party, index)
    return {o.name: o for counter in counters if counter.title == title for o in counter.offers}


def buy(inn, party, title, *names, index=0):
    for name in names:
        party = offers(inn, party, title, index)[name].take(DICE)
    return party


def hire(inn, party, *names):
    return buy(inn, party, "Henchmen", *names, index=None)


def golds(party):
    return [member.gold for member in party.members]


def delve(party, gold=0, items=()):
    """Down a passage to a chest."""
    dungeon = altered(
        sketch("@.....\n......\n.....$"), Chest, treasure=Treasure(gold=gold, items=items)
    )
    return Game.start(Delve(ruleset("dungeoneer"), dungeon, party), 1)


@rule("DG-02")
def test_every_hero_has_a_name_and_three_to_five_are_advised(inn):
    us, advice = party(), []
    for _ in range(6):
        us = buy(inn, us, "Heroes", "Fighter", index=None)
        advice.append(inn.party_faults(us))
    assert len({member.name for member in us.members}) == 6
    assert [bool(words) for words in advice] == [True, True, False, False, False, True]
    assert advice[0] == ["Dungeoneer! is meant for 3 to 5 heroes."]
    assert [hero.name for hero in delve(us).table.party] == [m.name for m in us.members]


@rule("DG-19")
def test_a_wizard_picks_three_of_the_nine_cards_and_nobody_else_any(inn):
    us = party("wizard", "fighter")
    assert len(offers(inn, us, "Spell cards")) == 9
    assert not offers(inn, us, "Spell cards", index=1)
    us = buy(inn, us, "Spell cards", "Sleep", "Blind", "Teleport")
    with pytest.raises(Refusal, match="holds 3 cards"):
        buy(inn, us, "Spell cards", "Terrifying")
    us = buy(inn, us, "Spell cards", "Blind", "Terrifying")
    assert delve(us).table.delve.party[0].stats.spells == ("sleep", "teleport", "terrifying")


def test_what_is_set_by_hand_is_allowed_and_remarked_on(inn):
    us = inn.amended(party("wizard"), 0, "spells", ["sleep", "blind", "teleport", "terrifying"])
    us = inn.amended(us, 0, "training", ["open-locks"])
    assert inn.faults(us, 0) == [
        "Wendel is trained in Open Locks, but lacks that skill.",
        "Wendel has 4 spell cards. The rules allow 3.",
    ]


@rule("DG-77")
@pytest.mark.parametrize(
    ("lesson", "cost", "overrides"),
    [
        ("+1 Attack", 100, {"attack": 3}),
        ("+1 Defence", 100, {"defence": 3}),
        ("+1 Magic", 100, {"magic": 2}),
        ("+1 Move", 100, {"move": 4}),
        ("+1 Toughness", 200, {"toughness": 5}),
        ("+1 Open Locks", 100, {"training": ["open-locks"]}),
    ],
)
def test_training_costs_what_the_book_says(inn, lesson, cost, overrides):
    (thief,) = buy(inn, party("thief", gold=cost), "Training", lesson).members
    assert (thief.gold, thief.overrides) == (0, overrides)
    with pytest.raises(Refusal, match="is 1 gold short"):
        buy(inn, party("thief", gold=cost - 1), "Training", lesson)


@rule("DG-77", "DG-R33")
def test_training_is_uncapped_and_only_for_skills_that_roll(inn):
    us = buy(inn, party("elf", gold=1200), "Training", *["+1 Attack"] * 12)
    assert who(delve(us), "Elf").attack == 14
    assert list(offers(inn, us, "Training"))[5:] == ["+1 Find Secret Doors"]
    assert not list(offers(inn, party("priest"), "Training"))[5:]
    paragon = inn.amended(party("elf", gold=100), 0, "attack", 99)
    assert "no more" in offers(inn, paragon, "Training")["+1 Attack"].why_not


def test_costs_follow_the_dungeon_and_the_purse_makes_up_the_rest():
    inn = inn_of(Dungeon(tables={"dungeoneer": {"bonus_cost": 30}}))
    us = buy(inn, party("elf", gold=20, purse=15), "Training", "+1 Move")
    assert (golds(us), us.purse) == ([0], 5)


def test_a_supply_that_the_dungeon_makes_free_is_still_on_offer():
    rope = rulebook("dungeoneer").library.get("item", "rope")
    inn = inn_of(restated(Dungeon(), rope, {**rope.stats, "cost": 0}))
    assert buy(inn, party("elf"), "Supplies", "Rope").members[0].items == ("rope",)


def test_on_the_house_nobody_pays():
    inn = inn_of(free=True)
    us = hire(inn, buy(inn, party("elf", gold=7), "Training", "+1 Toughness"), "Guard")
    assert (golds(us), us.members[0].overrides) == ([7, 0], {"toughness": 4})


@rule("DG-78")
def test_the_nine_supplies_have_their_prices(inn):
    us = party("fighter", gold=232)
    prices = {name: offer.price for name, offer in offers(inn, us, "Supplies").items()}
    assert prices == {
        "Flaming Torch": "1 gold",
        "Knapsack": "5 gold",
        "Ladder": "10 gold",
        "Lamp Oil": "1 gold",
        "Lantern": "5 gold",
        "Lockpicks": "50 gold",
        "Potion of Healing": "50 gold",
        "Rope": "10 gold",
    }
    us = hire(
        inn, buy(inn, us, "Supplies", "Knapsack", *sorted(set(prices) - {"Knapsack"})), "Pit Pony"
    )
    assert (golds(us), len(us.members[0].items)) == ([0, 0], 8)


def test_nobody_buys_what_cannot_be_carried(inn):
    us = buy(inn, party("fighter", gold=100), "Supplies", *["Rope"] * 5)
    assert "knapsacks are full" in offers(inn, us, "Supplies")["Rope"].why_not
    assert buy(inn, us, "Supplies", "Knapsack", "Rope").members[0].items.count("rope") == 6
    assert not offers(inn_of(house_rules=["carry-anything"]), us, "Supplies")["Rope"].why_not
    laden = with_member(us, 0, us.members[0].but(items=["rope"] * 7))
    assert "need 7 places" in inn.party_faults(laden)[-1]


@rule("DG-85")
@pytest.mark.parametrize("kind", ["Guard", "Porter", "Physician"])
def test_a_henchman_costs_fifty_in_advance_for_one_delve(inn, kind):
    with pytest.raises(Refusal, match="2 gold short"):
        hire(inn, party("fighter", "elf", gold=24), kind)
    us = hire(inn, party("fighter", "elf", gold=30, purse=10), kind)
    assert (golds(us), us.purse) == ([10, 10, 0], 0)
    game = delve(us)
    assert who(game, kind).follower
    game.finish()
    assert [m.entry for m in inn.homecoming(result_of(game.table)).party.members] == [
        "fighter",
        "elf",
    ]


def test_the_rich_cover_for_the_poor(inn):
    us = party("fighter", "elf", "thief", gold=100)
    us = hire(inn, with_member(us, 1, us.members[1].but(gold=3)), "Guard")
    assert golds(us) == [77, 0, 76, 0]


@rule("DG-76", "DG-R32", "DG-R33")
def test_the_living_heroes_share_evenly_and_the_rest_is_pooled(inn):
    us = hire(inn, party("fighter", "elf", "thief", gold=5, purse=151), "Guard", "Pit Pony")
    game = delve(us, gold=101)
    die(game.table, who(game, "Elf"), 0)
    game.finish()
    home = inn.homecoming(result_of(game.table))
    assert [(m.entry, m.gold, m.dead) for m in home.party.members] == [
        ("fighter", 55, False),
        ("elf", 5, True),
        ("thief", 55, False),
        ("pit-pony", 0, False),
    ]
    assert home.party.purse == 2
    assert "Elowen has fallen." in home.news


@rule("DG-76", "DG-R33")
def test_survivors_go_on_rested_with_their_training_and_their_finds(inn):
    us = buy(inn, party("elf", gold=200), "Training", "+1 Toughness")
    game = delve(us, items=("magic-shield",))
    game.finish()
    elf = who(game, "Elf")
    elf.toughness, elf.arrows = 1, 0
    assert "Elowen brings home: Magic Shield." in inn.homecoming(result_of(game.table)).news
    home = inn.homecoming(result_of(game.table)).party
    assert home.members[0].items == ("magic-shield",)
    again = who(delve(home), "Elf")
    assert (again.toughness, again.arrows, again.defence) == (4, 12, 4)


def test_an_item_is_handed_over_even_by_the_dead(inn):
    us = party("fighter", "elf")
    us = with_member(us, 1, us.members[1].but(dead=True, items=["rope", "rope"]))
    us = buy(inn, us, "From friends", "Rope")
    assert [member.items for member in us.members] == [("rope",), ("rope",)]


def test_a_henchman_hands_back_what_he_carried(inn):
    us = buy(inn, hire(inn, party("fighter", purse=60), "Porter"), "Supplies", "Rope", index=1)
    (fighter,) = inn.homecoming(result_of(delve(us).table)).party.members
    assert fighter.items == ("rope",)


def test_a_wiped_out_party_brings_nothing_home(inn):
    game = delve(party("fighter", gold=9))
    game.table.gold = 500
    die(game.table, who(game, "Fighter"), 0)
    home = inn.homecoming(result_of(game.table))
    assert (golds(home.party), home.party.purse) == ([9], 0)
    assert home.news[-1] == "Nobody is left to bring the treasure home."


def test_those_already_dead_stay_as_they_were(inn):
    us = party("fighter", "elf", gold=1)
    us = with_member(us, 0, us.members[0].but(dead=True, items=["rope"]))
    game = delve(us, gold=40)
    game.finish()
    assert inn.homecoming(result_of(game.table)).party.members == (
        us.members[0],
        us.members[1].but(gold=41),
    )
