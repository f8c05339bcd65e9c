"""Play mode's panels round the map, from picking a party to the end of its delve."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from designer.drawing.look import Look
from designer.engine.fray.go import known_foes
from designer.engine.game import Game
from designer.engine.goal import Outcome
from designer.engine.lines import Span, counted, phrase
from designer.engine.table import EXPLORING, AnyTable
from designer.engine.tiles import distance, storey_of
from designer.engine.witness import may_offer, perceived
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.rulesets import ruleset
from designer.ui.balance.lab import Lab
from designer.ui.balance.live import OddsFromHere
from designer.ui.canvas import Canvas, Pointer
from designer.ui.inn.parties import Parties
from designer.ui.play.battlemap import Battlemap
from designer.ui.play.briefing import Briefing
from designer.ui.play.controls import Hands, Transport
from designer.ui.play.endings import INTERRUPTED, UNEXPLORED, UNKEPT, ending_of, obstacle_advice
from designer.ui.play.follower import Follower
from designer.ui.play.host import Host
from designer.ui.play.log import WIDTH, Log
from designer.ui.play.muster import PartyPicker
from designer.ui.play.notice import Notice
from designer.ui.play.offers import Offers
from designer.ui.play.overruling import Overruling
from designer.ui.play.party_panel import PartyPanel
from designer.ui.play.phases import PhaseStrip
from designer.ui.play.prompt import Answer, PromptBar
from designer.ui.play.questions import Questions
from designer.ui.play.sitting import Sitting
from designer.ui.widgets import column, heading, icon_button, label, row, rule, surface


class PlayView(QWidget):
    hinted = Signal(str, str)
    """A heading and a plain-text hint for the status bar."""
    refreshed = Signal()
    house_rules_wanted = Signal()
    log_wanted = Signal()
    """The user wants the log saved."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.sitting, self.canvas = Sitting(self), Canvas()
        self.canvas.shows_scale, self.canvas.foot = False, 40
        self.battlemap = Battlemap(self.canvas, self.sitting, self._key, self._fill_menu)
        self.canvas.handler, self.scenery = self.battlemap, self.battlemap.scenery
        self.overruling = Overruling(self.canvas, self.sitting, self.battlemap)
        self.notice, self.transport = Notice(self.canvas), Transport(self.canvas, self.sitting)
        self.strip, self.prompt, self.hands = PhaseStrip(), PromptBar(), Hands(self.sitting)
        self.picker, self.briefing = PartyPicker(Parties()), Briefing(self.house_rules_wanted.emit)
        self.host = Host(self, self.sitting, self.picker, self.briefing)
        self.party = PartyPanel(self.sitting, self.host.start_over)
        self.odds = OddsFromHere(self.canvas, self.sitting, lab)
        self.log = Log(self.log_wanted.emit)
        peek = partial(self.show_party_view, False)
        self._questions = Questions(self, self.sitting, self.battlemap, self._ask, peek)
        self._follower = Follower(self.canvas, self._turn_to)
        self._surveyed: object = None
        """What the map last drew back to show whole: a finished game, or a level before one."""
        self._seed = label(tone="small")
        self._left, self._right = QStackedWidget(), QStackedWidget()
        self._lay_out()
        self.sitting.changed.connect(self._refresh)
        self.sitting.refused.connect(lambda why: self.prompt.complain(phrase(why)))
        self.host.laid.connect(self._laid)
        self.picker.changed.connect(self._party_changed)
        self.party.odds.clicked.connect(self.odds.ask)
        self.party.picked.connect(self._find)
        self.party.menu_wanted.connect(self._offer_card_menu)
        self.prompt.previewed.connect(self.battlemap.preview)
        self.log.rewind_wanted.connect(self.sitting.rewind)

    @property
    def game(self) -> Game[Any] | None:
        return self.sitting.game

    @property
    def levels(self) -> list[Level]:
        """Those that the audience may know of."""
        levels, game = self.host.dungeon.levels, self.game
        if not self.scenery.for_party:
            return list(levels)
        known = {self.scenery.storey, *map(storey_of, game.table.visited if game else ())}
        return [levels[storey] for storey in sorted(known)]

    @property
    def progress(self) -> str:
        table = self.game.table if self.game else None
        if not (table and table.board.rooms) or table.delve.room:
            return ""
        if self.scenery.for_party:
            return f"{counted(len(table.entered), 'room')} explored"
        return f"{len(table.entered):,} of {counted(len(table.board.rooms), 'room')} explored"

    def enter(self, design: Dungeon, for_party: bool) -> None:
        """The audience is set first, so that nothing is ever drawn for the wrong one."""
        self._set_audience(for_party)
        self.host.enter(design)

    def leave(self) -> None:
        self.sitting.suspend()
        self.odds.put_away()

    def show_party_view(self, for_party: bool) -> None:
        self._set_audience(for_party)
        self._refresh()

    def show_level(self, level_id: int) -> None:
        if self._turn_to(self.host.dungeon.level_number(level_id) - 1):
            self._refresh()
            self.canvas.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._key(event))

    def _set_audience(self, for_party: bool) -> None:
        before, self.scenery.for_party = self.scenery.for_party, for_party
        if for_party and not before:
            self._follower.forget(keep_zoom=True)
            self._turn_home(self.game.table if self.game else None)

    def _lay_out(self) -> None:
        save = icon_button("mdi6.content-save-outline", "Save the log…", self.log_wanted.emit, 26)
        top = row(heading("Log"), None, self._seed, save, margins=(16, 9, 10, 0))
        logged = surface("clear", column(top, self.log, rule(), self.hands, gap=6))
        for stack, width, pages in (
            (self._left, 248, (self.picker, self.party)),
            (self._right, WIDTH, (self.briefing, logged)),
        ):
            stack.setFixedWidth(width)
            for page in pages:
                stack.addWidget(page)
        middle = column(self.strip, self.canvas, self.prompt, gap=0)
        middle.setStretch(1, 1)
        across = row(self._left, rule(upright=True), middle, rule(upright=True), self._right, gap=0)
        self.setLayout(column(surface("panel", across)))

    def _laid(self) -> None:
        self._follower.forget()
        self._surveyed = self.battlemap.watcher = None
        self.scenery.table = None
        self.battlemap.cancel()
        self._turn_home(self.game.table if self.game else None)
        self.canvas.setFocus()

    def _party_changed(self) -> None:
        """The inn can be visited from any mode, and the status bar is then not ours."""
        if not self.isHidden():
            self._refresh()

    def _turn_home(self, table: AnyTable | None) -> None:
        dungeon, entrance = self.host.dungeon, self.host.dungeon.entrance
        storey = dungeon.level_number(entrance.level) - 1 if entrance else 0
        self._turn_to(storey_of(table.heroes[0].tile) if table and table.heroes else storey)

    def _turn_to(self, storey: int) -> bool:
        before, self.scenery.storey = self.scenery.storey, storey
        return storey != before

    def _refresh(self) -> None:
        game = self.game
        for stack in (self._left, self._right):
            stack.setCurrentIndex(game is not None)
        self.notice.hide()
        self.transport.refresh()
        if game:
            self._show_game(game)
        else:
            self._show_muster()
        self.host.autosave_soon()
        self.refreshed.emit()

    def _show_game(self, game: Game[Any]) -> None:
        table, scenery, sitting, look = game.table, self.scenery, self.sitting, self.host.look
        assert sitting.record
        sitting.record.for_players = scenery.for_party
        actor = game.decision.figure if game.decision else None
        if actor and (not scenery.for_party or perceived(table, actor)):
            self._follower.follow(actor)
        scenery.show_game(table, look, sitting.pace)
        self.battlemap.offers = None
        if (asking := sitting.asking) and scenery.shows(asking.figure):
            options = asking.options()
            if scenery.for_party:
                options = (o for o in options if may_offer(table, asking.figure, o))
            self.battlemap.offers = offers = Offers(asking, list(options))
            advised = (option.tiles for option in offers.others if option.choice == offers.advice)
            self._follower.take_in(next(advised, ()))
        if actor and table.trouble:
            foes = (foe.tiles for foe in known_foes(table, actor) if scenery.shows(foe))
            for tiles in sorted(foes, key=lambda tiles: distance(actor.tile, tiles[0])):
                self._follower.take_in(tiles)
        self._follower.move_camera(whole=not scenery.for_party, glide=bool(sitting.pace))
        self.party.show_game(game, scenery, look.theme)
        if asking:
            self.party.reveal(asking.figure)
        self.log.earliest = sitting.record.earliest
        self.log.catch_up(table, scenery.for_party)
        self.hands.refresh()
        self._seed.setText(f"Seed {sitting.record.seed}")
        playing = None if game.outcome else table
        self.strip.show_phases(f"Turn {table.turn:,}", table.delve.rules.phases, playing)
        self._ask()

    def _ask(self) -> None:
        game = self.game
        assert game
        self.battlemap.offer(self.battlemap.offers)
        if game.outcome:
            self._show_outcome(game.table, game.outcome)
            return
        table = game.table
        words, answers, hint = self._questions.now(table)
        self.prompt.ask(words, answers)
        phase = "Exploring" if table.phase == EXPLORING else table.delve.rules.phases[table.phase]
        self.hinted.emit(phase, hint)

    def _show_muster(self) -> None:
        host, design = self.host, self.host.design
        self.scenery.storey = min(self.scenery.storey, len(design.levels) - 1)
        self.scenery.show_design(design.levels[self.scenery.storey], Look.of(design))
        self.battlemap.offer(None)
        self._survey((design.levels[self.scenery.storey].id, self.scenery.for_party))
        self.strip.show_phases("Play", ruleset(design.rules).phases, None)
        words, answers = "Add at least one hero to the party.", []
        if obstacle := host.obstacle():
            words = obstacle_advice(design, self.picker.saved)
            self.notice.announce("Not ready to play", obstacle, words)
        elif self.picker.party:
            words = (
                "Send the party in by the entrance, or right-click a room to test its encounter."
            )
            if self.scenery.for_party:
                words = "Send the party in by the entrance."
                self.notice.announce(*UNEXPLORED)
            answers.append(Answer("Begin the delve", host.begin_delve))
        if host.outdated:
            title, text, caption = UNKEPT if host.outdated.game.outcome else INTERRUPTED
            if not obstacle:
                self.notice.announce(title, text)
            answers.append(Answer(caption, host.carry_on))
        self.prompt.ask(phrase(words), answers)
        self.hinted.emit("Play", "Playing never changes the design")

    def _show_outcome(self, table: AnyTable, outcome: Outcome) -> None:
        host, title, words = self.host, outcome.title, ending_of(table, outcome)
        # A count of the rooms would tell the players that they missed one.
        tally = (replace(outcome, rooms=0) if self.scenery.for_party else outcome).tally
        self.notice.announce(title, words, tally)
        if not table.delve.room:
            self._survey(outcome, below=self.notice.geometry().bottom())
        answers = [
            Answer("Play again", partial(host.again, same_dice=False)),
            Answer("Again with the same seed", partial(host.again, same_dice=True)),
            Answer("Change the party", host.start_over),
        ]
        if not table.delve.room:
            answers.insert(0 if table.delve.chosen else 3, Answer("Keep this result…", host.keep))
        # Whoever was drumming on a number key must not sweep the result away unread.
        unkeyed = [answer._replace(keyed=False) for answer in answers]
        self.prompt.ask(phrase(Span(f"{title}. ", stressed=True), words), unkeyed)
        self.hinted.emit(title, tally)

    def _survey(self, subject: object, below: int = 0) -> None:
        if subject != self._surveyed:
            self._surveyed = subject
            self._follower.draw_back(below)

    def _find(self, figure_id: int) -> None:
        if self.game and (figure := self.game.table.figures[figure_id]).tile:
            self._follower.find(figure)
            self._refresh()

    def _fill_menu(self, menu: QMenu, at: Pointer) -> None:
        if self.game and not self.game.outcome:
            self.overruling.for_square(menu, self.game.table, at)
        elif self.host.dungeon is self.host.design and not self.scenery.for_party:
            level = self.host.design.levels[self.scenery.storey]
            if room := room_at(level, at.square):
                menu.addAction("Test this encounter", partial(self.host.test, room.id))

    def _offer_card_menu(self, figure_id: int, point: QPoint) -> None:
        if self.game and not self.game.outcome:
            if self.sitting.running:
                self.sitting.stop()
            menu, table = QMenu(self), self.game.table
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.overruling.for_figure(menu, table, table.figures[figure_id])
            menu.popup(point)

    def _key(self, event: QKeyEvent) -> bool:
        key, offers = event.key(), self.battlemap.offers
        if key == Qt.Key.Key_Escape and self.sitting.running:
            self.sitting.stop()
        elif key == Qt.Key.Key_Escape and offers and offers.aiming:
            self._questions.aim(None)
        elif Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
            self.prompt.press_key(key - Qt.Key.Key_0)
        else:
            return False
        return True
