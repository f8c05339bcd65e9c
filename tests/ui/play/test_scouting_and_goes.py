from PySide6.QtCore import QPoint, Qt

from tests.engine.explore.test_scouting import with_rules
from tests.engine.scenes import sketch
from tests.ui.play.player import HALL

QUIET = "party: Fighter, Halfling\n@.......\n........"


def click_card(player, figure):
    card = player.view.party.cards[figure.id]
    player.qtbot.mouseClick(card, Qt.MouseButton.LeftButton, pos=QPoint(80, 12))


def test_a_hero_scouts_from_the_bar_and_a_card_passes_play_to_those_who_wait(player):
    player.begin(QUIET)
    fighter, halfling = player.who("Fighter"), player.who("Halfling")
    player.press("Scout…")
    player.pick(player.offered(), f"{halfling.name} sneaks ahead")
    before = fighter.tile
    player.click(3, 1)
    assert (player.where("Halfling"), fighter.tile) == ((3, 1), before)
    cards = player.view.party.cards
    assert (cards[halfling.id].status, cards[fighter.id].status) == ("Sneaking", "Waiting")
    click_card(player, fighter)
    assert player.game.decision.figure is fighter
    player.press("Rejoin the others")
    player.pick(
        player.right_click_on(cards[halfling.id], QPoint(9, 9)), f"{halfling.name} takes the"
    )
    assert (player.game.decision.figure, player.table.apart) == (halfling, set())


def test_in_a_fight_a_card_gives_the_go(player):
    player.begin(HALL)
    player.until(lambda: player.table.in_fight)
    first, second = player.table.heroes
    assert player.game.decision.figure is first
    click_card(player, second)
    assert player.game.decision.figure is second


def test_a_card_says_why_it_cannot_give_the_go(player):
    player.begin(with_rules(sketch("g = Goblin\n@..g\n...."), "quantum"))
    player.until(
        lambda: player.prompt.text.endswith("action.") and player.live_game.asking.figure.id < 0
    )
    actor = player.game.decision.figure
    click_card(player, next(hero for hero in player.table.heroes if hero is not actor))
    assert player.game.decision.figure is actor
    assert "Initiative sets the order" in player.prompt.text


def test_one_click_on_an_enemy_alongside_attacks_it(player):
    player.begin("party: Fighter\nz = Zombie\n@z.")
    player.click(1, 0)
    player.wait()
    assert "attacks Zombie" in player.log


def test_one_click_picks_the_weapon_too_and_a_right_click_offers_the_others(player):
    dungeon = with_rules(sketch("g = Goblin\n@g"), "fudge").but(party=("fighter",))
    player.begin(dungeon)
    player.until(lambda: player.game.decision.figure.id < 0)
    hero = player.game.decision.figure
    assert sum(caption.startswith("Attack") for caption in player.right_click(1, 0)) > 1
    player.close_menus()
    player.click(1, 0)
    assert f"{hero.name} attacks" in player.log
