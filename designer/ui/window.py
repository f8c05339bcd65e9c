"""The main window: it holds the modes, and passes between them."""

from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from designer.model.entries import Role
from designer.ui import settings
from designer.ui.balance.lab import Lab
from designer.ui.balance.view import BalanceView
from designer.ui.bars import Notice, StatusBar, TopBar
from designer.ui.canvas import Canvas
from designer.ui.chosen_party import ChosenParty
from designer.ui.design.view import DesignView
from designer.ui.desk import Desk
from designer.ui.dialogs.house_rules import edit_house_rules
from designer.ui.dialogs.keys import KeysDialog
from designer.ui.dialogs.library import LibraryDialog
from designer.ui.files import Files
from designer.ui.generating.commands import generate_dungeon, surprise_me
from designer.ui.inn.dialog import visit_inn
from designer.ui.inn.parties import Parties
from designer.ui.menus import Menus
from designer.ui.play.save_and_resume import SaveAndResume
from designer.ui.play.view import PlayView
from designer.ui.style import styled_afterwards
from designer.ui.welcome import Welcome
from designer.ui.widgets import ElidedLabel, column, label, row, rule, surface
from designer.ui.writing.view import WriteView

Mode = Literal["welcome", "design", "play", "balance", "write"]
_MODES: tuple[Mode, ...] = ("design", "play", "balance", "write")
_PAGES: dict[Mode, str] = {
    "welcome": "README.md",
    "design": "editing.md",
    "play": "play.md",
    "balance": "balance.md",
    "write": "adventures/writing.md",
}


