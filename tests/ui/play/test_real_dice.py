"""Real dice at the keyboard."""

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.formats.native.saved_game import open_game, save_game
from designer.ui.play.autosave import kept_games

BRAWL = """
    z = Zombie
    .......
    .@..z..
    .......
"""
AROUND_THE_ZOMBIE = (3, 1), (4, 0), (4, 2), (5, 1)


def first_roll(player, rules):
    """A lone hero's first roll against the game's first monster, which is for initiative."""
    player.begin(f"rules: {rules}\nparty: Fighter\ng = Goblin\n@..+g.")
    player.press("Real dice: Heroes")
    player.until(lambda: player.live_game.wanted)
    player.canvas.setFocus()


def rolled(player, name):
    lines = (line for line in player.view.log.entries if getattr(line, "roll", None))
    return [line.roll for line in lines if line.words[0].text == name]


@pytest.fixture
def brawl(player):
    """The usual four stand round a Zombie that will last, as their second turn begins."""
    player.begin(BRAWL)
    zombie, heroes = player.who("Zombie"), player.table.heroes
    for hero, square in zip(list(heroes), AROUND_THE_ZOMBIE, strict=True):
        player.live_game.rule(rulings.move(hero.id, tile_at(0, square)))
    player.live_game.rule(rulings.set_health(zombie.id, 50))
    player.press("Real dice: Heroes")
    while player.table.clock.turn < 2:
        idle = ("Everybody stays", "No spell", "Roll it for me")
        player.press(next(caption for caption in player.captions if caption.startswith(idle)))
        player.wait()
    player.canvas.setFocus()
    return player


def test_four_heroes_take_a_turn_against_a_zombie_in_ten_inputs_at_most(brawl):
    """Every input is one key or one click. All four strike, and the Wizard casts a spell too."""
    before, inputs = brawl.log, []
    while brawl.table.clock.turn == 2:
        inputs.append(brawl.prompt.text)
        if brawl.live_game.wanted:
            brawl.keys("6")
        elif "cast a spell" in brawl.prompt.text:
            brawl.press("Take That You Fiend")
        else:
            brawl.press("Everybody stays")
        brawl.wait()
        assert len(inputs) <= 10, inputs
    turn = brawl.log.removeprefix(before)
    assert turn.count("attacks Zombie: [6]") == 4 and "Zombie attacks" in turn
    assert "rolls to move" not in turn
    assert len(inputs) == 8


def test_the_monsters_dice_add_an_input_each(brawl):
    brawl.press("Real dice: All")
    brawl.press("Everybody stays")
    brawl.wait()
    brawl.press("Take That You Fiend")
    rollers = []
    while brawl.table.clock.turn == 2:
        rollers.append(brawl.live_game.actor.name)
        brawl.keys("3" if rollers[-1] == "Zombie" else "6")
        brawl.wait()
    assert len(rollers) == 12 and rollers.count("Zombie") == 6


def test_the_movement_die_is_typed_straight_in_by_a_hero_who_moves(brawl):
    assert not brawl.live_game.wanted and "can stay, or move" in brawl.prompt.text
    brawl.keys("5")
    assert rolled(brawl, "Freya")[-1].faces == (5,) and "can move up to" in brawl.prompt.text


def test_digits_never_press_a_button_and_letters_do(brawl):
    brawl.press("Everybody stays")
    brawl.wait()
    asked, made = brawl.prompt.text, brawl.live_game.made
    assert "cast a spell" in asked
    brawl.keys("1")
    assert brawl.live_game.made == made and "nothing to roll yet" in brawl.prompt.text
    brawl.keys("A")
    assert brawl.live_game.wanted
    brawl.keys(*"ABCDFGHJK")
    assert brawl.live_game.wanted and not brawl.live_game.typed.begun


def test_a_slip_is_taken_back_even_after_its_blow_has_landed(brawl):
    brawl.press("Everybody stays")
    brawl.wait()
    brawl.press("No spell")
    before, asked = brawl.log, brawl.prompt.text
    assert asked.startswith("Freya rolls a D6 to hit.")
    brawl.keys("6", "5")
    assert brawl.log != before
    brawl.keys("Backspace", "Backspace")
    assert (brawl.log, brawl.prompt.text) == (before, asked)
    brawl.keys("7")
    assert "1 to 6, and not 7" in brawl.prompt.text
    brawl.keys("2")
    assert rolled(brawl, "Freya")[-1].faces == (2,)


