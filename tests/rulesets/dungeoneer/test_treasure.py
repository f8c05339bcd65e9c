"""Treasure, and what each magic item does for a hero or a monster."""

from random import Random

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.model.things import Chest, Monster, Treasure
from designer.rulesets import catalogue
from designer.rulesets.dungeoneer.rules.items.inventory import has_magic_weapon
from tests.engine.scenes import altered, do, labels, log, rule, sketch, start, until, who
from tests.rulesets.dungeoneer.parties import (
    AQUA,
    POTION,
    SHIELD,
    card,
    chest_of,
    holding,
    idle_until,
    odds,
    owned,
    set_out,
    with_settings,
    wound,
)

DUEL = "party: Fighter\nh = {}\n@h"
FAR_OFF = "z = Zombie\n@.............z\n..............."
WONDERS = (
    "amulet-of-healing",
    "ring-of-invisibility",
    "ring-of-searching",
    "goggles-of-x-ray-vision",
    "boots-of-speed",
    AQUA,
)


def slay(game, name, dice=()):
    """With one blow of a Fighter's."""
    wound(game, name, 1)
    idle_until(game, f"Attack {name}")
    do(game, f"Attack {name}", dice=[6, 1, *dice])


@rule("DG-62")
def test_a_monster_leaves_five_gold_for_each_point_of_its_full_toughness():
    game = start(DUEL.format("Necromancer"))
    slay(game, "Necromancer")
    assert game.table.gold == 20


@rule("DG-62", "DG-65")
@pytest.mark.parametrize(("face", "defence"), [(5, 1), (6, 3)])
def test_a_monster_has_an_item_on_a_six_and_uses_it(face, defence):
    game = start("party: Fighter\nz = Zombie\n@.+.z")
    game.table.hidden_dice.load([face, 4])
    do(game, "Open the door")
    assert who(game, "Zombie").defence == defence


def test_with_treasure_on_death_the_item_is_rolled_over_the_body():
    game = start("party: Fighter\nn = Necromancer\n@+n", house_rules=["treasure-on-death"])
    game.table.hidden_dice.load([6, 4])
    do(game, "Open the door")
    assert who(game, "Necromancer").defence == 2
    game.choose(rulings.move(who(game, "Fighter").id, tile_at(0, (1, 0))))
    slay(game, "Necromancer", dice=[6, 4])
    assert owned(game, "Fighter") == [SHIELD]


@rule("DG-63")
@pytest.mark.parametrize(("face", "items"), [(4, []), (5, [SHIELD]), (6, [SHIELD])])
def test_a_chest_holds_two_dice_of_tens_and_an_item_on_five(face, items):
    game = start("party: Fighter\n@..$")
    do(game, "Empty the chest", dice=[3, 4, face, 4])
    assert (game.table.gold, owned(game, "Fighter")) == (70, items)


@rule("DG-64")
@pytest.mark.parametrize(
    ("faces", "item"),
    [
        ([1], POTION),
        ([2], POTION),
        ([4], SHIELD),
        ([5], "armour-crystal"),
        ([6], "weapon-crystal"),
        *(([3, face], wonder) for face, wonder in enumerate(WONDERS, 1)),
    ],
)
def test_the_item_tables_and_the_log_names_the_find(faces, item):
    game = start("party: Fighter\n@..$")
    do(game, "Empty the chest", dice=[1, 1, 6, *faces])
    assert owned(game, "Fighter") == [item]
    assert f"gives the {game.table.item_name(item)}" in log(game)


def test_a_dungeons_own_tables_count_in_play_and_when_rolled_beforehand():
    rows = {f"item_{face}": "rope" for face in range(1, 7)}
    dungeon = with_settings("party: Fighter\n@..$", chest_dice=1, chest_item_on=1, **rows)
    game = start(dungeon)
    do(game, "Empty the chest", dice=[3, 1, 1])
    assert (game.table.gold, owned(game, "Fighter")) == (30, ["rope"])
    book = catalogue(dungeon)
    rolled = [
        book.rules.roll_treasure(book.settings, None, Treasure(), Random(n)) for n in range(40)
    ]
    assert {each.gold for each in rolled} == {10, 20, 30, 40, 50, 60}
    assert {each.items for each in rolled} == {("rope",)}


@rule("DG-65")
@pytest.mark.parametrize(("kind", "attack"), [("Skeleton", 3), ("Zombie", 2)])
def test_a_crystal_goes_on_a_monsters_weapon_but_not_on_its_hands(kind, attack):
    game = start(holding(DUEL.format(kind), "weapon-crystal"))
    assert who(game, kind).attack == attack


