import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest

from designer.analysis.simulate.workers import Workers
from designer.cli.commands import main
from designer.editing.selection import Selection
from designer.engine.rules.riddles import RIGHT, WRONG, RiddleQuestion
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.generation.adventure import Recipe, lay_out
from designer.generation.proposal import Proposal
from designer.generation.themes import own_themes_folder
from designer.model.events import Event
from designer.model.markup import plain
from designer.model.things import Monster, Room
from designer.ui.dialogs.one_line import OneLine
from designer.ui.generating.generate import GenerateDialog
from designer.ui.generating.stock import StockDialog
from designer.ui.generating.surprise import SurpriseDialog
from designer.ui.play.panels.prompt import PromptBar
from tests.generation.test_rolling_again import a_fight
from tests.ui.design.user import LEFT, User

PATIENCE = 120_000


@pytest.fixture(scope="module")
def workers():
    with Workers(1) as workers:
        yield workers


@pytest.fixture
def user(qtbot, monkeypatch, workers):
    """The tests share their worker, which is slow to start."""
    user = User(qtbot, monkeypatch)
    lab = user.window.lab
    own, lab.workers = lab.workers, workers
    yield user
    lab.workers = own
    user.leave()
    lab.closed.result()


def answer(monkeypatch, user, kind, act):
    def run(dialog):
        dialog.show()
        act(dialog)
        user.qtbot.waitUntil(dialog.isHidden, timeout=PATIENCE)
        return dialog.result()

    monkeypatch.setattr(kind, "exec", run)


def previewed(user, dialog):
    user.qtbot.waitUntil(lambda: not dialog.sketching.running, timeout=PATIENCE)
    return dialog.proposal


def key_of(dungeon):
    return [(room.name, plain(room.read_aloud)) for _, room in dungeon.all(Room)]


def test_the_welcome_page_opens_the_map_that_was_previewed(user, monkeypatch):
    def act(dialog):
        dialog.seed.setValue(9)
        dialog.rooms.setValue(4)
        dialog.kind.setCurrentText("Caves")
        dialog.only_map.setChecked(True)
        dialog.go.click()

    answer(monkeypatch, user, GenerateDialog, act)
    user.window.welcome.generating_wanted.emit("d8")
    assert user.desk.dungeon == lay_out(Recipe(9, "d8", rooms=4, caves=True))
    assert user.desk.unsaved


def test_what_was_kept_and_read_is_what_is_made(user, monkeypatch):
    read = []

    def act(dialog):
        dialog.seed.setValue(3)
        dialog.rooms.setValue(4)
        room = previewed(user, dialog).room(2)
        dialog.preview.repaint()
        at = dialog.preview.point_of(room.at[0] + 0.5, room.at[1] + 0.5)
        QTest.mouseClick(dialog.preview, LEFT, pos=at.toPoint())
        assert room.name in dialog.reader.rooms.currentText()
        dialog.reader.keep.click()
        assert not dialog.game.isEnabled()
        before = key_of(dialog.proposal.dungeon)
        dialog.roll_rest.click()
        read.extend(key_of(previewed(user, dialog).dungeon))
        assert set(read) & set(before) == {(room.name, plain(room.read_aloud))}
        dialog.go.click()

    answer(monkeypatch, user, GenerateDialog, act)
    user.window.welcome.generating_wanted.emit("kazuhiko")
    assert key_of(user.desk.dungeon) == read


def test_the_window_and_the_command_make_the_same_file(user, monkeypatch, tmp_path):
    def act(dialog):
        dialog.seed.setValue(5)
        dialog.minutes.setValue(10)
        dialog.go.click()

    answer(monkeypatch, user, GenerateDialog, act)
    user.window.welcome.generating_wanted.emit("kazuhiko")
    file, words = tmp_path / "made.dungeon", "--rules kazuhiko --seed 5 --minutes 10"
    monkeypatch.setattr("designer.cli.generating._workers", lambda _: user.window.lab.workers)
    monkeypatch.setattr(Workers, "__exit__", lambda *_: None)
    assert main(["generate", "-o", str(file), *words.split()]) == 0
    assert file.read_bytes() == dungeon_bytes(user.desk.dungeon)


def test_a_theme_can_be_copied_and_a_broken_one_names_its_line(user, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)

    def act(dialog):
        dialog.rooms.setValue(2)
        dialog.theme.choose("warren")
        user.answers = ["OK"]
        dialog.own_theme.click()
        assert previewed(user, dialog).dungeon.origin.theme == "my-warren"
        (own_themes_folder() / "my-warren.toml").write_text('name = "Mine"\nabout = oops\n')
        user.qtbot.waitUntil(dialog.theme.faults.isVisible, timeout=PATIENCE)
        assert previewed(user, dialog) is None
        for words in (dialog.state.text(), dialog.theme.faults.text()):
            assert "my-warren.toml" in words
            assert "line 2" in words
        assert not dialog.go.isEnabled()
        dialog.theme.choose("warren")
        assert previewed(user, dialog)
        assert dialog.go.isEnabled()
        dialog.reject()

    answer(monkeypatch, user, GenerateDialog, act)
    user.window.welcome.generating_wanted.emit("d8")
    assert [url.toLocalFile() for url in opened] == [own_themes_folder().as_posix()]


