"""The party's view shows the same of two dungeons that differ only in what it has not found."""

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.model.things import Chest, Door, Monster, Room, Trap
from designer.ui.play.map.fog import REMEMBERED, UNSEEN
from tests.engine.scenes import altered, sketch
from tests.engine.test_record import tampered
from tests.engine.test_witness import cast_from_the_dark, dark_hall, meet_the_caster
from tests.ui.play.player import DEN, HALL

PLAIN = """
    party: Fighter
    .....#####
    @....#####
    .....#####
    ##+#######
    ##.#######
"""
SECRETS = """
    party: Fighter
    g = Goblin
    .....#....
    @..^.?.g.$
    .....#....
    ##+#######
    g....>####
    level: Vault
    <..
"""


def everything_shown(player):
    player.canvas.finish_drawing()
    window = player.window
    levels = [window.top.levels.itemText(i) for i in range(window.top.levels.count())]
    menus = [list(player.right_click(*square)) for square in ((4, 1), (3, 1), (7, 1))]
    player.close_menus()
    return player.view.grab().toImage(), levels, window.status.progress.text(), menus


def test_secrets_change_no_pixel_of_the_partys_view(player):
    shown = []
    for scene in (PLAIN, SECRETS):
        player.lay(scene)
        player.press("Players")
        player.view.briefing.seed.setValue(1)
        player.press("Begin the delve")
        shown.append(everything_shown(player))
    assert shown[0] == shown[1]
    player.press("Overfiend")
    assert everything_shown(player)[0] != shown[0][0]


def test_the_chart_gains_what_is_found(player):
    player.begin(altered(sketch(SECRETS), Chest, trapped=True))
    player.press("Players")
    assert not player.canvas.level.all(Trap)
    secret = next(door for _, door in player.desk.dungeon.all(Door) if door.secret)
    assert not player.canvas.level.thing(secret.id)
    player.live_game.rule(rulings.reveal(secret.id))
    assert not player.canvas.level.thing(secret.id).secret
    assert not player.canvas.level.is_floor((9, 1))
    player.live_game.rule(rulings.open_door(secret.id))
    assert [chest.trapped for chest in player.canvas.level.all(Chest)] == [False]


def test_the_fog_has_its_three_shades(player):
    player.begin("party: Fighter\n@....####\n####.####\n####.####\n####...+.")
    player.press("Players")
    player.click(4, 0)
    player.click(4, 3)
    player.hover(8, 0)
    player.canvas.fit()
    player.canvas.finish_drawing()
    picture = player.canvas.grab().toImage()
    remembered, lit, unseen = (
        picture.pixelColor(player.point(*s)) for s in ((2, 0), (5, 3), (1, 3))
    )
    assert unseen.name() == UNSEEN.lower()
    assert remembered.blue() == pytest.approx(int(REMEMBERED[-2:], 16), abs=20)
    assert lit.red() > 220


def test_a_monster_out_of_sight_is_in_no_card_line_or_prompt(player):
    player.begin(HALL.replace("...z\n    ...........z", "...z\n    ............\n    #+\n    #.."))
    player.press("Monsters: By hand")
    player.until(lambda: player.game.decision.figure.side)
    zombie = player.who("Zombie")
    player.live_game.rule(rulings.move(zombie.id, tile_at(0, (2, 4))))
    assert player.game.decision.figure is zombie
    told = player.view.log.text.count("Zombie")
    player.click(1, 4)
    assert player.view.log.text.count("Zombie") == told + 1
    player.press("Players")
    assert "Zombie" not in player.prompt.text + str(player.captions)
    assert zombie.id not in player.view.party.cards
    assert "Zombie moves" not in player.view.log.text


def test_an_ambusher_is_neither_drawn_nor_named(player):
    shown = []
    room = "party: Fighter\ng = Goblin\n@..........{}\n............"
    for scene in (room.format("."), altered(sketch(room.format("g")), Monster, stance="ambush")):
        player.begin(scene)
        player.press("Players")
        player.canvas.fit()
        player.hover(11, 0)
        player.canvas.finish_drawing()
        shown.append((player.view.party.grab().toImage(), player.view.log.text))
        assert player.view.map_pointer.tip() is None
    assert shown[0] == shown[1]


def test_private_lines_stay_out_of_the_partys_log(player):
    player.begin(DEN)
    player.pick(player.right_click(7, 1), "Remove")
    assert "takes away Goblin" in player.view.log.text
    player.press("Players")
    assert "Goblin" not in player.view.log.text


def test_play_opens_on_the_players_view_and_never_draws_the_other(player, monkeypatch):
    player.desk.open(sketch(DEN))
    player.press("Players")
    drawn, show = [], player.view.canvas.show_level

    def spy(level, look):
        drawn.append(level.floor_count())
        show(level, look)

    monkeypatch.setattr(player.view.canvas, "show_level", spy)
    for mode in ("Play", "Balance", "Play"):
        player.go_to(mode)
    assert player.window.for_players and set(drawn) == {0}
    player.press("Overfiend")
    player.go_to("Design")
    assert not player.window.for_players
    player.go_to("Play")
    player.press("Players")
    player.go_to("Design")
    assert player.window.for_players


@pytest.mark.parametrize("damage", [{}, {"choices": [["dance", 0, 0]]}])
def test_a_resumed_game_has_the_players_log_that_it_was_saved_with(player, tmp_path, damage):
    player.lay(DEN)
    hall = altered(dark_hall(), Room, read_aloud="It is very dark.")
    player.view.lifecycle.seat(meet_the_caster(cast_from_the_dark(hall)), halted=True)
    player.press("Players")
    told, player.answers = player.view.log.text, [tmp_path / "a.delve"]
    assert "Something casts" in told and "It is very dark." in told
    player.menu("Save the game")
    player.press("Overfiend")
    player.window.save_and_resume.resume(tampered(tmp_path / "a.delve", **damage))
    assert player.view.log.text == told
