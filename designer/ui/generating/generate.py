"""Generating an adventure, with a preview that follows every choice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QSpinBox, QWidget

from designer.analysis.simulate.workers import Workers
from designer.drawing.look import Look
from designer.editing.rooms import room_by_id
from designer.generation.adventure import Recipe
from designer.generation.making import making_adventure
from designer.generation.outline import MOST_LEVELS, MOST_ROOMS
from designer.generation.proposal import Proposal
from designer.generation.story.teller import Part
from designer.model.dungeon import Dungeon
from designer.model.markup import plain
from designer.text import counted
from designer.ui.balance.lab import Job, Lab, Steps
from designer.ui.generating.base import StockingDialog, field, game_box
from designer.ui.generating.preview import Preview
from designer.ui.generating.reader import Reader
from designer.ui.generating.theme_box import ThemeBox
from designer.ui.inn.parties import Parties
from designer.ui.style import set_icon
from designer.ui.widgets import (
    ElidedLabel,
    as_caption,
    button,
    column,
    label,
    row,
    rule,
    scrolling,
    surface,
)

_PARTY_NAME_WIDTH = 92
_PAUSE = 60
"""Milliseconds, so that a held arrow key does not lay out every dungeon that it passes."""
_DICE = "mdi6.dice-multiple-outline"
_LOCKED = "Kept rooms are blue. To change your choices, press Keep none first."


class GenerateDialog(StockingDialog):
    """While any room is kept the choices are locked, since changing one makes a new adventure."""

    def __init__(self, parent: QWidget, lab: Lab, parties: Parties, game: str) -> None:
        super().__init__(parent, lab, parties, "Generate")
        self.setWindowTitle("Generate an adventure")
        self.proposal: Proposal | None = None
        """`None` until the first preview, and whenever the choices give none."""
        self.kept: set[int] = set()
        self._chosen = self._shown = 0
        """The room that was clicked, and the one that is being read."""
        self._look = Look.of(Dungeon(rules=game))
        self.sketching = Job[Proposal](lab, self._show, self._sketched)
        self.sketching.setParent(self)
        self._wanted = False
        self.game, self.level, self.kind = game_box(game), QComboBox(), QComboBox()
        self.theme = ThemeBox("Any theme")
        self.party = button("", self._choose_party, "mdi6.account-group")
        self.level.setAccessibleName("The level to preview")
        self.level.hide()
        for name, caves in (("The theme’s", None), ("Rooms", False), ("Caves", True)):
            self.kind.addItem(name, caves)
        self.rooms = QSpinBox(maximum=MOST_ROOMS)
        self.rooms.setSpecialValueText("To fit the time")
        self.levels = QSpinBox(minimum=1, maximum=MOST_LEVELS)
        self.loops = _tick("Loops", "More than one way round")
        self.locks = _tick("Locks", "Keys, levers and riddles, which can always be reached first")
        self.secrets = _tick("Secrets", "Hidden rooms and short cuts")
        self.only_map = _tick("Only the map", "No story, monsters, traps or treasure", False)
        self.more = button("More choices", self._unfold, "mdi6.chevron-right", "link")
        self.own_theme = button("Make my own…", self._make_theme, tone="link")
        self.own_theme.setToolTip("Copy this theme to your own folder, to change its words")
        self.another = button("Another adventure", self._reroll, _DICE)
        self.roll_rest = button("", self._roll_rest, _DICE)
        self.let_go = button("Keep none", self._let_go, tone="link")
        self.preview, self.reader = Preview(self._look), Reader()
        self.title, self.hook = ElidedLabel(tone="title"), label(tone="muted", wrap=True)
        self.goal = ElidedLabel(tone="accent")
        self._arrange()
        self._connect()
        self._change_game()
        self.show_odds()
        room = self.screen().availableGeometry()
        self.resize(min(1326, room.width() - 40), min(760, room.height() - 70))
        self.go.setFocus()

    @property
    def recipe(self) -> Recipe:
        rooms, levels = self.rooms.value(), self.levels.value()
        return Recipe(
            self.seed.value(),
            self.game.currentData(),
            max(rooms, levels) if rooms else None,
            levels,
            caves=self.kind.currentData(),
            theme=self.theme.chosen,
            loops=self.loops.isChecked(),
            locks=self.locks.isChecked(),
            secrets=self.secrets.isChecked(),
            story=not self.only_map.isChecked(),
            minutes=None if rooms else self.minutes.value(),
            difficulty=self.difficulty,
            party=self.picker.chosen.party,
        )

    def begin(self) -> None:
        self._wanted, proposal = self.sketching.running, self.proposal
        if self._wanted or not proposal:
            return
        if proposal.recipe.story:
            self.stock(partial(making_adventure, proposal))
        else:
            self.accept()

    def _arrange(self) -> None:
        rare = column(
            row(field("Rooms in all", self.rooms), field("Levels", self.levels)),
            row(field("Kind", self.kind), field("Seed", self.seed)),
            row(self.loops, self.locks, self.secrets),
            self.only_map,
        )
        self._rare = surface("clear", rare)
        self._rare.hide()
        choices = column(
            field("Game", self.game),
            row(field("Party", self.party), field("Time at the table", self.minutes)),
            column(field("Difficulty", self.bands), self.odds, gap=4),
            column(field("Theme", self.theme), row(self.more, None, self.own_theme), gap=6),
            self._rare,
            None,
            gap=12,
            margins=(16, 14, 16, 12),
        )
        self._asked = surface("clear", choices)
        side = scrolling(self._asked)
        side.setFixedWidth(320)
        top = row(self.title, self.level)
        top.setStretch(0, 1)
        head = column(top, self.hook, self.goal, gap=4, margins=(16, 12, 16, 10))
        rolls = row(self.another, self.roll_rest, self.let_go, None, margins=(16, 10, 16, 10))
        self.choices = [side, surface("clear", rolls), self.reader.buttons]
        middle = column(head, self.preview, self.choices[1], gap=0)
        self.lay(side, rule(upright=True), middle, rule(upright=True), self.reader)
        self._party_dialog = dialog = QDialog(self)
        dialog.setWindowTitle("Choose the party")
        done = row(None, button("Done", dialog.accept, tone="primary"), margins=(14, 10, 14, 10))
        dialog.setLayout(column(self.picker, rule(), done, gap=0))
        dialog.resize(260, 560)

    def _connect(self) -> None:
        reader = self.reader
        for spin in (self.seed, self.rooms, self.levels, self.minutes):
            spin.valueChanged.connect(self._sketch)
        for tick in (self.loops, self.locks, self.secrets, self.only_map):
            tick.toggled.connect(self._sketch)
        for signal in (self.bands.chosen, self.theme.changed, self.picker.chosen.changed):
            signal.connect(self._sketch)
        self.kind.currentIndexChanged.connect(self._sketch)
        self.game.currentIndexChanged.connect(self._change_game)
        self.level.activated.connect(self._choose_level)
        self.finished.connect(self.sketching.cancel)
        self.preview.pointed.connect(self._point_at)
        self.preview.clicked.connect(self._click)
        reader.rooms.activated.connect(lambda n: self._choose(reader.rooms.itemData(n)))
        reader.keep.clicked.connect(self._keep)
        reader.new_text.clicked.connect(lambda: self._roll_room("text"))
        reader.new_contents.clicked.connect(lambda: self._roll_room("contents"))

    def _unfold(self) -> None:
        opening = self._rare.isHidden()
        self._rare.setVisible(opening)
        set_icon(self.more, f"mdi6.chevron-{'down' if opening else 'right'}", "accent")

    def _choose_party(self) -> None:
        self._party_dialog.exec()
        if not self.picker.party:
            self.picker.chosen.choose(self.picker.chosen.party)

    def _make_theme(self) -> None:
        if theme := self.theme.chosen or (self.proposal and self.proposal.draft.order.theme):
            self.theme.make_own(theme)

    def _change_game(self) -> None:
        self.offer_heroes(Dungeon(rules=self.game.currentData()))
        self._sketch()

    def _sketch(self) -> None:
        self._chosen = 0
        name = self.party.fontMetrics().elidedText(
            self.picker.chosen.title, Qt.TextElideMode.ElideRight, _PARTY_NAME_WIDTH
        )
        self.party.setText(f" {as_caption(name)}")
        self.minutes.setEnabled(not self.rooms.value())
        self._let_go()
        self._propose(partial(Proposal, self.recipe), _PAUSE)

    def _propose(self, make: Callable[[], Proposal], after: int = 0) -> None:
        self.say("Making it up…")
        self.sketching.start(partial(_proposing, make), after)

    def _roll_rest(self) -> None:
        if self.proposal and not self.sketching.running:
            self._propose(partial(self.proposal.keeping, frozenset(self.kept)))

    def _roll_room(self, part: Part) -> None:
        if self.proposal and not self.sketching.running:
            self._chosen = self._shown
            self._propose(partial(self.proposal.with_new, self._shown, part))

    def _keep(self, keep: bool) -> None:
        if not self.sketching.running:
            (self.kept.add if keep else self.kept.discard)(self._shown)
        self._show_kept()

    def _let_go(self) -> None:
        self.kept.clear()
        self._show_kept()

    def _show_kept(self) -> None:
        kept = len(self.kept)
        rest = (
            f" Keep {counted(kept, 'room')} and roll the rest" if kept else " Same story, new rooms"
        )
        self.roll_rest.setText(rest)
        self.let_go.setVisible(bool(kept))
        for part in (self._asked, self.another):
            part.setEnabled(not kept)
        if kept or self.state.text() == _LOCKED:
            self.say(_LOCKED * bool(kept))
        self._read(self._shown)

    def _sketched(self, problem: str) -> None:
        self.go.setEnabled(not problem)
        if problem:
            self.proposal, self._wanted = None, False
            self.say(problem, "danger")
        elif self._wanted:
            self.begin()

    def _show(self, proposal: Proposal) -> None:
        self.proposal, dungeon = proposal, proposal.dungeon
        self._look = Look.of(dungeon)
        self.title.setText(dungeon.shown_title)
        self.hook.setText(plain(dungeon.introduction))
        self.goal.setText(f"Goal: {dungeon.goals[0].words}")
        for part in (self.hook, self.goal):
            part.setVisible(proposal.recipe.story)
        self.level.clear()
        self.level.addItems([dungeon.level_title(level.id) for level in dungeon.levels])
        self.level.setVisible(len(dungeon.levels) > 1)
        self.reader.show_story(proposal, self._look)
        self._choose(min(self._chosen, len(proposal.rooms) - 1))
        size = f"{counted(len(proposal.rooms), 'room')}. Point at one to read it, or click it."
        remarks = " ".join(proposal.draft.remarks)
        self.say(remarks or (_LOCKED if self.kept else size), "caution" if remarks else "muted")

    def _choose_level(self, number: int) -> None:
        if proposal := self.proposal:
            level = proposal.dungeon.levels[number]
            self._choose(next(n for n, room in enumerate(proposal.rooms) if level.thing(room)))

    def _click(self, room_id: int) -> None:
        if self.proposal:
            self._choose(self.proposal.rooms.index(room_id))

    def _point_at(self, room_id: int) -> None:
        if self.proposal:
            index = self.proposal.rooms.index(room_id) if room_id else self._chosen
            if index != self._shown:
                self._read(index)

    def _choose(self, index: int) -> None:
        self._chosen = index
        self._read(index)

    def _read(self, index: int) -> None:
        if not (proposal := self.proposal):
            return
        self._shown, level = index, room_by_id(proposal.dungeon, proposal.rooms[index])[0]
        if level is not self.preview.level:
            self.level.setCurrentIndex(proposal.dungeon.level_number(level.id) - 1)
            self.preview.show_level(level, self._look)
        self.preview.mark(proposal.rooms[index], [proposal.rooms[n] for n in self.kept])
        self.reader.show_room(proposal, self._look, index, index in self.kept)


def _tick(name: str, about: str, ticked: bool = True) -> QCheckBox:
    tick = QCheckBox(name)
    tick.setChecked(ticked)
    tick.setToolTip(about)
    return tick


def _proposing(make: Callable[[], Proposal], _: Workers) -> Steps[Proposal]:
    yield make()
