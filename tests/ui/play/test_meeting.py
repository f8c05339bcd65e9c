"""Meeting characters in Play."""

from designer.model.things import Monster
from tests.engine.scenes import altered, sketch
from tests.ui.play.test_secrets import everything_shown

CELLS = """
    party: Fighter
    v = Villager
    .....#....
    @..v.#..v.
    .....#....
"""


def test_a_click_on_a_character_shows_what_can_be_said(player):
    player.begin(altered(sketch(CELLS), Monster, name="Pip", attitude="captive", says="Help!"))
    player.click(3, 1)
    offered = player.offered()
    assert list(offered) == ["Talk to Pip", "Free Pip"]
    player.pick(offered, "Talk to Pip")
    assert "Pip: “Help!”" in player.log
    assert "Free Pip" in player.captions[:2]


def test_the_players_see_nothing_of_a_character_they_have_not_met_nor_of_unsaid_words(player):
    shown = []
    for attitude, words in (("captive", "Help!"), ("parley", "Halt!")):
        dungeon = altered(sketch(CELLS), Monster, 0, attitude="neutral", says=words, want=words)
        player.lay(altered(dungeon, Monster, 1, attitude=attitude, says=words))
        player.press("Players")
        player.view.briefing.seed.setValue(1)
        player.press("Begin the delve")
        shown.append(everything_shown(player))
    assert shown[0] == shown[1]


def test_what_can_be_said_has_buttons_however_much_else_there_is_to_do(player):
    crowded = sketch(CELLS.replace("Fighter", "Fighter, Wizard, Thief, Priest"))
    player.window.resize(1200, 700)
    player.begin(altered(crowded, Monster, name="Pip", attitude="friendly", says="Hello!\nBye!"))
    player.click(3, 1)
    player.pick(player.offered(), "Talk to Pip")
    buttons = [button.text() for button in player.prompt.buttons]
    assert player.prompt.more and {"Talk to Pip", "Ask Pip to come along"} <= set(buttons)
    player.press("Talk to Pip")
    assert [a.caption for a in player.prompt.answers if a.spoken] == ["Ask Pip to come along"]


def test_attacking_a_friend_is_confirmed_from_the_bar_and_from_the_map(player):
    player.begin(altered(sketch(CELLS), Monster, name="Pip", attitude="friendly", says="Hello!"))
    player.answers = ["No", "No", "Yes"]
    player.prompt.answer(player.captions.index("Attack Pip"))
    player.click(3, 1)
    assert list(player.offered())[-1] == "Attack Pip"
    player.pick(player.offered(), "Attack Pip")
    assert player.live_game.made == 0
    player.prompt.answer(player.captions.index("Attack Pip"))
    assert "goes for Pip" in player.log


def test_a_suggested_attack_takes_neither_the_key_nor_the_place_of_talking(player):
    scene = "party: Fighter\ng = Goblin\n@..g."
    player.begin(altered(sketch(scene), Monster, attitude="parley", says="Halt!"))
    player.until(lambda: any("as suggested" in caption for caption in player.captions))
    prompt = player.prompt
    (attack,) = [each for each in prompt.buttons if each.text().startswith("Attack Goblin")]
    assert attack.property("tone") == "danger" and "(key" not in attack.toolTip()
    assert attack.x() > prompt.width() / 2
    assert all(each.property("tone") != "primary" for each in prompt.buttons)
