"""What Play shows of the parts of the engine that only some games use."""

from functools import partial

from PySide6.QtCore import QEvent

from designer.content.themes import theme
from designer.drawing.figures.appearance import Appearance
from designer.drawing.tokens import Token
from designer.engine.board.features import OPEN
from designer.engine.core.figure import Card
from designer.engine.core.words import Line, phrase
from designer.engine.lines import ReadAloud
from designer.engine.rules.figures import change_sides, lift
from designer.model.level import Level
from designer.model.recipe import Recipe
from designer.model.things import Prop, Room
from designer.rulebook.dice import Roll
from designer.ui.play.map import pieces
from designer.ui.play.map.fog import Fog, Lighting
from designer.ui.play.panels.dice_rows import DiceRows
from designer.ui.play.panels.prompt import Answer
from tests.engine.scenes import altered, edited, sketch
from tests.ui.play.player import DEN, HALL


def test_a_rooms_text_is_read_out_as_the_party_enters(player):
    dungeon = altered(sketch(HALL), Room, read_aloud="It is <b>cold</b>.\n\nWater drips.")
    player.begin(dungeon)
    read = [str(line) for line in player.view.log.entries if isinstance(line, ReadAloud)]
    assert read == ["It is <b>cold</b>.", "Water drips."]


def test_dice_that_do_not_fit_one_row_take_another(qapp):
    four = Roll((1, 0, -1, 1), 2, 0, 3, signs=True)
    one = DiceRows(Line((), four, 3), 262).height
    assert DiceRows(Line((), four, four), 262).height == 2 * one
    assert DiceRows(Line((), four._replace(dropped=(0,) * 8)), 262).height == 2 * one


def test_a_carried_friend_and_a_turncoat_have_the_right_cards(player):
    player.begin(HALL)
    fighter, dwarf, zombie = map(player.who, ("Fighter", "Dwarf", "Zombie"))
    dwarf.helpless = True
    lift(player.table, fighter, dwarf)
    change_sides(player.table, zombie)
    player.live_game.changed.emit()
    cards = player.view.party.cards
    assert cards[dwarf.id].status == "Carried"
    assert cards[zombie.id].parent() is cards[fighter.id].parent()


def test_the_overfiend_can_draw_a_curtain(player):
    curtain = Prop(id=99, at=(2, 0), kind="tapestry", facing="west", conceals=True)
    player.begin(edited(sketch("party: Fighter\n@.....\n...###"), put=[curtain]))
    player.pick(player.right_click(2, 0), "Look behind the tapestry (east)")
    assert player.table.door_states[player.table.board.doors[99].index] == OPEN


def test_a_long_question_is_given_room(player):
    player.begin(HALL)
    usual = player.prompt.sizeHint().height()
    player.prompt.ask(phrase("Will you parry this blow? " * 20))
    player.settle()
    assert player.prompt.sizeHint().height() > usual


def test_the_pointer_may_brush_a_button_that_is_being_taken_away(player, monkeypatch):
    player.begin(HALL)
    prompt, previews = player.prompt, []
    prompt.ask((), [Answer(caption, str) for caption in "ABC"])
    first, *_, last = prompt.buttons
    enter = partial(prompt.eventFilter, last, QEvent(QEvent.Type.Enter))
    monkeypatch.setattr(first, "hide", enter)
    prompt.previewed.connect(previews.append)
    prompt.ask((), [Answer("Only", str)])
    assert (player.captions, previews) == (["Only"], [])


def test_the_empty_map_of_the_players_is_explained(player):
    player.lay(DEN)
    player.view.show_party_view(True)
    assert player.view.notice.isVisible()
    assert "right-click" not in player.prompt.text


def test_the_ending_does_not_cover_the_map(player):
    player.begin("\n".join(["@..", *["..."] * 30]))
    player.press("To the end")
    player.wait()
    assert player.canvas.camera.to_widget(0, 0)[1] > player.view.notice.geometry().bottom()


def test_the_foe_is_brought_into_view_with_the_hero(player):
    rows = ["..."] * 40
    rows[20], rows[29] = ".@.", ".z."
    player.begin("\n".join(["party: Fighter", "z = Zombie", *rows]))
    player.until(lambda: player.table.monsters and player.who("Zombie").in_sight)
    foot = player.view.playback.y()
    for name in ("Fighter", "Zombie"):
        frame = player.view.map_pointer.frame_of(player.who(name).tiles)
        assert 0 < frame.top() < frame.bottom() < foot


def test_a_number_key_does_not_halt_the_tactics(player):
    player.begin(HALL)
    player.live_game.pause = 10_000
    player.press("Watch")
    player.keys("1")
    assert player.live_game.running


def test_the_legend_names_torchlight_only_where_there_is_some():
    def names(**lighting):
        return [name for _, name in Fog(Lighting(**lighting), Level(id=1), True).legend]

    assert names() == ["In sight", "Remembered", "Unseen"]
    assert "Torchlit" in names(torchlit=frozenset({(0, 0)}))


def test_no_veil_is_drawn_over_a_tokens_heart():
    token, veil = Token(Appearance(Recipe())), pieces.unseen_veil((1, 1), False)
    items = pieces.piece(token, Card(left=7, full=7), theme("ink"), True, [veil])
    assert items.index(veil) < [getattr(item, "text", "") for item in items].index("7")


def test_the_buttons_keep_to_the_foot_of_a_small_window(player):
    player.begin(HALL)
    playback = player.view.playback
    for width, caption in ((1280, ""), (1366, " Rewind")):
        player.view.setFixedWidth(width)
        player.qtbot.waitUntil(lambda c=caption: playback.rewind.text() == c)
        assert player.canvas.height() - playback.geometry().bottom() < 20