@rule("DG-65", "DG-66")
@pytest.mark.parametrize(("abilities", "after"), [([], (3, [])), (["undead"], (2, [POTION]))])
def test_a_living_monster_drinks_its_potion_at_half_toughness(abilities, after):
    dungeon = altered(holding(FAR_OFF, POTION), Monster, 0, {"monster": {"abilities": abilities}})
    game = start(dungeon, party=["Fighter"])
    wound(game, "Zombie", 3)
    do(game, "Stay put")
    assert game.decision.advice().verb != "drink"
    wound(game, "Zombie", 2)
    game.table.dice.load([1])
    game.step()
    assert (who(game, "Zombie").toughness, owned(game, "Zombie")) == after


@rule("DG-66")
@pytest.mark.parametrize(("face", "after"), [(2, 3), (6, 6)])
def test_a_potion_heals_one_die_and_is_gone(face, after):
    game = set_out("@..", ("fighter", POTION))
    wound(game, "Fighter", 1)
    assert odds(game, "Freya drinks a potion").chance == 2 / 6
    do(game, "Freya drinks a potion", dice=[face])
    assert (who(game, "Fighter").toughness, owned(game, "Fighter")) == (after, [])


@rule("DG-66")
def test_in_a_fight_one_potion_a_turn_is_free_and_may_go_to_a_neighbour():
    game = set_out(FAR_OFF, ("fighter", POTION, POTION), "dwarf")
    wound(game, "Dwarf", 1)
    do(game, "Heal Durn with a potion", dice=[1])
    assert who(game, "Dwarf").toughness == 2
    assert game.decision.figure.name == "Freya" and "Heal Durn with a potion" not in labels(game)


@rule("DG-67")
def test_a_magic_shield_adds_two_and_a_second_adds_nothing():
    game = set_out(chest_of(SHIELD, SHIELD), "fighter")
    do(game, "Empty the chest")
    assert who(game, "Fighter").defence == 5
    assert card(game, "Fighter").gear.count("Magic Shield (packed)") == 1


@rule("DG-68")
def test_three_crystals_of_each_kind_count_and_make_a_weapon_magic():
    game = set_out(chest_of(*["weapon-crystal", "armour-crystal"] * 4), "wizard")
    wizard = who(game, "Wizard")
    assert not has_magic_weapon(game.table, wizard)
    do(game, "Empty the chest")
    assert (wizard.attack, wizard.defence) == (4, 4)
    assert has_magic_weapon(game.table, wizard)


@rule("DG-69")
@pytest.mark.parametrize(("kind", "after"), [("Necromancer", 2), ("Zombie", 1)])
def test_an_amulet_mends_a_living_wearer_as_each_turn_ends(kind, after):
    dungeon = holding(FAR_OFF.replace("Zombie", kind), WONDERS[0])
    game = set_out(dungeon, ("fighter", WONDERS[0]))
    wound(game, "Fighter", 1)
    wound(game, kind, 1)
    do(game, "Stay put")
    assert who(game, "Fighter").toughness == 1
    do(game, "Stay put")
    assert (who(game, "Fighter").toughness, who(game, kind).toughness) == (2, after)


@rule("DG-69")
def test_an_amulet_works_on_the_march_but_not_in_a_pack():
    game = set_out("@" + "." * 19, ("fighter", WONDERS[0], WONDERS[0]))
    wound(game, "Fighter", 1)
    do(game, (18, 0))
    assert who(game, "Fighter").toughness == 4


@rule("DG-70")
def test_the_ring_of_invisibility_hides_a_hero_or_a_monster():
    assert set_out(FAR_OFF, "fighter").table.in_fight
    assert not set_out(FAR_OFF, ("fighter", WONDERS[1])).table.in_fight
    assert not who(set_out(holding(FAR_OFF, WONDERS[1]), "fighter"), "Zombie").in_sight


@rule("DG-71")
def test_the_ring_of_searching_finds_secret_doors():
    scene = "@..?..\n...#.."
    assert "Search room 1" not in labels(set_out(scene, "fighter"))
    game = set_out(scene, ("fighter", WONDERS[2]))
    do(game, "Search room 1", dice=[5])
    assert "Open the door" in labels(game)


@rule("DG-72")
def test_goggles_show_what_is_behind_a_door_and_disturb_nothing():
    scene = "z = Zombie\n@..+...\n...#..z"
    assert "Look through the door" not in labels(set_out(scene, "fighter"))
    game = set_out(scene, "fighter", ("wizard", WONDERS[3]))
    assert tile_at(0, (6, 1)) not in game.table.known.seen
    game.step()
    assert tile_at(0, (6, 1)) in game.table.known.seen and "Wendel sees Zombie" in log(game)
    assert not game.table.in_fight and not who(game, "Zombie").in_sight
    assert "Open the door" in labels(game)