class Window(QMainWindow):
    @styled_afterwards()
    def __init__(self) -> None:
        super().__init__()
        self.mode: Mode = "welcome"
        self._problems: dict[str, str] = {}
        """Why copies of the dungeon, or of the game, cannot be kept."""
        self.desk = desk = Desk()
        self.party = party = ChosenParty(Parties())
        party.follow_desk(desk)
        self.files = Files(self, desk)
        self.top, self.status = TopBar(), StatusBar(desk)
        self.notice, self.warning = Notice(), Notice("danger")
        self.welcome, self.lab = Welcome(self.files), Lab(self)
        self.design, self.play = DesignView(desk, self.lab, party), PlayView(self.lab, party)
        self.balance = BalanceView(desk, self.lab, self.design.checker, party)
        self.write = WriteView(desk)
        self.save_and_resume = SaveAndResume(self.play, self.files, partial(self.show_mode, "play"))
        self.play.lifecycle.no_dungeon.connect(self.close_dungeon)
        self._pages = QStackedWidget()
        for page in (self.welcome, self.design, self.play, self.balance, self.write):
            self._pages.addWidget(page)
        self._head = surface("clear", column(rule(), self.top, rule(), gap=0))
        body = column(self._head, self.warning, self.notice, self._pages, gap=0)
        body.setStretchFactor(self._pages, 1)
        self.setCentralWidget(surface("window", body))
        self.setStatusBar(self.status)
        self._title, self._state = ElidedLabel(tone="strong"), label(tone="small")
        self._title.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        # A menu bar measures its corner just once.
        self._title.setFixedWidth(380)
        self._state.setFixedWidth(60)
        self._corner = surface("clear", row(self._title, self._state, margins=(0, 4, 8, 0)))
        if self.menuBar().isNativeMenuBar():  # As on a Mac, where it shows no widgets.
            body.insertLayout(0, row(None, self._corner))
            self._corner.setContentsMargins(0, 0, 0, 4)
        else:
            self.menuBar().setCornerWidget(self._corner)
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        self._connect()
        self._restore_geometry()
        self.show_mode("welcome")
        if desk.shelf.problem:
            self.notice.say(
                f"Your own library could not be read, and is left as it is. {desk.shelf.problem}"
            )

    @property
    def canvas(self) -> Canvas:
        view = self.design if self.mode == "welcome" else getattr(self, self.mode)
        canvas: Canvas = view.canvas
        return canvas

    def may_look(self) -> bool:
        """Whether the whole of the open dungeon may be shown. For a surprise, the user is asked."""
        return self.play.spoilers.may_look(self.desk.dungeon)

    def is_in(self, mode: Mode) -> bool:
        return self.mode == mode

    def show_mode(self, mode: Mode, for_players: bool = False) -> None:
        """The Players switch stays on from mode to mode. `for_players` turns it on."""
        if mode not in ("play", "welcome") and not self.may_look():
            self.top.modes.show_choice(_MODES.index("play"))
            return
        self.design.canvas.cancel()
        players = for_players or self._players_switch
        before, self.mode = self.mode, mode
        if before == "play" and mode != "play":
            self.play.leave()
        self.write.leave()
        if players != self.design.for_players:
            self.design.show_players(players)
        self._pages.setCurrentWidget(getattr(self, mode))
        for strip in (self._head, self.status, self._corner):
            strip.setVisible(mode != "welcome")
        if mode == "play" and (before != "play" or for_players):
            self.play.enter(self.desk.dungeon, players)
        elif mode == "design":
            self.design.announce()
        elif mode == "welcome":
            self.play.players_screen.rest()
        if mode != "welcome":
            self.top.modes.show_choice(_MODES.index(mode))
        (self.welcome.new if mode == "welcome" else self.canvas).setFocus()
        if mode == "write":
            self.write.enter()
        self._follow()

    @property
    def for_players(self) -> bool:
        if self.mode == "play":
            return self.play.map_view.for_party
        return self.mode == "design" and self.design.for_players

    @property
    def _players_switch(self) -> bool:
        """Design holds it for the modes that do not show it."""
        return self.play.map_view.for_party if self.mode == "play" else self.design.for_players

    @property
    def resumed(self) -> bool:
        """Whether the game that is showing is of some other dungeon than the open one."""
        return self.mode == "play" and not self.play.lifecycle.of_design

    def show_players(self, players: bool) -> None:
        (self.play.show_party_view if self.mode == "play" else self.design.show_players)(players)

    def test_encounter(self, room_id: int) -> None:
        self.show_mode("play")
        self.play.lifecycle.test(room_id)

    def test_again(self) -> None:
        if room := self.design.retest.room:
            self.show_mode("play")
            self.play.lifecycle.test_again(room.id)

    def watch_run(self, seed: int, logged: int = 0) -> None:
        survey, lifecycle = self.balance.survey, self.play.lifecycle
        if lifecycle.may_drop_for_run():
            self.show_mode("play")
            lifecycle.rerun(survey.replayable, survey.tactics, seed, logged)

    def adjust_room(self, room_id: int) -> None:
        self.show_mode("balance")
        self.balance.advise_on(room_id)

    def edit_house_rules(self) -> None:
        if self.play.live_game.running and self.mode == "play":
            self.play.live_game.stop()
        edit_house_rules(self, self.desk)

    def visit_inn(self) -> None:
        if self.play.live_game.running and self.mode == "play":
            self.play.live_game.stop()
        if party := visit_inn(self, self.desk.dungeon, self.party.parties):
            self.show_mode("play")
            self.party.choose(party)
            self.play.lifecycle.start_over()

    def step_level(self, step: int) -> None:
        index = self.top.levels.currentIndex() + step
        if 0 <= index < self.top.levels.count():
            self._show_level(index)

    def close_dungeon(self) -> None:
        if self.files.close():
            self.show_mode("welcome")

    def edit_library(self, new: Role | None = None) -> None:
        """With `new`, start by cloning the palette's entry, and end with the clone in hand."""
        dialog, tool = LibraryDialog(self, self.desk, new or "monster"), self.design.tool
        if new:
            dialog.show_id(tool.entry.id if tool.entry else "")
            dialog.clone_entry()
        dialog.exec()
        if tool.role == dialog.entry.role:
            tool.choose_entry(dialog.entry)
            self.design.take_up(tool.name)
        dialog.deleteLater()

    def show_keys(self) -> None:
        dialog = KeysDialog(self, self.menuBar())
        dialog.exec()
        dialog.deleteLater()

    def show_manual(self, page: str = "") -> None:
        """With no page named, at the one for this mode."""
        # The Markdown parser need not hold up the first window.
        from designer.ui.help.reader import show_manual

        show_manual(self, page or _PAGES[self.mode])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.files.may_discard() and self.play.lifecycle.may_lose("Quit?", "Quit")):
            event.ignore()
            return
        self.play.leave()
        self.play.players_screen.close()
        self.lab.close()
        self.files.autosave.finish()
        if not self.play.lifecycle.unkept:  # Else it is offered at the next start.
            self.play.lifecycle.autosave.finish()
        self.design.remember_layout()
        settings.GEOMETRY.set(bytes(self.saveGeometry().toHex().data()).decode())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """Opened once the drop is over, since a question would freeze the program it came from."""
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        QTimer.singleShot(0, self, lambda: self.files.open(path))
        event.acceptProposedAction()

    def _connect(self) -> None:
        top, design, actions = self.top, self.design, self.menus.actions
        top.modes.chosen.connect(lambda index: self.show_mode(_MODES[index]))
        top.audience.chosen.connect(lambda index: self.show_players(bool(index)))
        top.levels.activated.connect(self._show_level)
        for each, name in ((top.undo, "Undo"), (top.redo, "Redo"), (top.print, "Print")):
            each.clicked.connect(actions[name].trigger)
        for signal in (design.audience_changed, self.desk.level_changed, self.play.refreshed):
            signal.connect(self._follow)
        design.audience_changed.connect(self._withhold_notice)
        design.kit.library_wanted.connect(self.edit_library)
        design.odds.advice_wanted.connect(self.adjust_room)
        self.balance.outcomes.run_wanted.connect(self.watch_run)
        self.balance.outcomes.disaster_wanted.connect(self.watch_run)
        design.retest.clicked.connect(self.test_again)
        self.play.lifecycle.tested.connect(design.retest.remember)
        self.play.lifecycle.tested.connect(self.menus.refresh)
        self.balance.design_wanted.connect(self._edit_selection)
        self.balance.refreshed.connect(self._show_progress)
        for view in (design, self.play, self.balance, self.write):
            view.hinted.connect(self.status.show_hint)
            view.canvas.pointed.connect(self.status.show_square)
        self.play.house_rules_wanted.connect(self.edit_house_rules)
        self.play.players_screen.switched.connect(self.menus.refresh)
        self.play.log_wanted.connect(self.save_and_resume.save_log)
        self.welcome.generating_wanted.connect(partial(generate_dungeon, self))
        self.welcome.surprise_wanted.connect(partial(surprise_me, self))
        self.play.spoilers.revealed.connect(self._end_surprise)
        self.welcome.page_wanted.connect(self.show_manual)
        self.files.game_wanted.connect(self.save_and_resume.resume)
        self.desk.changed.connect(self._edited)
        self.desk.opened.connect(self._opened)
        self.desk.filed.connect(self._show_title)
        self.files.noted.connect(self.notice.say)
        self.files.autosave.problem.connect(self._dungeon_not_copied)
        self.play.lifecycle.autosave.problem.connect(self._game_not_copied)
        self.welcome.games_wanted.connect(self.save_and_resume.choose_recent_game)

    def _opened(self) -> None:
        self.notice.say("")
        self.play.players_screen.rest()
        surprise = self.play.spoilers.hides(self.desk.dungeon)
        self.show_mode("play" if surprise else "design", for_players=surprise)

    def _end_surprise(self) -> None:
        """So that its file opens as any other does."""
        origin = self.desk.dungeon.origin
        if origin.surprise and not self.play.spoilers.hides(self.desk.dungeon):
            self.desk.edit("Reveal", lambda d: d.but(origin=origin.but(surprise=False)))

    def _withhold_notice(self, players: bool) -> None:
        self.notice.withhold(players and self.mode == "design")

    def _edit_selection(self) -> None:
        self.show_mode("design")
        self.design.take_up("Select")

    def _edited(self) -> None:
        if self.mode == "play":
            self.play.lifecycle.enter(self.desk.dungeon)
        else:
            self._list_levels()

    def _follow(self) -> None:
        """Bring the bars and menus into line with the mode."""
        self._list_levels()
        self.top.audience.show_choice(self.for_players)
        self.top.audience.setHidden(self.mode in ("balance", "write"))
        self.status.counts.setVisible(self.mode == "design" and not self.for_players)
        self._show_progress()
        self._show_title()
        self.menus.refresh()

    def _show_progress(self) -> None:
        self.status.progress.setText((self.play if self.mode == "play" else self.balance).progress)
        self.status.progress.setHidden(self.mode in ("design", "write"))

    def _list_levels(self) -> None:
        play, desk = self.play, self.desk
        if self.mode == "play":
            self.top.list_levels(play.lifecycle.dungeon, play.levels, play.canvas.level.id)
        else:
            dungeon = self.design.dungeon if self.mode == "design" else desk.dungeon
            self.top.list_levels(dungeon, dungeon.levels, desk.level.id)

    def _dungeon_not_copied(self, why: str) -> None:
        self._warn_of("dungeon", why)

    def _game_not_copied(self, why: str) -> None:
        self._warn_of("game", why)

    def _warn_of(self, work: str, why: str) -> None:
        self._problems[work] = why
        problem = max(self._problems.values())
        self.warning.say(problem and f"Recovery copies cannot be kept, so save often. {problem}")

    def _show_level(self, index: int) -> None:
        level_id = self.top.levels.itemData(index)
        (self.play if self.mode == "play" else self.desk).show_level(level_id)

    def _show_title(self) -> None:
        desk = self.desk
        title = desk.title
        self._title.setText(title)
        self._state.setText("Not saved" if desk.unsaved else "Saved" if desk.path else "No file")
        if self.resumed:
            title = f"Resumed game: {self.play.lifecycle.dungeon.shown_title}"
            self._title.setText(title)
            self._state.clear()
        # Qt takes [*] in a window's title for its own marker.
        marked = title.replace("[*]", "[ * ]") + (" •" if desk.unsaved else "")
        self.setWindowTitle("Overfiend" if self.mode == "welcome" else f"{marked} – Overfiend")

    def _restore_geometry(self) -> None:
        if not self.restoreGeometry(QByteArray.fromHex(settings.GEOMETRY.get().encode())):
            room = self.screen().availableSize() - QSize(0, 32)
            self.resize(QSize(1440, 900).boundedTo(room))
