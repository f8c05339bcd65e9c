import pytest

from designer.engine.board.grid import square_at
from designer.engine.core.choices import Choice
from designer.engine.core.words import Line
from designer.engine.explore.actions import Leave
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rulings import next_die
from designer.model.things import Chest, Door, Monster, Prop
from designer.rulesets import LOADED
from designer.ui.play.panels.party_panel import PartyPanel
from tests.engine.scenes import altered, edited, sketch
from tests.engine.snow_fort import snow_fort
from tests.example_game.book.book import SnowballBook
from tests.example_game.game import RULES as SNOWBALL
from tests.ui.play.player import DEN

SLANT = {"ends": [(2, 0), (3, 1)], "edges": [(2, 0, "west"), (2, 1, "north")]}


def has_option(player, wanted):
    return any(map(wanted, player.game.decision.options()))


def test_a_fight_is_played_to_victory_with_the_mouse(player):
    player.begin(DEN)
    view = player.view
    player.click(2.5, 1)
    assert player.who("Goblin").id in view.party.cards
    while player.wait() or player.table.in_fight:
        before, goblin = player.live_game.made, player.who("Goblin")
        if has_option(player, lambda o, tiles=goblin.tiles: tiles and o.tiles == tiles):
            player.click(*square_at(goblin.tile))
            if offered := player.offered():
                player.pick(offered, "")
        else:
            player.keys("1")
        assert player.live_game.made > before
    assert "attacks Goblin" in player.log
    player.click(8, 2)
    player.until(lambda: player.captions[0] == "Leave the dungeon")
    player.press("Leave the dungeon")
    assert (view.notice.isVisible(), view.notice.title.text()) == (True, "Victory")
    assert view.party.gold.text() == f"{player.game.outcome.gold} gold"
    assert any(isinstance(entry, Line) and entry.against for entry in view.log.entries)
    player.press("Play again")
    assert player.game.decision
    assert not view.notice.isVisible()


def test_another_game_is_played_through_the_same_prompt_bar(player, monkeypatch):
    monkeypatch.setitem(LOADED, SNOWBALL.book.id, SNOWBALL)
    player.begin(snow_fort("@^.+.m", monster="penguin"))
    view = player.view
    player.click(1, 0)
    player.live_game.rule(next_die(8))  # The penguin is quicker, and hits.
    player.click(2.5, 0)
    player.wait()
    child = player.who("Pitcher")
    assert player.prompt.text == f"A snowball is about to hit {child.name}!"
    assert view.strip.phases[view.strip.current] == "Snowballs"
    player.press("Take the splat")
    player.wait()
    card = view.party.cards[child.id].card
    assert (card.left, card.conditions) == (4, ("Soggy",))
    assert any(
        text.startswith("Set Warmth") for text in player.right_click(*player.where("Pitcher"))
    )
    player.close_menus()
    monkeypatch.setattr(SnowballBook, "harm_name", "")  # As in a game that counts no harm.
    assert not any(text.startswith("Set") for text in player.right_click(*player.where("Pitcher")))
    player.close_menus()
    # The child misses, the penguin hits, and the child catches.
    player.live_game.rule(*map(next_die, [1, 8, 8]))
    player.press("Throw at Penguin")
    player.wait()
    player.press("Catch it")
    player.wait()
    assert player.who("Penguin").fallen


def test_one_click_moves_the_whole_party_and_a_bad_one_says_why(player):
    player.begin("party: Fighter, Dwarf\n@.......+..")
    player.click(6, 0)
    assert {player.where("Fighter"), player.where("Dwarf")} == {(6, 0), (5, 0)}
    player.click(10, 0)
    assert "has not seen" in player.prompt.text
    assert player.live_game.made == 1


def test_a_door_with_several_ways_through_offers_each_with_its_odds(player):
    player.begin("party: Fighter, Thief\n@..*..")
    player.click(2.5, 0)
    offered = player.offered()
    assert {"Pick the door’s lock · 50%", "Kick the door · 50%"} <= set(offered)
    player.table.dice.load([6])
    player.pick(offered, "Kick")
    assert not player.canvas.level.all(Door)[0].locked
    assert player.only(Door).locked


def test_the_odds_card_gives_the_chance_and_keeps_off_the_attacker(player):
    player.begin("party: Fighter\nz = Zombie\n.......\n..z@...\n.......")
    player.until(lambda: player.captions[:1] and "Attack" in player.prompt.answers[0].caption)
    option = player.prompt.answers[0].option
    player.hover(*player.where("Zombie"))
    map_pointer = player.view.map_pointer
    tip, frame, target = map_pointer.tip()
    assert tip.odds == option.odds
    assert not frame.intersects(target)
    assert not frame.intersects(map_pointer.frame_of(player.who("Fighter").tiles))


