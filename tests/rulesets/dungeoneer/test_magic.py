import pytest

from designer.engine.core.choices import Choice
from designer.model.errors import Refusal
from tests.engine.scenes import changed_places, do, labels, log, reachable, rule, until, where, who
from tests.rulesets.dungeoneer.scenes import (
    IDLE,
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

FIEND = "take-that-you-fiend"
OGRE = "@OO.. #OO.."


@rule("DG-19")
def test_a_wizard_has_three_cards_and_can_cast_no_other():
    assert len(who(fight("Wizard", OGRE), "Wizard").spells) == 3
    game = fight("Wizard", OGRE, cards=["sleep", "blind", "terrifying"])
    offered = turn_of(game, "Wizard", "Spells")
    assert offered == ["Sleep: Ogre", "Blind: Ogre", "Cast Terrifying", "No spell"]
    with pytest.raises(Refusal, match="does not have the Take That You Fiend card"):
        game.choose(Choice(FIEND, who(game, "Ogre").id))


@rule("DG-19")
def test_a_hobgoblin_draws_two_cards_but_never_dragonscale():
    hands = [
        m.spells for n in range(4) for m in fight("Elf", "@." + "h" * 20, seed=n).table.monsters
    ]
    assert {len(set(hand)) for hand in hands} == {2}
    drawn = {spell for hand in hands for spell in hand}
    assert len(drawn) == 8
    assert "dragonscale" not in drawn


@rule("DG-20", "DG-31")
def test_one_spell_a_turn_and_the_card_is_kept():
    game = fight("Wizard", OGRE, monsters=MEEK)
    act(game, "Take That You Fiend: Ogre", WIN)
    assert (who(game, "Ogre").toughness, labels(game)) == (7, ["Attack Ogre", "Hold back"])
    act(game, "Take That You Fiend: Ogre", WIN)
    assert (who(game, "Ogre").toughness, game.table.clock.turn) == (4, 2)


@rule("DG-21")
def test_a_spell_passes_figures_but_not_walls():
    game = fight("Wizard", "@.z.s ####. s....", cards=[FIEND])
    game.table.dice.load([1])
    assert turn_of(game, "Wizard", "Spells") == [
        *("Take That You Fiend: Zombie", "Take That You Fiend: Skeleton 1", "No spell")
    ]


@rule("DG-21")
def test_a_wizard_cannot_cast_at_what_only_a_friend_sees():
    game = changed_places(
        fight("Wizard, Thief", "@#### ....z", cards=[FIEND, "dragonscale"], dice=[1, 1])
    )
    assert turn_of(game, "Wizard", "Spells") == ["Cast Dragonscale", "No spell"]
    with pytest.raises(Refusal, match="must be able to see"):
        game.choose(Choice(FIEND, who(game, "Zombie").id))


@rule("DG-03", "DG-22")
@pytest.mark.parametrize(("dice", "left"), [((1, 3), 7), ((1, 4), 10)])
def test_only_a_higher_roll_resists(dice, left):
    game = fight("Wizard", OGRE)
    turn_of(game, "Wizard", "Spells")
    assert option(game, "Take That You Fiend: Ogre").odds.chance == pytest.approx(5 / 6)
    do(game, "Take That You Fiend: Ogre", dice=dice)
    assert who(game, "Ogre").toughness == left
    assert f"[1] + 3 = 4 vs [{dice[1]}] + 1" in log(game)


def test_training_adds_to_a_casting_roll():
    game = fight("Wizard", OGRE)
    who(game, "Wizard").training = ("cast-spells",)
    act(game, "Take That You Fiend: Ogre", (1, 4))
    assert who(game, "Ogre").toughness == 7


@rule("DG-23")
def test_the_blind_stop_nobody_and_notice_only_their_attackers():
    game = fight("Wizard", "@s... .....", cards=["blind"])
    act(game, "Blind: Skeleton", (*WIN, 3))
    next_turn(game)
    assert "Skeleton attacks" not in log(game)
    assert conditions(game, "Skeleton") == ("Blind for 2 turns",)
    assert (3, 0) in reachable(game)
    act(game, "Attack Skeleton", (*LOSE, *LOSE))
    assert "Skeleton attacks" in log(game)
    next_turn(game)
    assert not conditions(game, "Skeleton")


def slaughter(rows, *house_rules):
    """A Wizard who can raise the dead, with every Goblin and Skeleton lying slain."""
    game = fight("Wizard", rows, *house_rules, cards=["create-zombie"], monsters=MEEK)
    for body in [m for m in game.table.monsters if m.name.startswith(("Goblin", "Skeleton"))]:
        game.table.delve.rules.set_health(game.table, body, 0)
    return game


@rule("DG-24")
def test_a_body_beside_the_wizard_rises_on_its_side_and_acts_next_turn():
    game = slaughter("@gz ... ..g")
    assert turn_of(game, "Wizard", "Spells") == ["Raise Goblin 1 as a Zombie", "No spell"]
    do(game, "Raise Goblin 1 as a Zombie")
    zombie = game.table.heroes[-1]
    assert (zombie.toughness, zombie.attack, where(game, zombie.name)) == (4, 2, (1, 0))
    turn_of(game, zombie.name, "Combat")
    assert game.table.clock.turn == 2
    assert f"{zombie.name} rolls to move" not in log(game)


@rule("DG-25")
def test_the_undead_cannot_be_raised_again():
    game = slaughter("s@g .z.")
    assert turn_of(game, "Wizard", "Spells") == ["Raise Goblin as a Zombie", "No spell"]
    with pytest.raises(Refusal, match="not an Undead one"):
        game.choose(Choice("create-zombie", who(game, "Skeleton").id))


@rule("DG-26")
def test_a_wizard_keeps_one_zombie():
    game = slaughter("g@g .z.")
    act(game, "Raise Goblin 1 as a Zombie")
    idle(game, lambda: game.table.clock.turn == 3 or "Raise Goblin 2 as a Zombie" in labels(game))
    assert (game.table.clock.turn, len(game.table.heroes)) == (3, 2)


@rule("DG-24", "DG-26")
def test_a_necromancer_keeps_four():
    game = fight("Elf", "@..ggg ...gn. ...gg.", monsters={"move": "-", **MEEK})
    for body in [m for m in game.table.monsters if m.name != "Necromancer"]:
        game.table.delve.rules.set_health(game.table, body, 0)
    who(game, "Elf").defence = 99
    while game.table.clock.turn < 8:
        if game.table.clock.phase == 2:
            game.step()
        else:
            do(game, next(label for label in IDLE if label in labels(game)))
    assert sum(monster.name.startswith("Zombie") for monster in game.table.monsters) == 4


@rule("DG-27")
def test_the_dazed_defend_but_do_not_attack():
    game = fight("Wizard", OGRE)
    act(game, "Daze Monster: Ogre", (*WIN, 2))
    do(game, "Attack Ogre", dice=(3, 3))
    assert "vs [3] + 2 = 5, miss" in log(game)
    next_turn(game)
    assert "Ogre attacks" not in log(game)
    next_turn(game)
    assert "Ogre attacks" in log(game)


@rule("DG-28")
@pytest.mark.parametrize(("magic", "left"), [(False, 4), (True, 2)])
def test_dragonscale_turns_all_but_magic_weapons_for_a_turn(magic, left):
    game = fight("Wizard", OGRE, monsters={"magic_weapon": magic})
    act(game, "Cast Dragonscale")
    act(game, "Hold back")
    act(game, "Attack Wizard", (2, 2))
    assert who(game, "Wizard").toughness == left
    assert not conditions(game, "Wizard")


@rule("DG-29")
def test_the_invisible_are_not_attacked_and_slip_away():
    game = fight("Wizard", "@z.... ...s..", cards=["invisibility"], monsters={"move": "-"})
    act(game, "Cast Invisibility")
    act(game, "Hold back", [6])
    assert "attacks Wizard" not in log(game)
    assert (5, 1) in reachable(game)
    turn_of(game, "Wizard", "Spells")
    assert not who(game, "Wizard").hidden


@rule("DG-29")
def test_attacking_ends_invisibility():
    game = fight("Wizard", "@z", cards=["invisibility"])
    act(game, "Cast Invisibility")
    do(game, "Attack Zombie", dice=(*LOSE, *LOSE))
    assert "Zombie attacks Wizard" in log(game)


@rule("DG-30")
def test_a_sleeper_misses_a_turn():
    game = fight("Wizard", OGRE, cards=["sleep"])
    act(game, "Sleep: Ogre", WIN)
    next_turn(game)
    assert conditions(game, "Ogre") == ("Asleep",)
    turn_of(game, "Wizard", "Spells")
    assert "Ogre attacks" not in log(game)
    assert not who(game, "Ogre").asleep


@rule("DG-30")
def test_even_a_miss_wakes_a_sleeper_in_time_to_strike_back():
    game = fight("Wizard", OGRE, cards=["sleep"], monsters=MEEK)
    act(game, "Sleep: Ogre", WIN)
    do(game, "Attack Ogre", dice=LOSE)
    assert "Ogre attacks" in log(game)


@rule("DG-30")
def test_a_sleeper_left_alone_sleeps_on_for_a_die_of_turns():
    game = fight("Wizard", "@.+..z", cards=["sleep"], monsters={"move": "-"})
    do(game, "Open the door")
    act(game, "Sleep: Zombie", WIN)
    act(game, "Stay put", [4])
    assert "is left alone, and sleeps on: [4], for 4 turns" in log(game)
    woken = game.table.clock.turn + 4
    while who(game, "Zombie").asleep:
        if game.table.in_fight:
            next_turn(game)
        else:
            do(game, (0, 0) if where(game, "Wizard") != (0, 0) else (1, 0))
    assert game.table.clock.turn == woken + 1


@rule("DG-31")
def test_the_bolt_takes_three_and_its_victim_may_run():
    game = fight("Wizard", "@.n....")
    act(game, "Take That You Fiend: Necromancer", WIN)
    assert (who(game, "Necromancer").toughness, labels(game)) == (1, ["Run away", "Stand firm"])


@rule("DG-32")
def test_a_wizard_teleports_to_any_empty_square_in_sight():
    game = fight("Wizard", "@z..^. #####.", cards=["teleport"], monsters=MEEK)
    turn_of(game, "Wizard", "Spells")
    assert reachable(game) == {(2, 0), (3, 0), (4, 0), (5, 0)}
    do(game, (5, 0))
    assert where(game, "Wizard") == (5, 0)
    assert "trap" not in log(game)
    turn_of(game, "Wizard", "Spells")
    do(game, (4, 0), dice=LOSE)
    assert "springs a simple trap" in log(game)


@rule("DG-33")
def test_a_terrifying_wizard_sends_an_attacker_running_until_the_next_spell_phase():
    game = fight("Wizard", "@z.....", cards=["terrifying"])
    act(game, "Cast Terrifying")
    act(game, "Attack Wizard", (3, 1))
    assert (where(game, "Zombie"), who(game, "Wizard").toughness) == ((4, 0), 4)
    turn_of(game, "Wizard", "Spells")
    assert not conditions(game, "Wizard")


@rule("DG-20", "DG-22")
def test_a_hobgoblin_casts_after_the_heroes_and_its_spells_carry_no_poison():
    game = fight("Wizard", "@.......h", monsters={"spells": [FIEND]})
    turn_of(game, "Wizard", "Spells")
    do(game, "No spell", "Take That You Fiend: Wizard", dice=WIN)
    assert (who(game, "Wizard").toughness, conditions(game, "Wizard")) == (1, ())


def test_a_hobgoblin_with_dragonscale_can_still_be_beaten():
    game = fight("Fighter, Dwarf", "@h ..", monsters={"spells": ["dragonscale"], **MEEK})
    until(game, lambda: who(game, "Hobgoblin").fallen or not game.decision)
    assert who(game, "Hobgoblin").fallen
    assert "casts Dragonscale" in log(game)
