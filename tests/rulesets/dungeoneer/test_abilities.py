import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.engine.core.choices import Choice
from designer.engine.core.words import Line
from designer.engine.lines import Reader
from designer.model.errors import Refusal
from designer.model.things import Door
from designer.rulesets import rulebook
from tests.engine.scenes import (
    altered,
    changed_places,
    do,
    labels,
    log,
    move,
    reachable,
    rule,
    sketch,
    start,
    where,
    who,
)
from tests.rulesets.dungeoneer.scenes import (
    LETTERS,
    LOSE,
    MEEK,
    WIN,
    act,
    conditions,
    fight,
    idle,
    next_turn,
    option,
    turn_of,
)

HEROES = {
    "Fighter": (3, 3, 1, 1, 6, "kick-down-doors"),
    "Wizard": (1, 1, 3, 3, 4, "cast-spells"),
    "Thief": (2, 2, 1, 3, 4, "disarm-traps open-locks"),
    "Priest": (2, 3, 2, 1, 4, "heal-toughness holy-light"),
    "Elf": (2, 2, 2, 2, 3, "find-secret-doors spot"),
    "Dwarf": (3, 4, 1, -1, 6, "disarm-traps"),
    "Halfling": (1, 3, 2, 2, 3, "open-locks sneak"),
}
MONSTERS = {
    "Goblin": (1, 2, 1, 1, 2, "sneak"),
    "Hobgoblin": (2, 2, 2, 2, 4, "cast-spells poisonous"),
    "Ogre": (4, 2, 1, 2, 10, ""),
    "Troll": (4, 2, 1, 2, 8, "regenerate"),
    "Zombie": (2, 1, 1, 0, 4, "undead"),
    "Skeleton": (2, 2, 1, 1, 3, "undead"),
    "Mummy": (3, 2, 3, 0, 6, "poisonous undead"),
    "Vampire": (3, 3, 3, 2, 8, "sucker terrifying undead"),
    "Necromancer": (2, 2, 4, 2, 4, "create-zombies"),
    "Dragon": (6, 6, 4, 3, 12, "dragonbreath dragonscale"),
    "Devil": (5, 4, 4, None, 9, "teleport"),
}
MENAGERIE = "@...ghzsmvnd .....OOTTDDD .....OOTTDDD"


def profile(f):
    return f.attack, f.defence, f.magic, f.move, f.toughness, " ".join(sorted(f.abilities))


@rule("DG-05")
def test_the_seven_classes_come_to_the_table_as_printed():
    table = fight(", ".join(HEROES), "@... ....").table
    assert {hero.name: profile(hero) for hero in table.heroes} == HEROES
    assert len(list(rulebook("dungeoneer").library.of("hero"))) == 7


@rule("DG-53", "DG-54")
def test_the_eleven_monsters_come_to_the_table_as_printed():
    monsters = fight("Elf", MENAGERIE).table.monsters
    assert {monster.name: profile(monster) for monster in monsters} == MONSTERS
    large = {m.name: len(m.tiles) for m in monsters if len(m.tiles) > 1}
    assert large == {"Ogre": 4, "Troll": 4, "Dragon": 6}


def public(game):
    return "\n".join(
        str(line)
        for line in Reader(game.table).more()
        if isinstance(line, Line) and not line.private
    )


@rule("DG-16")
def test_a_goblin_is_unseen_and_untouchable_until_it_attacks():
    game = fight("Fighter", "@...g")
    act(game, "Stay put")
    do(game, (1, 0))
    assert (game.decision.figure.name, conditions(game, "Goblin")) == ("Goblin", ("Sneaking",))
    assert "Goblin" not in public(game)
    do(game, "Attack Fighter", dice=LOSE)
    assert "Attack Goblin" in turn_of(game, "Fighter", "Combat")


@rule("DG-16")
def test_a_halfling_passes_unnoticed_until_it_attacks():
    game = fight("Halfling", "@.... ..z..")
    do(game, (4, 0), (3, 0))
    assert not game.table.in_fight
    do(game, "Start a fight with Zombie")
    act(game, "Attack Zombie", (*LOSE, *LOSE))
    assert "Zombie attacks Halfling" in log(game)


@rule("DG-16")
def test_walking_into_a_sneak_reveals_it():
    game = fight("Fighter", "@.g...", dice=[6])
    do(game, (5, 0))
    assert (where(game, "Fighter"), who(game, "Goblin").in_sight) == ((1, 0), True)


@rule("DG-16")
def test_a_sneak_who_opens_a_door_in_plain_view_is_seen():
    game = fight("Halfling, Fighter", "z......@..+.", dice=[6], monsters={"move": "-"})
    do(game, "Change places with Fighter")
    assert who(game, "Halfling").hidden
    do(game, (10, 0))
    assert not who(game, "Halfling").hidden


