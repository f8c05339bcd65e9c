"""Play mode's panels round the map, from picking a party to the end of its delve."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from designer.drawing.look import Look
from designer.engine.board.grid import distance, level_of
from designer.engine.core.clock import EXPLORING
from designer.engine.core.state import Table
from designer.engine.epilogue import epilogue
from designer.engine.fight.turn import known_foes
from designer.engine.game import Game
from designer.engine.rules.goal import Outcome
from designer.engine.witness import knows_of_fight, perceived
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.rulesets import ruleset
from designer.text import counted
from designer.ui.balance.lab import Lab
from designer.ui.balance.live import OddsFromHere
from designer.ui.canvas import Canvas, Pointer
from designer.ui.chosen_party import ChosenParty
from designer.ui.generating.spoilers import Spoilers
from designer.ui.inn.keepsake import show_keepsake_of
from designer.ui.play.best_moments import BestMoments
from designer.ui.play.between_delves import after_delve, before_delve
from designer.ui.play.briefing import Briefing
from designer.ui.play.endings import ending_of
from designer.ui.play.going_home import go_home
from designer.ui.play.lifecycle import Lifecycle
from designer.ui.play.live_game import LiveGame
from designer.ui.play.map.camera import PlayCamera
from designer.ui.play.map.pointer import MapPointer
from designer.ui.play.offers import Offers
from designer.ui.play.panels.controls import PlaybackControls, WhoPlays
from designer.ui.play.panels.goals import GoalsPanel
from designer.ui.play.panels.handouts import HandoutViewer
from designer.ui.play.panels.log import WIDTH, Log
from designer.ui.play.panels.notice import Notice
from designer.ui.play.panels.party_panel import PartyPanel
from designer.ui.play.panels.phases import PhaseStrip
from designer.ui.play.panels.prompt import PromptBar, key_of
from designer.ui.play.panels.room_entry import RoomEntry
from designer.ui.play.panels.turn_order import TurnOrder
from designer.ui.play.party_picker import PartyPicker
from designer.ui.play.questions import Questions
from designer.ui.play.rolling import type_die
from designer.ui.play.rulings.design_changes import DesignChanges
from designer.ui.play.rulings.menus import RulingMenus
from designer.ui.play.scouting import click_card, offer_for_figure
from designer.ui.play.secrecy import advice_for_party, options_for_party
from designer.ui.play.table_clock import timed_adventure
from designer.ui.players_screen.controls import ScreenControls
from designer.ui.players_screen.screen import PlayersScreen
from designer.ui.widgets import column, heading, icon_button, label, row, rule, surface


class PlayView(QWidget):
    hinted = Signal(str, str)
    """A heading and a plain-text hint for the status bar."""
    refreshed = Signal()
    house_rules_wanted = Signal()
    log_wanted = Signal()
    """The user wants the log saved."""

    def __init__(self, lab: Lab, chosen: ChosenParty) -> None:
        super().__init__()
        self._after_digit = False
        self.live_game, self.canvas = LiveGame(self), Canvas()
        self.spoilers = Spoilers(self)
        self.canvas.shows_scale, self.canvas.foot = False, 40
        self.map_pointer = MapPointer(self.canvas, self.live_game, self._key, self._fill_menu)
        self.canvas.handler, self.map_view = self.map_pointer, self.map_pointer.map_view
        self.rulings = RulingMenus(self.canvas, self.live_game, self.map_pointer)
        self.notice, self.playback = (
            Notice(self.canvas),
            PlaybackControls(self.canvas, self.live_game),
        )
        self.strip, self.prompt, self.hands = PhaseStrip(), PromptBar(), WhoPlays(self.live_game)
        self.picker, self.briefing = PartyPicker(chosen), Briefing(self.house_rules_wanted.emit)
        self.lifecycle = Lifecycle(self, self.live_game, self.picker, self.briefing)
        self.design_changes = DesignChanges(self, self.live_game, self.lifecycle, self.map_view)
        self.players_screen = PlayersScreen(self, self.live_game, self.lifecycle)
        self.party = PartyPanel(self.live_game, self.lifecycle.start_over)
        self.odds = OddsFromHere(self.canvas, self.live_game, lab)
        self.log = Log(self.log_wanted.emit)
        self.handouts = HandoutViewer(self.canvas)
        self.screen_controls = ScreenControls(
            self.players_screen, self.canvas, self.map_view, self.handouts
        )
        self.goals = GoalsPanel(self.handouts.hold_up, WIDTH)
        self.entry, self.order = RoomEntry(WIDTH), TurnOrder()
        self._questions = Questions(self, self.live_game, self.map_pointer, self._ask)
        self._camera = PlayCamera(self.canvas, self._turn_to)
        self._surveyed: object = None
        """What the map last drew back to show whole: a finished game, or a level before one."""
        self._seed = label(tone="small")
        self._left, self._right = QStackedWidget(), QStackedWidget()
        self._lay_out()
        self.live_game.changed.connect(self._refresh)
        self.live_game.refused.connect(self._complain)
        self.lifecycle.laid.connect(self._laid)
        self.picker.changed.connect(self._party_changed)
        self.party.odds.clicked.connect(self.ask_odds)
        self.party.home.clicked.connect(lambda: go_home(self, self.live_game))
        self.party.picked.connect(self._find)
        self.party.menu_wanted.connect(self._offer_card_menu)
        self.prompt.previewed.connect(self.map_pointer.preview)
        self.log.rewind_wanted.connect(self.live_game.rewind)
        self.log.handout_wanted.connect(self.handouts.hold_up)

    @property
    def game(self) -> Game[Any] | None:
        return self.live_game.game

    @property
    def levels(self) -> list[Level]:
        """Those that the audience may know of."""
        levels, game = self.lifecycle.dungeon.levels, self.game
        if not self.map_view.for_party:
            return list(levels)
        known = {
            self.map_view.level_index,
            *map(level_of, game.table.known.visited if game else ()),
        }
        return [levels[level_index] for level_index in sorted(known)]

    @property
    def progress(self) -> str:
        table = self.game.table if self.game else None
        if not (table and table.board.rooms) or table.delve.room:
            return ""
        if self.map_view.for_party:
            return f"{counted(len(table.known.entered), 'room')} explored"
        return f"{len(table.known.entered):,} of {counted(len(table.board.rooms), 'room')} explored"

    def enter(self, design: Dungeon, for_party: bool) -> None:
        """The audience is set first, so that nothing is ever drawn for the wrong one."""
        self._set_audience(
            for_party
            or self.spoilers.hides(design if self.lifecycle.of_design else self.lifecycle.dungeon)
        )
        self.lifecycle.enter(design)

    def leave(self) -> None:
        self.live_game.suspend()
        self.odds.put_away()

    def show_party_view(self, for_party: bool) -> None:
        self._set_audience(for_party or not self._may_look())
        self._refresh()

    def ask_odds(self) -> None:
        if self._may_look():
            self.odds.ask()

    def show_level(self, level_id: int) -> None:
        if self._turn_to(self.lifecycle.dungeon.level_number(level_id) - 1):
            self._refresh()
            self.canvas.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._key(event))

    def _may_look(self) -> bool:
        if self.spoilers.hides(self.lifecycle.dungeon) and self.live_game.running:
            self.live_game.stop()
        return self.spoilers.may_look(self.lifecycle.dungeon)

    def _complain(self, why: str) -> None:
        """The answers to a question, such as "No", mean nothing without it."""
        asking = self.live_game.asking
        why = self.map_view.worded(why)
        self.prompt.complain(why, repeat=bool(asking and not asking.between_actions))

    def _set_audience(self, for_party: bool) -> None:
        before, self.map_view.for_party = self.map_view.for_party, for_party
        if for_party and not before:
            self._camera.forget(keep_zoom=True)
            self._turn_home(self.game.table if self.game else None)

    def _lay_out(self) -> None:
        save = icon_button("mdi6.content-save-outline", "Save the log…", self.log_wanted.emit, 26)
        top = row(heading("Log"), None, self._seed, save, margins=(16, 0, 10, 0))
        log = surface("clear", column(rule(), top, self.log, gap=6))
        self.entry.enlarged.connect(log.setHidden)
        side = column(self.goals, self.entry, log, rule(), self.hands, gap=6)
        side.setStretchFactor(self.entry, 1)
        side.setStretchFactor(log, 1)
        logged = surface("clear", side)
        for stack, width, pages in (
            (self._left, 248, (self.picker, self.party)),
            (self._right, WIDTH, (self.briefing, logged)),
        ):
            stack.setFixedWidth(width)
            for page in pages:
                stack.addWidget(page)
        middle = column(
            self.strip, self.order, self.screen_controls, self.canvas, self.prompt, gap=0
        )
        middle.setStretchFactor(self.canvas, 1)
        across = row(self._left, rule(upright=True), middle, rule(upright=True), self._right, gap=0)
        self.setLayout(column(surface("panel", across)))

    def _laid(self) -> None:
        self.map_view.for_party |= self.spoilers.hides(self.lifecycle.dungeon)
        self._camera.forget()
        self._surveyed = self.map_pointer.watcher = None
        self.map_view.table = None
        self.handouts.start(self.game.table if self.game else None)
        self.map_pointer.cancel()
        self._turn_home(self.game.table if self.game else None)
        self.canvas.setFocus()

    def _party_changed(self) -> None:
        """The inn can be visited from any mode, and the status bar is then not ours."""
        if not self.isHidden():
            self._refresh()

    def _turn_home(self, table: Table | None) -> None:
        dungeon, entrance = self.lifecycle.dungeon, self.lifecycle.dungeon.entrance
        level_index = dungeon.level_number(entrance.level) - 1 if entrance else 0
        self._turn_to(level_of(table.heroes[0].tile) if table and table.heroes else level_index)

    def _turn_to(self, level_index: int) -> bool:
        before, self.map_view.level_index = self.map_view.level_index, level_index
        return level_index != before

    def _refresh(self) -> None:
        if self.live_game.show_to_players(self.map_view.for_party):
            return  # Play has moved on, which has refreshed it all.
        game = self.game
        for stack in (self._left, self._right):
            stack.setCurrentIndex(game is not None)
        self.notice.hide()
        self.playback.refresh()
        if game:
            self._show_game(game)
        else:
            self._show_party_picker()
        self.lifecycle.autosave_soon()
        self.refreshed.emit()

    def _show_game(self, game: Game[Any]) -> None:
        table, map_view, live_game, look = (
            game.table,
            self.map_view,
            self.live_game,
            self.lifecycle.look,
        )
        assert live_game.record
        if map_view.level_index >= len(table.delve.dungeon.levels):  # A rewind took it away.
            self._turn_home(table)
        actor = live_game.actor
        if actor and (not map_view.for_party or perceived(table, actor)):
            self._camera.follow(actor)
        map_view.show_game(table, look, live_game.pace)
        self.map_pointer.offers = None
        if (asking := live_game.asking) and map_view.shows(asking.figure):
            options = asking.options()
            if map_view.for_party:
                options = options_for_party(asking)
            self.map_pointer.offers = offers = Offers(asking, list(options))
            if map_view.for_party:
                offers.advice = advice_for_party(asking)
            advised = (option.tiles for option in offers.others if option.choice == offers.advice)
            self._camera.take_in(next(advised, ()))
        if actor:
            in_sight = (monster for monster in table.monsters if monster.in_sight)
            others = known_foes(table, actor) if table.in_fight else in_sight
            foes = (foe.tiles for foe in others if map_view.shows(foe))
            for tiles in sorted(foes, key=lambda tiles: distance(actor.tile, tiles[0])):
                self._camera.take_in(tiles)
        self._camera.move_camera(map_view.seen_area, glide=bool(live_game.pace))
        if live_game.pace and not map_view.for_party:  # An old tile may have secrets on it.
            self.canvas.hurry()
        self.party.show_game(game, map_view, look.theme)
        self.party.home.setVisible(not (game.outcome or table.delve.room))
        if asking:
            self.party.reveal(asking.figure)
        self.log.earliest = live_game.record.earliest
        self.log.catch_up(table, map_view.for_party)
        self.goals.show_game(table, game.outcome, map_view.for_party)
        self.entry.show_game(table, actor, map_view.for_party)
        self.order.show_order(table if actor else None, actor, map_view.for_party)
        self.handouts.follow(table, at_leisure=bool(asking))
        self.hands.refresh()
        self._seed.setText(f"Seed {live_game.record.seed}")
        playing = None if game.outcome else table
        # A secret fight uses up turns, so their number would tell of it.
        title = "Play" if map_view.for_party else f"Turn {table.clock.turn:,}"
        self.strip.show_phases(title, table.delve.rules.timing.phases, playing, self._phase(table))
        self._ask()

    def _ask(self) -> None:
        game = self.game
        assert game
        self.map_pointer.offer(self.map_pointer.offers)
        if game.outcome:
            self._show_outcome(game.table, game.outcome)
            return
        table = game.table
        words, answers, hint = self._questions.now(table)
        self.prompt.ask(words, answers, lettered=bool(self.live_game.real_dice))
        phase = self._phase(table)
        name = "Exploring" if phase == EXPLORING else table.delve.rules.timing.phases[phase]
        self.hinted.emit(name, hint)

    def _phase(self, table: Table) -> int:
        unknown = self.map_view.for_party and table.in_fight and not knows_of_fight(table)
        return EXPLORING if unknown else max(table.clock.phase, EXPLORING)

    def _show_party_picker(self) -> None:
        lifecycle, design = self.lifecycle, self.lifecycle.design
        self.map_view.level_index = min(self.map_view.level_index, len(design.levels) - 1)
        self.map_view.show_design(design.levels[self.map_view.level_index], Look.of(design))
        self.map_pointer.offer(None)
        self.order.show_order(None, None, self.map_view.for_party)
        self._survey((design.levels[self.map_view.level_index].id, self.map_view.for_party))
        self.strip.show_phases("Play", ruleset(design.rules).timing.phases, None)
        self.prompt.ask(
            *before_delve(
                lifecycle, self.picker, self.design_changes, self.notice, self.map_view.for_party
            )
        )
        self.hinted.emit("Play", "Playing never changes the design")

    def _show_outcome(self, table: Table, outcome: Outcome) -> None:
        lifecycle, title, words = self.lifecycle, outcome.title, ending_of(table, outcome)
        # A count of the rooms would tell the players that they missed one.
        tally = (replace(outcome, rooms=0) if self.map_view.for_party else outcome).tally
        self.notice.announce(title, words, tally, epilogue(table, outcome))
        if (record := self.live_game.record) and not table.delve.room:
            adventure = timed_adventure(record)
            page = partial(show_keepsake_of, self, table.delve, adventure)
            self.notice.add(
                BestMoments(table, adventure, lifecycle.look.theme), "Keepsake page…", page
            )
            below = self.notice.geometry().bottom()
            self._survey(outcome, below)
        self.prompt.ask(*after_delve(lifecycle, table, outcome))
        self.hinted.emit(title, tally)

    def _survey(self, subject: object, below: int = 0) -> None:
        if subject != self._surveyed:
            self._surveyed = subject
            self._camera.draw_back(below)

    def _find(self, figure_id: int) -> None:
        if self.game and (figure := self.game.table.figures[figure_id]).tile:
            self._camera.find(figure)
            self._refresh()
            click_card(self.live_game, figure)

    def _fill_menu(self, menu: QMenu, at: Pointer) -> None:
        self.screen_controls.fill_menu(menu, at.square)
        if self.game and not self.game.outcome:
            if figure := self.map_pointer.figure_at(at):
                offer_for_figure(menu, self.live_game, figure)
            self.rulings.for_square(menu, self.game.table, at)
        elif self.lifecycle.of_design and not self.map_view.for_party:
            level = self.lifecycle.design.levels[self.map_view.level_index]
            if room := room_at(level, at.square):
                menu.addAction("Test this encounter", partial(self.lifecycle.test, room.id))

    def _offer_card_menu(self, figure_id: int, point: QPoint) -> None:
        if self.game and not self.game.outcome:
            if self.live_game.running:
                self.live_game.stop()
            menu, table = QMenu(self), self.game.table
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            offer_for_figure(menu, self.live_game, table.figures[figure_id])
            self.rulings.for_card(menu, table, table.figures[figure_id])
            menu.popup(point)

    def _key(self, event: QKeyEvent) -> bool:
        key, offers = event.key(), self.map_pointer.offers
        after_digit, self._after_digit = self._after_digit, key_of(event).isdigit()
        if key == Qt.Key.Key_Escape and self.handouts.isVisible():
            self.handouts.hide()
        elif key == Qt.Key.Key_Escape and self.live_game.running:
            self.live_game.stop()
        elif key == Qt.Key.Key_Escape and offers and offers.aiming:
            self._questions.aim(None)
        else:
            return type_die(self.live_game, event, after_digit) or self.prompt.press(event)
        return True