def test_stocking_a_room_can_be_cancelled_and_is_one_step_to_undo(user, monkeypatch):
    user.desk.open(bare := lay_out(Recipe(4, "kazuhiko", rooms=3)))
    user.desk.select(Selection.of(user.level, user.level.all(Room)[-1]))

    def act(dialog):
        assert not dialog.story.isEnabled()
        dialog.go.click()
        dialog.cancel.click()
        assert dialog.isVisible()
        assert dialog.state.text() == "Stopped. Nothing was changed."
        dialog.seed.setValue(1)
        dialog.go.click()

    answer(monkeypatch, user, StockDialog, act)
    user.window.menus.actions["Stock the dungeon"].trigger()
    assert user.level.count(Monster)
    user.desk.undo()
    assert user.desk.dungeon is bare


def test_stocking_adds_a_story_only_to_a_dungeon_that_has_none(user, monkeypatch):
    user.desk.open(lay_out(Recipe(4, "kazuhiko", rooms=3, locks=False, secrets=False)))
    offered = []

    def act(dialog):
        offered.append(dialog.story.isChecked())
        dialog.seed.setValue(1)
        (dialog.go if offered[-1] else dialog.cancel).click()

    answer(monkeypatch, user, StockDialog, act)
    for _ in range(2):
        user.window.menus.actions["Stock the dungeon"].trigger()
    assert offered == [True, False]
    assert user.desk.dungeon.goals[0].kind != "clear"


def test_rolling_a_room_is_one_step_to_undo_and_asks_before_replacing_the_user_s_words(user):
    user.desk.open(before := Proposal(Recipe(2, rooms=9, theme="warren")).dungeon)
    room, menus = a_fight(before), user.window.menus
    menus._room = room.id
    for action in (menus.roll_text, menus.roll_contents):
        action.trigger()
        assert user.level.thing(room.id).read_aloud != room.read_aloud
        user.desk.undo()
        assert user.desk.dungeon is before
    user.desk.open(before.with_level(user.level.changed(put=[room.but(read_aloud="Mine.")])))
    user.answers = ["Keep them"]
    menus.roll_text.trigger()
    assert (user.answers, user.level.thing(room.id).read_aloud) == ([], "Mine.")


def test_the_player_of_a_surprise_types_the_answer_to_a_riddle(user, monkeypatch):
    dungeon = Proposal(Recipe(1, "d8", rooms=5)).dungeon
    (word,) = [e.riddle.answer.split()[-1] for _, e in dungeon.all(Event) if e.riddle.answer]
    user.window.files.take(dungeon.but(origin=dungeon.origin.but(surprise=True)))
    user.window.play.lifecycle.begin()
    live_game, typed = user.window.play.live_game, ["A walrus", f"it's a {word.upper()}s!"]
    monkeypatch.setattr(OneLine, "exec", lambda dialog: dialog.field.setText(typed.pop(0)) or 1)
    bar, verdicts = user.window.findChild(PromptBar), []
    choose = live_game.choose
    while typed:
        user.qtbot.waitUntil(lambda: bool(live_game.asking), timeout=PATIENCE)
        if isinstance(live_game.asking, RiddleQuestion):
            user.qtbot.waitUntil(lambda: bar.answers[0].caption == "Answer it…")
            assert not any("They get it" in answer.caption for answer in bar.answers)
            monkeypatch.setattr(live_game, "choose", verdicts.append)
            bar.answer(0)
        else:
            choose(live_game.asking.advice())
    assert verdicts == [WRONG, RIGHT]


def test_a_surprise_stays_one_until_its_player_agrees_once(user, monkeypatch, tmp_path):
    window, actions, pages = user.window, user.window.menus.actions, []

    def act(dialog):
        dialog.seed.setValue(1)
        dialog.minutes.setValue(10)
        dialog.go.click()

    answer(monkeypatch, user, SurpriseDialog, act)
    monkeypatch.setattr(type(window.design), "showEvent", lambda *_: pages.append("design"))
    window.welcome.surprise_wanted.emit("kazuhiko")
    assert window.play.game
    for name in ("Design", "Balance", "Write", "Players’ map", "Odds from here", "Print", "Export"):
        user.answers = ["Keep it secret"]
        actions[name].trigger()
        assert (user.answers, window.mode, window.for_players) == ([], "play", True)
    user.answers = [tmp_path / "unseen.dungeon"]
    assert window.files.save()
    window.files.open(tmp_path / "unseen.dungeon")
    assert (window.mode, window.for_players, pages) == ("play", True, [])
    window.play.lifecycle.begin()
    game, user.answers = window.play.game, ["Show me"]
    actions["Players’ map"].trigger()
    assert not window.for_players
    actions["Design"].trigger()
    assert window.mode == "design"
    assert not user.desk.dungeon.origin.surprise
    actions["Play"].trigger()
    assert window.play.lifecycle.of_design
    assert window.play.game.table.heroes[0].tile == game.table.heroes[0].tile