@rule("DG-17")
def test_an_elf_spots_a_sneak_for_everybody():
    game = fight("Fighter, Elf", "g@.")
    assert "Attack Goblin" in turn_of(game, "Fighter", "Combat")


@rule("DG-33")
@pytest.mark.parametrize(("dice", "square", "blows"), [((3, 1), (0, 0), 0), ((4, 1), (3, 0), 1)])
def test_a_vampires_attacker_must_win_a_contest_or_run(dice, square, blows):
    game = fight("Fighter", "...@v", monsters=MEEK)
    turn_of(game, "Fighter", "Combat")
    assert option(game, "Attack Vampire").odds.chance == pytest.approx(1 / 6 * 15 / 36)
    do(game, "Attack Vampire", dice=dice)
    assert (where(game, "Fighter"), log(game).count("Fighter attacks")) == (square, blows)


@rule("DG-33")
def test_the_terrified_may_choose_where_but_not_whether_to_run():
    game = fight("Fighter", "...@v .....")
    act(game, "Attack Vampire", LOSE)
    assert reachable(game) == {(0, 0), (0, 1)}
    with pytest.raises(Refusal, match="must run"):
        game.choose(Choice("stay"))


@rule("DG-34")
def test_a_priest_heals_or_raises_the_light_but_not_both():
    def priest():
        game = fight("Priest, Fighter", "@.......z")
        who(game, "Fighter").toughness = 1
        assert "Raise the Holy Light" in turn_of(game, "Priest", "Spells")
        return game

    game = priest()
    do(game, "Heal Fighter by 1")
    with pytest.raises(Refusal, match="not both"):
        game.choose(Choice("holy-light"))
    game = priest()
    do(game, "Raise the Holy Light")
    assert (game.table.clock.turn, who(game, "Fighter").toughness) == (2, 1)


@rule("DG-35")
def test_a_priest_heals_only_neighbours_and_never_its_own_wounds():
    game = fight("Priest, Fighter, Thief", "@........s")
    for hero in game.table.heroes:
        hero.toughness -= 1
    assert turn_of(game, "Priest", "Spells")[:2] == ["Heal Fighter by 1", "Raise the Holy Light"]
    assert game.decision.pointing_at(who(game, "Thief").tile) == "Thief is not next to Priest."


@rule("DG-36")
def test_the_holy_light_keeps_only_the_undead_a_square_away():
    game = fight("Priest", "@....z .....n")
    act(game, "Raise the Holy Light")
    turn_of(game, "Zombie", "Monsters move")
    do(game, (2, 0))
    assert (1, 1) in reachable(game)
    turn_of(game, "Zombie", "Monsters move")
    with pytest.raises(Refusal, match="Holy Light"):
        game.choose(move((1, 0)))


@rule("DG-37")
def test_the_lights_bearer_only_moves_and_nearing_the_undead_puts_it_out():
    game = fight("Priest", "n@...z", monsters={"move": "-", **MEEK}, dice=[1])
    act(game, "Raise the Holy Light", (*LOSE, 6))
    assert (game.table.clock.turn, conditions(game, "Priest")) == (2, ("Holy Light",))
    do(game, (4, 0))
    assert turn_of(game, "Priest", "Combat")[0] == "Attack Zombie"
    assert "The Holy Light goes out" in log(game)


@rule("DG-54")
def test_the_dragon_spends_a_square_to_turn_into_a_passage():
    game = fight("Fighter", "DDD. DDD. .... #..# #..# #..# #@.#")
    turn_of(game, "Dragon", "Monsters move")
    assert not any(y > 1 for _, y in reachable(game))
    game.step()
    assert (who(game, "Dragon").size, game.decision.allowance) == ((2, 3), 5)
    game.step()
    assert where(game, "Dragon") == (1, 3)


@rule("DG-55")
def test_dragonbreath_hits_everybody_else_in_one_region_once():
    game = fight("Fighter, Thief", "@.+DDD.n ###DDD..", monsters={"move": "-"})
    do(game, "Open the door")
    act(game, "Breathe on room 1")
    left = {f.name: f.full - f.toughness for f in game.table.figures.values()}
    assert left == {"Fighter": 0, "Thief": 0, "Dragon": 0, "Necromancer": 1}


@rule("DG-55")
def test_dragonbreath_goes_through_an_open_door_instead_of_an_attack():
    dungeon = altered(sketch(LETTERS + "@.+DDD\n###DDD"), Door, at=(3, 0), recess=None)
    game = start(dungeon, party=["Fighter", "Thief"])
    do(game, "Open the door")
    act(game, "Breathe on the passage")
    assert [hero.full - hero.toughness for hero in game.table.heroes] == [1, 1]
    assert "Dragon attacks" not in log(game)


