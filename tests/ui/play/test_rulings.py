from PySide6.QtCore import QPoint

from designer.engine.board.features import OPEN, SECRET
from designer.model.things import Door
from tests.ui.play.player import DEN, HALL


def test_a_figure_is_dragged_anywhere_but_into_rock(player):
    player.begin(DEN)
    last = player.table.heroes[-1].name
    design, hero = player.desk.dungeon, player.where(last)
    player.drag(hero, (2, 0), (3, 0))
    assert player.prompt.text == "Nobody can stand there."
    player.drag(hero, (2, 0), (2, 2))
    assert player.where(last) == (2, 2)
    assert "The Overfiend moves" in player.log
    player.press("Rewind")
    assert player.where(last) == hero
    assert player.desk.dungeon is design


def test_dragging_the_mover_within_its_reach_is_an_ordinary_move(player):
    player.begin("party: Fighter\nz = Zombie\n@.........z")
    player.drag((0, 0), (1, 0), (2, 0))
    assert player.where("Fighter") == (2, 0)
    assert "Overfiend" not in player.log


def test_a_monster_that_nobody_has_met_is_moved_and_removed(player):
    player.begin(DEN)
    player.pick(player.right_click(7, 1), "Move to any square")
    player.click(5, 0)
    assert player.where("Goblin") == (5, 0)
    player.pick(player.right_click(5, 0), "Remove")
    assert not player.table.monsters
    assert not player.view.map_view.posted


def test_a_monster_and_a_hero_are_added(player):
    player.begin("party: Fighter\n@........\n.........")
    player.pick(player.right_click(1, 1), "Add a hero > Elf")
    player.pick(player.right_click(8, 1), "Add a monster > Zombie")
    assert player.where("Elf") == (1, 1)
    assert {player.who("Elf").id, player.who("Zombie").id} <= player.view.party.cards.keys()


def test_toughness_is_set_from_a_card_and_nonsense_is_refused(player):
    player.begin(HALL)
    card = player.view.party.cards[player.who("Dwarf").id]
    player.answers = ["lots", "0"]
    player.pick(player.right_click_on(card, QPoint(20, 20)), "Set Toughness")
    assert player.faults == ["Type a whole number from 0 to 999."]
    assert card.status == "Fallen"
    player.answers = ["2"]
    player.pick(player.right_click_on(card, QPoint(20, 20)), "Set Toughness")
    assert (card.card.left, player.who("Dwarf").fallen) == (2, False)


def test_a_secret_door_is_revealed_and_then_opened(player):
    player.begin("party: Fighter\n@..?..")
    assert player.table.door_states[0] == SECRET
    x, y = player.only(Door).at
    player.pick(player.right_click(x - 1, y), "Reveal the secret door (east)")
    assert not player.canvas.level.all(Door)[0].secret
    player.pick(player.right_click(x - 1, y), "Throw the door open")
    assert player.table.door_states[0] == OPEN


def test_typed_dice_are_the_next_ones_rolled(player):
    player.begin("party: Fighter\n@..*..")
    player.answers = ["1, 6"]
    player.menu("Type in the next dice")
    player.press("Kick the door")
    player.press("Kick the door")
    rolls = [line.roll.faces for line in player.view.log.entries if getattr(line, "roll", None)]
    assert rolls == [(1,), (6,)]


def test_with_real_dice_each_face_is_asked_for(player):
    player.begin("party: Fighter\n@..*..")
    player.press("Real dice: All")
    player.press("Kick the door")
    assert player.prompt.text.startswith("Freya rolls a D6 to kick the door")
    player.press("Rewind")
    assert not player.live_game.wanted
    player.press("Kick the door")
    player.keys("2")
    assert "kicks the door: [2]" in player.view.log.text
    player.press("Kick the door")
    player.press("Real dice: None")
    assert player.log.count("kicks the door") == 2
    assert not player.live_game.real_dice


def test_a_wound_is_picked_by_name_in_a_game_that_counts_no_points(player):
    player.begin("rules: fudge\nparty: Fighter\n@....\n.....")
    card = player.view.party.cards[player.who("Fighter").id]
    player.pick(player.right_click_on(card, QPoint(20, 20)), "Set Wound boxes > Very Hurt")
    assert [boxes.name for boxes in card.card.track if boxes.ticked] == ["Very Hurt"]
    assert " of 8" not in card.accessibleName()