def test_a_game_saved_between_two_dice_keeps_the_first(brawl, tmp_path):
    brawl.press("Everybody stays")
    brawl.wait()
    brawl.press("No spell")
    brawl.keys("6")
    asked, before = brawl.prompt.text, brawl.log
    save_game(brawl.live_game.record, tmp_path / "friday.delve")
    record, remark = open_game(tmp_path / "friday.delve")
    brawl.view.lifecycle.seat(record, halted=True)
    assert (brawl.prompt.text, brawl.log, remark) == (asked, before, "")


def test_fudge_dice_are_echoed_and_counted(player):
    first_roll(player, "fudge")
    name = player.live_game.wanted.who
    assert player.prompt.text.startswith(f"{name} rolls 4 Fudge dice for initiative.")
    player.type("+-")
    assert player.prompt.text.endswith("[+] [−]  2 of 4")
    player.type("0+")
    assert rolled(player, name)[-1].faces == (1, -1, 0, 1)
    player.keys("Backspace")
    assert player.prompt.text.endswith("3 of 4")
    player.type("t-3")
    assert sum(rolled(player, name)[-1].faces) == -3


@pytest.mark.parametrize(("keys", "total"), [("34", 7), ("t7", 7), ("t11", 11), ("t1312", 12)])
def test_two_dice_are_given_as_faces_or_as_a_total(player, keys, total):
    first_roll(player, "quantum")
    name = player.live_game.wanted.who
    player.type(keys)
    assert [sum(roll.faces) for roll in rolled(player, name)] == [total]


def test_rewinding_does_not_put_the_dice_away(player):
    player.begin("party: Fighter\n@..*..")
    player.press("Real dice: Heroes")
    player.press("Rewind")
    player.press("Kick the door")
    assert player.live_game.wanted


@pytest.mark.parametrize(
    ("rules", "keys", "shown"), [("quantum", "t7", "[7]"), ("fudge", "t-3", "[−3]")]
)
def test_a_total_is_logged_as_one_number_even_after_saving(player, tmp_path, rules, keys, shown):
    first_roll(player, rules)
    name = player.live_game.wanted.who
    player.type(keys)
    save_game(player.live_game.record, tmp_path / "friday.delve")
    player.view.lifecycle.seat(open_game(tmp_path / "friday.delve")[0], halted=True)
    (roll,) = rolled(player, name)
    assert str(roll).split()[0] == shown


def test_who_rolls_is_remembered_for_the_next_game(player):
    player.begin(BRAWL)
    player.press("Real dice: Heroes")
    player.begin("party: Fighter\n@..*..")
    assert not player.view.lifecycle.under_way
    player.press("Kick the door")
    assert player.live_game.wanted


def test_a_typed_die_is_copied_without_a_long_pause(brawl):
    brawl.press("Everybody stays")
    brawl.wait()
    brawl.press("No spell")
    autosave = brawl.view.lifecycle.autosave
    autosave.secure()
    brawl.keys("6")
    assert autosave._deadline.isActive() and autosave._deadline.interval() <= 2000
    assert autosave.secure()
    assert open_game(kept_games()[0].path)[0].choices == brawl.live_game.record.choices


def test_a_needless_enter_after_a_number_does_not_click_the_map(brawl):
    brawl.press("Everybody stays")
    brawl.wait()
    brawl.press("Take That You Fiend")
    while brawl.table.clock.turn == 2:
        brawl.keys("6")
        brawl.wait()
    made = list(brawl.live_game.record.choices)
    brawl.hover(4, 1)
    brawl.keys("Return")
    assert brawl.live_game.record.choices == made


def test_a_stray_digit_leaves_the_question_in_view(player):
    player.begin("rules: kazuhiko\nparty: Stranger\n@...")
    player.press("Real dice: Heroes")
    player.canvas.setFocus()
    question = player.prompt.text
    player.keys("3", "4")
    assert player.prompt.text.startswith("There is nothing to roll")
    assert player.prompt.text.endswith(f". {question}")