@rule("DG-56")
@pytest.mark.parametrize(("items", "left"), [([], 12), (["weapon-crystal"], 11)])
def test_only_a_magic_weapon_wounds_the_dragon(items, left):
    game = fight("Fighter", "@DDD #DDD")
    who(game, "Fighter").kit.worn += items
    turn_of(game, "Fighter", "Combat")
    assert bool(option(game, "Attack Dragon").odds.chance) == bool(items)
    do(game, "Attack Dragon", dice=WIN)
    assert who(game, "Dragon").toughness == left


@rule("DG-57")
def test_poison_needs_a_wound_does_not_stack_and_is_cured_by_a_priest():
    game = fight("Fighter, Priest", "#@m #.# #.#")
    fighter = who(game, "Fighter")
    for dice, left, state in [
        (LOSE, 6, ()),
        ((3, 2), 5, ("Poisoned",)),
        ((3, 2), 3, ("Poisoned",)),
    ]:
        turn_of(game, "Fighter", "Combat")
        do(game, "Hold back", dice=dice)
        assert (fighter.toughness, conditions(game, "Fighter")) == (left, state)
    turn_of(game, "Fighter", "Combat")
    assert fighter.toughness == 2
    do(game, "Hold back", dice=LOSE)
    act(game, "Heal Fighter by 3")
    assert (fighter.toughness, conditions(game, "Fighter")) == (5, ())


@rule("DG-58")
def test_a_troll_mends_up_to_three_instead_of_attacking():
    game = fight("Fighter", "@TT #TT")
    troll = who(game, "Troll")
    troll.toughness = 3
    act(game, "Regenerate 3")
    act(game, "Regenerate 2")
    assert troll.toughness == 8
    assert "Troll attacks" not in log(game)


@rule("DG-59")
def test_a_vampire_mends_what_it_deals_up_to_its_full_toughness():
    game = fight("Fighter", "@v")
    vampire = who(game, "Vampire")
    vampire.toughness = 5
    act(game, "Hold back", WIN)
    assert (vampire.toughness, who(game, "Fighter").toughness) == (7, 4)
    act(game, "Hold back", WIN)
    assert vampire.toughness == 8


@rule("DG-61")
def test_the_undead_ignore_one_hit_of_a_double_or_of_a_spell_every_turn():
    game = fight("Wizard", "@m", monsters=MEEK)
    act(game, "Take That You Fiend: Mummy", WIN)
    do(game, "Attack Mummy", dice=(4, 1))
    assert who(game, "Mummy").toughness == 3
    act(game, "Attack Mummy", WIN)
    assert who(game, "Mummy").toughness == 2


@rule("DG-86")
@pytest.mark.parametrize(("kind", "strikes"), [("Guard", True), ("Pit Pony", False)])
def test_a_henchman_strikes_only_at_whoever_attacked_it(kind, strikes):
    game = changed_places(fight(f"Fighter, {kind}", "@.z #s#", monsters=MEEK))
    seen = []

    def second_turn_is_over():
        if game.decision.figure.name == kind and game.table.clock.phase == 3:
            seen.append((game.table.clock.turn, labels(game)[:-1]))
        return game.table.clock.turn == 3

    who(game, "Skeleton").active_spells["daze-monster"] = 9
    idle(game, second_turn_is_over)
    assert seen == [(2, ["Attack Zombie"])] * strikes


@rule("DG-87")
def test_a_henchman_steps_beside_an_enemy_only_once_it_is_engaged():
    def guard(first):
        game = fight("Fighter, Guard", "@.... ...z.", dice=[6, 6])
        do(game, first)
        return game

    game = guard("Stay put")
    assert not any(x > 1 for x, _ in reachable(game))
    with pytest.raises(Refusal, match="only hired"):
        game.choose(move((2, 0)))
    assert (2, 0) in reachable(guard((2, 1)))


def test_heroes_who_are_ambushed_lose_their_move():
    game = fight("Fighter", "@.......z", placed={"stance": "ambush", "wakes_within": 3})
    do(game, (7, 0))
    assert game.decision.figure is who(game, "Zombie")
    assert "rolls to move" not in log(game)


def test_a_placed_sleeper_wakes_when_it_is_shot_at():
    game = fight("Elf", "@.......z", placed={"stance": "sleep"})
    do(game, "Start a fight with Zombie")
    act(game, "Shoot Zombie", LOSE)
    assert "Zombie wakes up" in log(game)


def test_a_ruling_keeps_the_roll_and_asks_again():
    game = changed_places(fight("Fighter, Thief", "@.........z", dice=[2]))
    game.choose(rulings.move(who(game, "Fighter").id, tile_at(0, (4, 0))))
    assert reachable(game) == {(2, 0), (3, 0), (5, 0), (6, 0), (7, 0)}
    game.choose(rulings.set_health(who(game, "Fighter").id, 0))
    assert game.decision.figure is who(game, "Thief")
    game.choose(rulings.set_health(who(game, "Fighter").id, 9))
    assert (who(next_turn(game), "Fighter").toughness, who(game, "Fighter").full) == (9, 9)
