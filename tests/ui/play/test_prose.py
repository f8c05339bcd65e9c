from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from designer.editing.writing.illustrating import illustrated
from designer.engine.lines import Pictured, ReadAloud
from designer.model.things import Monster, Room
from designer.ui.lettering import as_html
from designer.ui.play.panels.cards import FigureCard
from tests.engine.scenes import sketch
from tests.printing.dungeons import altered
from tests.printing.test_writing import red_picture
from tests.ui.play.player import HALL


def test_a_rooms_picture_and_styled_text_come_in_the_log(player):
    dungeon = altered(sketch(HALL), Room, read_aloud="⟦b⟧Cold⟦/b⟧ <b>\n⟦-⟧⟦room 99|a door⟧")
    player.begin(illustrated(dungeon, [next(dungeon.all(Room))[1].id], *red_picture()))
    log = player.view.log
    picture, first, second = (entry for entry in log.entries if isinstance(entry, ReadAloud))
    assert isinstance(picture, Pictured) and first.words[0].face == "bold"
    assert (str(first), str(second)) == ("Cold <b>", "• a door")
    log.scrollToItem(item := log.item(log.entries.index(picture)))
    middle = log.visualItemRect(item).center()
    assert log.viewport().grab().toImage().pixelColor(middle).name() == "#ff0000"
    QTest.mouseClick(log.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    large = log.findChild(QDialog)
    assert large.isVisible()
    large.accept()


def test_a_special_rule_is_on_the_card_for_the_overfiend_only(player):
    def rules():
        cards = (card for card in player.view.findChildren(FigureCard) if card.isVisible())
        return [text for card in cards if (text := card.accessibleDescription())]

    player.begin(altered(sketch(HALL), Monster, special_rule="Fears ⟦i⟧song⟦/i⟧."))
    player.window.show_players(False)
    player.until(rules)
    assert rules() == ["Special rule, not simulated: Fears song."]
    player.window.show_players(True)
    assert rules() == []


def test_a_label_shows_styles_and_never_runs_what_was_typed():
    assert as_html("⟦b⟧a⟦/b⟧ <img src=x>\n⟦#⟧b", 99) == "<b>a</b> &lt;img src=x&gt;<br>1. b"
    assert as_html("ab⟦i⟧cdef⟦/i⟧g", 4) == "ab<i>c…</i>"
