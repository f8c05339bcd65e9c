"""Opening the players' screen, and what the Overfiend can do with it."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QAbstractButton, QApplication

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.engine.core.words import plain
from designer.model.things import Room
from designer.rulebook.dice import RealDice
from designer.ui.players_screen import displays
from designer.ui.players_screen.calibration import Calibration
from designer.ui.players_screen.finale import Finale
from designer.ui.players_screen.slides import Likeness, Papers, Words
from tests.analysis.check.halls import Halls
from tests.engine.scenes import altered, sketch
from tests.ui.play.player import DEN, HALL

LONG = "party: Fighter\n@" + "." * 59 + "\n" + "." * 60


def players_windows():
    windows = QApplication.topLevelWidgets()
    return [each for each in windows if each.isVisible() and "Players" in each.windowTitle()]


def test_f9_opens_and_closes_a_window_without_controls(host):
    host.begin(DEN)
    (window,) = players_windows()
    assert not any(button.isVisible() for button in window.findChildren(QAbstractButton))
    assert host.controls.isVisible() and not host.window.for_players
    assert host.canvas.level.is_floor((8, 1)) and not host.map.level.is_floor((8, 1))
    host.keys("F9")
    assert not players_windows() and not host.controls.isVisible()
    assert not any("players" in caption for caption in host.right_click(1, 1))


def test_the_title_card_covers_designs_tests_and_watched_runs(host):
    title = host.picture()
    host.lay(DEN)
    assert host.picture() == title
    host.view.lifecycle.test(host.desk.dungeon.levels[0].all(Room)[-1].id)
    assert host.table.delve.room and host.picture() == title
    host.view.lifecycle.rerun(host.desk.dungeon, "standard", 1, 20)
    host.live_game.stop()
    assert host.game and host.picture() == title
    host.view.lifecycle.begin()
    playing = host.picture()
    host.go_to("Design")
    assert host.picture() == playing != title
    host.desk.open(sketch(HALL))
    assert host.picture() == title


def test_a_rewind_takes_back_what_was_seen(host):
    host.begin(DEN)
    before = host.picture()
    host.live_game.pause = 480
    host.live_game.step()
    assert host.map.level.is_floor((7, 1))
    host.live_game.take_back()
    assert host.picture() == before


def test_freezing_and_blacking_out(host):
    host.begin(DEN)
    before = host.picture()
    host.press("Freeze")
    host.click(2, 2)
    host.screen.window.update()
    assert host.picture() == before
    host.keys("Shift+X")
    assert set(bytes(host.picture().constBits())) == {0, 255}
    host.keys("Shift+X", "Shift+Z")
    assert host.picture() != before and host.map.actor.tile == host.who("Fighter").tile


def test_pointing_makes_no_move(host):
    host.begin(DEN)
    before, made = host.picture(), host.live_game.made
    host.press("Point")
    host.click(2, 2)
    assert (host.map.pointed_at, host.live_game.made) == ((2, 2), made)
    assert host.picture() != before
    host.click(2, 2)
    assert host.where("Fighter") == (2, 2) and host.map.pointed_at is None


def test_showing_text_a_handout_and_a_monster(host):
    halls = Halls(2)
    halls.join(1), halls.handout("A letter"), halls.monster(2, name="Lurker")
    halls.monster(1, attitude="friendly", name="Nib")
    host.begin(altered(halls.done(), Room, read_aloud="It is <b>damp.", notes="Secret"))
    host.controls.offer.menu().popup(host.controls.pos())
    assert "Lurker" not in host.offered()
    host.close_menus()
    pictures = [host.picture()]
    for caption, kind in (("Room 1", Words), ("Nib", Likeness), ("A handout not yet", Papers)):
        host.choose_from(host.controls.offer, caption)
        assert isinstance(host.screen.slide, kind) and host.picture() not in pictures
        pictures.append(host.picture())
    host.pick(host.right_click(1, 1), "Show the players this room")
    assert host.screen.slide == Words("", "It is <b>damp.")
    host.press("Back to the map")
    assert host.picture() == pictures[0]


def test_typed_dice_are_echoed_and_the_end_is_shown(host):
    halls = Halls(1, "fudge")
    halls.monster(1)
    host.begin(halls.done())
    host.live_game.use_real_dice(RealDice.HEROES)
    host.until(lambda: host.live_game.wanted)
    host.live_game.enter(host.live_game.typed._replace(faces=(3, 1)))
    assert (host.news.asked.faces, host.news.asked.count) == ((3, 1), 4)
    host.live_game.use_real_dice(RealDice.NONE)
    assert host.news.rolls and not host.news.asked
    host.live_game.play_out()
    host.wait()
    assert isinstance(host.screen.window.cover.slide, Finale)


def test_a_flat_television_has_true_inches_and_moves_by_whole_squares(host, monkeypatch):
    def measure(dialog):
        dialog.inch.setValue(37)
        picture, window = host.picture(), host.screen.window
        row = [picture.pixelColor(x, window.height() // 2 - 16) for x in range(window.width())]
        assert abs(sum(colour.red() > 128 for colour in row) - 6 * 37) <= 1
        return True

    monkeypatch.setattr(Calibration, "exec", measure)
    host.begin(LONG)
    host.choose_from(host.controls.display, "A television laid flat")
    camera, corners = host.map.camera, set()
    for x in range(3, 30, 3):
        host.click(x, 0)
        assert (camera.pixels, camera.left % 37, camera.top % 37) == (37, 0, 0)
        assert camera.view.holds((x, 0))
        corners.add(camera.left)
    assert 1 < len(corners) < 6
    left = camera.left
    host.press("Look one square further right")
    assert camera.left == left + 37
    with_tokens = host.picture()
    for size in ((500, 300), (640, 360)):  # As when it is unplugged, and plugged in again.
        host.screen.window.resize(*size)
        host.settle()
    assert host.picture() == with_tokens
    host.choose_from(host.controls.display, "Draw the tokens")
    assert host.picture() != with_tokens
    host.keys("F9", "F9")
    assert host.map.camera.pixels == 37 and not host.map.tokens


def test_unplugging_the_display_loses_nothing(host, monkeypatch):
    class Television:
        def name(self):
            return "HDMI-1"

        def geometry(self):
            return QRect(0, 0, 800, 450)

    host.begin(DEN)
    host.screen.show_slide(slide := Words("", "Hello"))
    window, own, log = host.screen.window, host.window.screen(), host.log
    monkeypatch.setattr(window, "setScreen", lambda _: None)
    for plugged in ([Television()], [], [Television()]):
        monkeypatch.setattr(displays, "displays", lambda plugged=plugged: [own, *plugged])
        host.screen.placement._replugged()
        host.settle()
        assert window.isVisible() and window.isFullScreen() == bool(plugged)
        assert (window.cover.slide, host.log) == (slide, log)


def test_the_overfiends_camera_frames_what_has_been_seen(host):
    host.begin("party: Fighter\n@..+" + "." * 40 + "\n...#\n...#")
    x, y = host.canvas.camera.to_widget(1.5, 1.5)
    assert abs(x - host.canvas.width() / 2) < host.canvas.square
    assert abs(y - host.canvas.height() / 2) < host.canvas.square
    close = host.canvas.square
    host.live_game.step()
    assert host.canvas.square < close and host.canvas.camera.view.holds(host.where("Fighter"))
    assert host.canvas.camera.view.left >= -2


def test_the_fog_lifts_once_the_new_ground_is_drawn(host):
    host.begin(DEN)
    host.picture()
    host.live_game.pause, view = 170, host.map.map_view
    host.live_game.step()
    assert view.shown_fog is not view.fog
    host.qtbot.waitUntil(lambda: view.shown_fog is view.fog and not view.motion.busy)
    assert host.map.is_drawn and view.fog.lighting.seen == host.table.known.seen


def test_a_monster_is_not_seen_crossing_remembered_ground(host):
    host.begin("party: Fighter\nz = Zombie\n@....#z\n####.##\n####...")
    host.click(4, 2)
    host.click(0, 0)
    zombie, motion = host.table.board.monsters, host.map.map_view.motion
    host.live_game.rule(rulings.move(next(iter(zombie)), tile_at(0, (6, 2))))
    host.live_game.pause, motion.clock = 480, lambda: 0
    host.live_game.rule(rulings.move(next(iter(zombie)), tile_at(0, (3, 0))))
    assert motion.place(host.who("Zombie"))[1] == (3, 0)


def test_the_order_of_initiative_is_shown(host):
    halls = Halls(1, "quantum")
    halls.monster(1)
    host.begin(halls.done())
    host.until(lambda: host.news.order)
    assert len(host.news.order) == len(host.table.heroes) + 1
    assert [token for token, acting in host.news.order if acting] == [host.news.actor.token]


def test_what_is_shown_gives_way_when_a_hero_moves(host):
    host.begin(LONG)
    words = Words("", "It is dark.")
    host.screen.show_slide(words)
    host.live_game.rule(rulings.set_health(host.table.heroes[0].id, 1))
    assert host.screen.slide is words
    host.live_game.rule(rulings.move(host.table.heroes[0].id, tile_at(0, (2, 0))))
    assert host.screen.window.cover.isHidden()


def test_a_hero_who_may_move_is_asked_for_the_die(host):
    host.begin("party: Fighter\nz = Zombie\n@.+...z")
    assert not host.news.asked
    host.live_game.use_real_dice(RealDice.HEROES)
    host.until(lambda: host.table.in_fight)
    assert host.news.asked.why == "if you move" and not host.live_game.wanted


def test_the_players_are_told_why_a_foe_has_gone(host):
    host.begin("party: Fighter\nz = Zombie\n@...z")
    host.live_game.rule(rulings.set_health(host.who("Zombie").id, 0))
    assert plain(host.news.happened).startswith("Zombie ")


def test_the_foe_ahead_is_framed_before_the_heroes_behind(host):
    host.begin("z = Zombie\n@\n" + ".\n" * 7 + "z\n" + ".\n" * 20)
    for place, hero in enumerate(list(host.table.heroes)):
        host.live_game.rule(rulings.move(hero.id, tile_at(0, (0, 12 + 2 * place))))
    assert host.map.camera.view.top <= 7 and host.map.camera.view.bottom > 12


def test_the_players_are_told_what_they_find(host):
    host.begin("party: Fighter\n@.$")
    host.until(lambda: host.table.gold)
    assert f" finds {host.table.gold} gold" in plain(host.news.happened)


def test_a_hero_who_only_defends_is_not_said_to_have_the_turn(host):
    host.begin("party: Fighter\nz = Zombie\n@z.")
    host.press("Real dice: Heroes")
    host.until(lambda: host.live_game.wanted)
    while "defen" not in host.live_game.wanted.why:
        host.live_game.roll_for_me()
        host.wait()
        host.until(lambda: host.live_game.wanted)
    assert (host.news.actor.name, host.news.doing) == (host.who("Fighter").name, " rolls")