def test_a_square_for_a_spell_is_no_move_until_it_is_aimed(player):
    scene = sketch("party: Fighter\nz = Zombie\n@........z\n..........")
    player.begin(altered(scene, Monster, profiles={"monster": {"abilities": ["teleport"]}}))
    player.press("Monsters: By hand")
    player.until(lambda: player.view.map_pointer.offers.aims)
    start = player.where("Zombie")
    offers = player.view.map_pointer.offers
    walkable = {option.tiles for option in offers.moves}
    far = next(o for o in next(iter(offers.aims.values())) if o.tiles not in walkable)
    player.click(*square_at(far.tiles[0]))
    assert player.where("Zombie") == start
    player.press("Teleport…")
    assert player.captions == ["Cancel"]
    player.keys("Esc")
    player.press("Teleport…")
    player.click(*square_at(far.tiles[0]))
    assert player.who("Zombie").tiles == far.tiles


def test_leaving_comes_last_has_no_key_and_is_confirmed(player):
    player.begin(DEN)
    assert player.captions[-1] == "Leave the dungeon"
    player.keys(str(len(player.captions)))
    assert player.live_game.made == 0
    player.answers = ["No", "Yes"]
    player.prompt.answer(len(player.captions) - 1)
    assert player.live_game.made == 0
    player.prompt.answer(len(player.captions) - 1)
    assert player.game.outcome.ending == "retreat"
    player.press("Rewind")
    assert player.game.decision


def test_a_name_that_looks_like_markup_is_shown_as_typed(player):
    name = "<b>Salt & Pepper</b>"
    player.begin(altered(sketch("party: Fighter\nz = Zombie\n@z"), Monster, name=name))
    player.until(lambda: player.captions[0].startswith("Attack"))
    assert player.prompt.buttons[0].text().startswith("Attack <b>Salt && Pepper</b>")


def test_far_things_have_a_direction_on_their_buttons(player):
    player.begin("party: Fighter\n..+.@.+..\n..#...#..")
    assert {"Open the door (W)", "Open the door (E)"} <= set(player.captions)
    player.begin("party: Fighter\n@....+..")
    assert "Open the door (E)" in player.captions


def test_the_map_follows_the_party_downstairs(player):
    player.begin("party: Elf\n@..>\nlevel: Below\n<...")
    player.click(3, 0)
    below = player.desk.dungeon.levels[1].id
    assert player.canvas.level.id == player.window.top.levels.currentData() == below


def test_a_move_slides_and_a_wound_is_flashed(player):
    player.begin("party: Fighter\n@......")
    motion, now = player.view.map_view.motion, [0.0]
    motion.clock, player.live_game.pause = lambda: now[0], 500
    player.click(6, 0)
    hero = player.who("Fighter")
    now[0] = 0.2
    assert 0 < motion.place(hero)[1][0] < 6
    now[0] = 5
    assert motion.place(hero)[1] == (6, 0)
    player.answers = [str(hero.toughness - 2)]
    player.pick(player.right_click(6, 0), "Set Toughness")
    assert [(flash.figure, flash.text) for flash in motion.flashes] == [(hero, "−2")]
    now[0] = 10
    assert not motion.busy


def test_pointing_at_a_monster_while_moving_gives_the_chance_of_the_blow(player):
    player.begin("party: Fighter\nz = Zombie\n@..z\n....")
    player.hover(3, 0)
    moving = player.view.map_pointer.tip()[0].odds
    player.click(3, 0)
    player.until(lambda: player.captions[0].startswith("Attack"))
    assert moving.chance == player.prompt.answers[0].option.odds.chance


@pytest.mark.parametrize("fields", [{"width": 2}, {"slant": SLANT}], ids=["wide", "slanted"])
def test_a_click_on_the_middle_of_any_door_opens_it(player, fields):
    door = Door(id=90, at=(2, 0), side="west", **fields)
    player.begin(edited(sketch("party: Fighter\n@....\n....."), put=[door]))
    player.click(door.middle[0] - 0.5, door.middle[1] - 0.5)
    assert "opens the door" in player.log


def test_the_keys_that_the_party_carries_are_listed(player):
    hoard = {"gold": 0, "items": [], "keys": ["Burnt Buns", "Tin", "Tin"]}
    player.begin(altered(sketch("party: Fighter\n@.$.."), Chest, treasure=hoard))
    keys = player.view.findChild(PartyPanel).keys
    assert not keys.isVisible()
    player.click(2, 0)
    assert keys.isVisible() and keys.text() == "Carrying: Burnt Buns, Tin ×2"


def test_many_deeds_of_one_sort_share_a_submenu(player):
    bushes = [Prop(id=90 + x, at=(x, 2), kind="bush", flammable=True) for x in range(12)]
    wood = edited(sketch("party: Fighter\n@" + "\n".join(["." * 12] * 3)), put=bushes)
    player.begin(wood.with_level(wood.levels[0].but(lit=False)))
    (burning,) = (a for a in player.prompt.more.menu().actions() if "Burn" in a.text())
    assert burning.text() == "Burn the bush…"
    burning.menu().actions()[0].trigger()
    player.wait()
    assert "bush" in player.log


def test_leaving_with_the_goal_unmet_is_confirmed_even_when_it_is_suggested(player, monkeypatch):
    monkeypatch.setattr(ExploreTurn, "advice", lambda _: Choice(Leave.verb))
    player.begin(DEN)
    assert player.captions[0] == "Leave the dungeon"
    player.answers = ["No", "Yes"]
    player.keys("1")
    assert player.live_game.made == 0
    player.keys("1")
    assert player.game.outcome.ending == "retreat"