@rule("DG-73")
def test_boots_add_three_squares():
    game = set_out(FAR_OFF, ("fighter", WONDERS[4]), dice=[2])
    assert "Freya rolls to move: [2] + 4 = 6" in log(game)


@rule("DG-74")
def test_aqua_vitae_brings_a_hero_back_whole_and_with_its_things():
    game = set_out("@....\n.....", ("fighter", AQUA), ("priest", SHIELD))
    wound(game, "Priest", 0)
    game.step()
    priest = who(game, "Priest")
    assert priest in game.table.heroes and priest.toughness == 4
    assert (owned(game, "Fighter"), owned(game, "Priest"), game.table.known.loot) == (
        [],
        [SHIELD],
        {},
    )


@rule("DG-65", "DG-74")
@pytest.mark.parametrize(("kind", "stands"), [("Necromancer", True), ("Skeleton", False)])
def test_a_monster_revives_a_neighbour_unless_it_is_undead(kind, stands):
    game = set_out(holding(f"z = Zombie\nk = {kind}\n@...........zk", AQUA), "fighter")
    wound(game, kind, 0)
    do(game, "Stay put")
    game.step()
    assert (who(game, kind) in game.table.monsters) == stands


@rule("DG-75")
@pytest.mark.parametrize("wonder", WONDERS[:5])
def test_a_second_wonder_of_a_kind_is_packed(wonder):
    kit = who(set_out("@.", ("fighter", wonder, wonder)), "Fighter").kit
    assert (kit.worn, kit.pack) == ([wonder], [wonder])


@rule("DG-75")
def test_one_ring_is_swapped_for_another_or_handed_over():
    game = set_out("@...\n....", ("fighter", WONDERS[2], WONDERS[1]), "priest")
    fighter, priest = who(game, "Fighter"), who(game, "Priest")
    assert "sneak" not in fighter.abilities
    do(game, "Swap the Ring of Searching for the Ring of Invisibility (Freya)")
    assert fighter.abilities == ("kick-down-doors", "sneak")
    do(game, "Hand Freya’s Ring of Searching to Piran")
    assert "find-secret-doors" in priest.abilities and not fighter.kit.pack


def test_in_a_fight_a_spare_is_handed_to_a_neighbour_for_free():
    game = set_out(FAR_OFF, ("fighter", SHIELD, SHIELD), "priest")
    game.step()
    assert who(game, "Priest").defence == 5 and game.decision.figure.name == "Freya"


def test_loot_is_shared_evenly_among_those_whom_it_suits():
    chest = chest_of("boots-of-speed", "weapon-crystal", "lockpicks")
    game = set_out(chest, "wizard", "thief", "dwarf")
    do(game, "Empty the chest")
    assert owned(game, "Dwarf") == ["boots-of-speed"]
    assert owned(game, "Thief") == ["lockpicks", "weapon-crystal"]


def test_the_tactics_pass_worn_things_on_and_then_stop():
    game = set_out("@...\n....", ("wizard", "boots-of-speed", "lockpicks"), "thief", "dwarf")
    assert game.finish().ending == "victory"
    assert (owned(game, "Dwarf"), owned(game, "Thief")) == (["boots-of-speed"], ["lockpicks"])
    assert log(game).count(" hands ") == 2


def test_a_fallen_heros_things_can_be_taken_once():
    game = set_out("@....\n.....", "fighter", ("priest", SHIELD))
    wound(game, "Priest", 0)
    do(game, "Loot Piran")
    wound(game, "Priest", 4)
    assert (owned(game, "Fighter"), owned(game, "Priest")) == ([SHIELD], [])
    assert who(game, "Priest").defence == 3


def test_a_monster_that_was_looted_and_revived_has_nothing_more():
    game = start(altered(sketch(DUEL.format("Necromancer")), Monster, treasure=Treasure(items=())))
    slay(game, "Necromancer")
    wound(game, "Necromancer", 1)
    until(game, lambda: who(game, "Necromancer").fallen or game.outcome)
    assert game.table.gold == 20 and not game.table.known.loot


@rule("DG-63")
def test_a_locked_chest_is_picked_not_kicked_and_fixed_treasure_takes_no_dice():
    treasure = Treasure(gold=12, items=())
    dungeon = altered(sketch("party: Fighter, Thief\n@..$"), Chest, locked=True, treasure=treasure)
    game = start(dungeon)
    assert [label for label in labels(game) if "chest" in label] == ["Pick the chest’s lock"]
    do(game, "Pick the chest’s lock", "Empty the chest", dice=[6])
    assert game.table.gold == 12
    assert "Roll for" not in log(game)
