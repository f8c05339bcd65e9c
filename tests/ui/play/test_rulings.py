from PySide6.QtCore import QPoint

from designer.engine import rulings
from designer.engine.board.features import OPEN, SECRET
from designer.engine.board.grid import tile_at
from designer.model.events import Event
from designer.model.numbers import Wanderers
from designer.model.things import Chest, Door, Monster, Prop, Trap
from designer.rulebook.dice import RealDice
from designer.ui.play.rulings.dialogs import ItemGift
from tests.engine.scenes import altered, edited, sketch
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
    player.pick(player.right_click_on(card, QPoint(20, 20)), "Revive")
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


def test_gold_and_an_item_are_given_from_a_card_and_taken_back(player, monkeypatch):
    def choose_lantern(dialog):
        dialog.show()
        dialog.search.setText("lant")
        player.press("Give it", dialog)

    monkeypatch.setattr(ItemGift, "exec", choose_lantern)
    player.begin(HALL)
    dwarf = player.who("Dwarf")
    card = player.view.party.cards[dwarf.id]
    player.answers = ["25"]
    player.pick(player.right_click_on(card, QPoint(20, 20)), "Give > Gold")
    player.pick(player.right_click_on(card, QPoint(20, 20)), "Give > An item")
    assert player.table.gold == 25 and f"gives {dwarf.name} a Lantern" in player.log
    player.pick(player.right_click_on(card, QPoint(20, 20)), "Take away > Lantern")
    assert f"takes a Lantern from {dwarf.name}" in player.log


def test_a_free_roll_is_typed_and_nonsense_is_refused(player):
    player.begin(HALL)
    player.answers = ["two dice", "2d6+1"]
    player.menu("Roll any dice")
    assert player.faults == ["Type dice such as 2d6+1, d20 or 4dF."]
    assert "The Overfiend rolls 2d6+1" in player.log


def test_a_monster_is_given_a_condition_and_made_to_surrender(player):
    player.begin(DEN)
    player.answers = ["Hiccuping"]
    player.pick(player.right_click(7, 1), "Conditions > In your own words")
    assert "Hiccuping" in player.view.map_view.card(player.who("Goblin")).conditions
    player.pick(player.right_click(7, 1), "Change its side > Surrender")
    assert player.who("Goblin").peace == "surrendered"


def drawn(player):
    return {thing.id: thing for thing in player.view.canvas.level.things()}


def furnished():
    things = [
        Prop(id=50, at=(5, 0), kind="table"),
        Chest(id=51, at=(5, 1)),
        Trap(id=52, at=(1, 1)),
        Event(id=53, at=(1, 1), when="search", name="Ghost"),
    ]
    return edited(sketch("party: Fighter\n@..+...\n...#..."), put=things)


def test_the_players_menus_name_no_secret(player):
    player.begin(furnished())
    assert {"Reveal", "Set"} <= {caption.split()[0] for caption in player.right_click(1, 1)}
    player.close_menus()
    player.view.show_party_view(True)
    captions = " ".join(player.right_click(1, 1))
    assert "Roll any dice" in captions
    assert not any(word in captions for word in ("Reveal", "Ghost", "event", "Hide"))


def test_the_players_map_keeps_things_as_last_seen_until_the_party_looks_again(player):
    player.begin(furnished())
    there, back = (rulings.move(-1, tile_at(0, square)) for square in ((4, 0), (0, 0)))
    player.live_game.rule(there, back)
    player.view.show_party_view(True)
    before, log = drawn(player), player.view.log.text
    player.view.show_party_view(False)
    player.pick(player.right_click(5, 0), "Move the table")
    player.click(6, 1)
    player.pick(player.right_click(5, 1), "Hide from the party > The chest")
    assert player.view.canvas.level.thing(50).at == (6, 1)
    player.view.show_party_view(True)
    assert (drawn(player), player.view.log.text) == (before, log)
    player.live_game.rule(there)
    level = player.view.canvas.level
    assert (level.thing(50).at, level.thing(51)) == ((6, 1), None)


def test_a_change_to_the_design_is_taken_in_rewound_and_taken_again(player):
    player.begin(DEN)
    player.live_game.rule(rulings.gold(5))
    player.go_to("Design")
    player.place("Monster", "Zombie", (7, 0))
    player.place("Monster", "Zombie", (2, 2))
    player.go_to("Play")
    assert "leaves out the new monster in room 1" in player.view.notice.words.text()
    player.press("Take the change into the game")
    assert len(player.table.board.monsters) == 2 and not player.window.resumed
    player.press("Rewind")
    assert len(player.table.board.monsters) == 1
    player.desk.edit("Tidy", lambda d: edited(d, remove=[d.levels[0].all(Monster)[-1]]))
    player.press("Take the change into the game")
    player.desk.edit("Name", lambda dungeon: altered(dungeon, Monster, name="Snik"))
    assert "Snik" in [spawn.name for spawn in player.table.board.monsters.values()]


def test_a_change_waits_for_the_die_that_is_being_asked_for(player):
    player.begin(DEN)
    player.live_game.use_real_dice(RealDice.ALL)
    player.until(lambda: player.live_game.wanted)
    player.desk.edit("Wanderers", lambda dungeon: dungeon.but(wanderers=Wanderers(every=7)))
    player.press("Take the change into the game")
    assert "once this question is answered" in player.prompt.text and not player.table.revisions
    player.live_game.use_real_dice(RealDice.NONE)
    player.until(lambda: player.table.revisions)
    assert player.table.delve.dungeon.wanderers.every == 7
