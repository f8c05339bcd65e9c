"""Design mode as a whole."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from designer.analysis.check.findings import Finding
from designer.drawing.look import Look
from designer.editing.clip import Motion
from designer.editing.selection import Selection
from designer.geometry.known import as_known
from designer.model.dungeon import Dungeon
from designer.model.grid import Box
from designer.ui import settings
from designer.ui.balance.lab import Lab
from designer.ui.balance.live import LiveOdds
from designer.ui.canvas import Canvas, Handler
from designer.ui.chosen_party import ChosenParty
from designer.ui.design.arranger import Arranger
from designer.ui.design.beacon import Beacon
from designer.ui.design.checking import Checker
from designer.ui.design.evening import EveningStrip
from designer.ui.design.outline import Outline
from designer.ui.design.palette import Palette
from designer.ui.design.problems import ProblemStrip
from designer.ui.design.retest import RetestButton
from designer.ui.design.variant_list import VARIANT_MIME
from designer.ui.desk import Desk
from designer.ui.inspector.panel import Inspector
from designer.ui.reshaping.tool_handler import ToolHandler
from designer.ui.tools import make_tools
from designer.ui.tools.errands import LinkTool, PasteTool
from designer.ui.tools.props import PropTool
from designer.ui.tools.targeting import Targeting, TargetTool
from designer.ui.tools.tool import Tool
from designer.ui.tracing import LineUpTool
from designer.ui.widgets import Part, column, icon_button, row, rule, scrolling, surface

_PLAYERS_HINT = (
    "This shows what the players can reach from the entrance · Pick a tool to go back to drawing"
)
_EMPTY_HINT = "The players’ map is empty until the dungeon has an entrance that is not hidden"


class DesignView(QWidget):
    hinted = Signal(str, str)
    audience_changed = Signal(bool)
    """Whether the players' map is showing."""

    def __init__(self, desk: Desk, lab: Lab, chosen: ChosenParty) -> None:
        super().__init__()
        self.desk, self.canvas, self.arranger = desk, Canvas(), Arranger(desk)
        self.for_players = False
        self._known = desk.dungeon
        """The players' copy, while their map is showing."""
        self.ghost_step = -1
        """Which neighbouring level shows through: -1 above, 1 below, 0 neither."""
        groups = make_tools(desk, self.canvas)
        self.tools = {tool.name: tool for group in groups for tool in group}
        self.tool = self.tools["Room"]
        self.handler = ToolHandler(desk, self.canvas, self.tool)
        self.mirroring = self.handler.mirroring
        self.rail: dict[str, QToolButton] = {}
        self.kit, self.outline = Palette(self.mirroring), Outline(desk)
        self.inspector = Inspector(desk, self.arranger.duplicate, self.arranger.delete)
        self.odds, self.checker = LiveOdds(desk, lab, chosen), Checker(desk, lab)
        self.problems, self.beacon = ProblemStrip(self.checker), Beacon(self.canvas, desk)
        self.retest = RetestButton(desk)
        self.evening = EveningStrip(desk, lab, chosen, self.retest)
        self._right = surface("panel", column(self.inspector, self.odds, gap=0))
        self._left = QStackedWidget()
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._lay_out(groups)
        self.canvas.setAcceptDrops(True)
        self.canvas.installEventFilter(self)
        self.kit.picked.connect(self.canvas.setFocus)
        self.kit.changed.connect(self.canvas.update)
        self.kit.changed.connect(self._kit_changed)
        self.inspector.end_wanted.connect(self._pick_end)
        self.problems.list.chosen.connect(self._seek)
        desk.changed.connect(self._edited)
        desk.level_changed.connect(self._level_changed)
        desk.selected.connect(self.canvas.update)
        desk.refused.connect(self.canvas.remark)
        desk.remarked.connect(self.canvas.remark)
        self.inspector.finished.connect(self.canvas.setFocus)
        desk.sought.connect(self.canvas.reveal)
        desk.lining_up_wanted.connect(self._line_up)
        desk.targets_wanted.connect(self._pick_targets)
        desk.opened.connect(self._opened)
        desk.shelf.changed.connect(self._library_changed)
        self._opened()

    @property
    def dungeon(self) -> Dungeon:
        """As far as whoever is looking may know it."""
        return self._known if self.for_players else self.desk.dungeon

    def take_up(self, name: str) -> None:
        self.handler.put_down()
        if name not in (self.tool.name, "Select"):
            # Or Delete and Turn would act on a room drawn minutes ago.
            self.desk.select(Selection())
        self.tool = self.tools[name]
        self.handler.take_up(self.tool)
        self.rail[name].setChecked(True)
        self._left.setCurrentWidget(self.kit if self.tool.heading else self.outline)
        if self.tool.heading:
            self.kit.show_tool(self.tool)
        if self.for_players:
            self.show_players(False)
        self._hand_over(self.handler)
        self.canvas.setFocus()

    def show_players(self, players: bool) -> None:
        self.for_players = players
        self.desk.select(Selection())
        self.canvas.setFocus()
        if players:
            self.remember_layout()
        # The outline, the inspector, the odds and the problems would give the secrets away.
        for panel in (self._splitter.widget(0), self._right, self.evening, self.problems):
            if panel:
                panel.setHidden(players)
        self._hand_over(Handler() if players else self.handler)
        self.beacon.hide()
        self._show()
        # A view that was fitted round the secrets would show where they lie.
        self.canvas.refit()
        if players and self.desk.level.chunks and not self.canvas.level.chunks:
            self.canvas.remark(_EMPTY_HINT)
        self.audience_changed.emit(players)

    def show_ghost(self, step: int) -> None:
        self.ghost_step = step
        self._show()

    def paste(self) -> None:
        if clip := self.arranger.clipboard:
            self.take_up("Select")
            self._hand_over(PasteTool(self.desk, self.canvas, clip, self._end_errand))

    def rearrange(self, name: str, motion: Callable[[Box], Motion]) -> None:
        """Turn or flip what is about to be pasted or placed, or else the selection."""
        if isinstance(pasting := self.canvas.handler, PasteTool):
            pasting.rearrange(motion(pasting.clip.box))
        elif isinstance(self.tool, PropTool) and not self.tool.is_over_selection():
            self.tool.turn(motion(Box(0, 0, 1, 1)))
        else:
            self.arranger.rearrange(name, motion)

    def find_in_outline(self) -> None:
        self.take_up("Select")
        self.outline.search.setFocus()
        self.outline.search.selectAll()

    def describe(self, field: str) -> None:
        """Go to one of the dungeon's or the level's own fields."""
        self.show_players(False)
        self.inspector.form.start_typing(field)

    def cycle(self, step: int) -> None:
        if self.tool.heading:
            self.kit.cycle(step)

    def resize_brush(self, step: int) -> None:
        if sizes := self.tool.sizes:
            self.kit.choose_size(max(0, min(len(sizes) - 1, sizes.index(self.tool.size) + step)))

    def announce(self) -> None:
        if isinstance(tool := self.canvas.handler, Tool | ToolHandler):
            self.hinted.emit(tool.name, tool.hint)
        else:
            self.hinted.emit("Players", _PLAYERS_HINT if self.canvas.level.chunks else _EMPTY_HINT)

    def remember_layout(self) -> None:
        left, middle, right = self._splitter.sizes()
        if left and middle:
            settings.PANEL_WIDTHS.set((left, right))

    def showEvent(self, event: QShowEvent) -> None:
        if self.for_players:
            self._show()
            self.canvas.refit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Each press of Esc backs out of one more thing."""
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.for_players:
            self.show_players(False)
        elif (errand := self.canvas.handler) is not self.handler:
            self._end_errand()
            if isinstance(errand, Tool):
                errand.put_down()
        elif self.focusWidget() not in (self.canvas, None):
            self.canvas.setFocus()
        elif self.handler.put_down():
            self.canvas.update()
        elif self.tool.name != "Select":
            self.take_up("Select")
        else:
            self.desk.select(Selection())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A palette row dragged on to the map is placed as by a click."""
        if event.type() == QEvent.Type.DragLeave:
            self.handler.hover(None)
            self.canvas.update()
        if not isinstance(event, QDropEvent) or not event.mimeData().hasFormat(VARIANT_MIME):
            return False
        at = self.canvas.pointer_at(event.position(), event.modifiers())
        self.handler.hover(at)
        if event.type() == QEvent.Type.Drop:
            self.handler.drop(at)
            self.canvas.setFocus()
        self.canvas.update()
        event.accept()
        return True

    def _lay_out(self, groups: list[list[Tool]]) -> None:
        buttons, parts = QButtonGroup(self), list[Part]()
        for tool in (tool for group in groups for tool in group):
            if parts and any(tool is group[0] for group in groups):
                parts.append(row(rule(), margins=(6, 3, 6, 3)))
            name = f"{tool.name} ({tool.shortcut})"
            self.rail[tool.name] = each = icon_button(
                tool.icon, name, partial(self.take_up, tool.name), 36
            )
            each.setCheckable(True)
            # On a low screen the tools close up, so that the last is still in view.
            each.setMinimumHeight(28)
            each.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
            buttons.addButton(each)
            parts.append(each)
        stack = column(*parts, None, gap=2, margins=(6, 8, 6, 4))
        for each in self.rail.values():
            stack.setStretchFactor(each, 100)
        rail = scrolling(surface("window", stack))
        rail.setFixedWidth(48)
        rail.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._left.addWidget(self.kit)
        self._left.addWidget(self.outline)
        left = surface("panel", column(self._left))
        left.setMinimumWidth(236)
        self.inspector.setMinimumWidth(296)
        middle = column(self.canvas, self.evening, self.problems, gap=0)
        middle.setStretch(0, 1)
        for panel in (left, surface("clear", middle), self._right):
            self._splitter.addWidget(panel)
        self._splitter.setStretchFactor(1, 1)
        palette_width, inspector_width = settings.PANEL_WIDTHS.get()
        self._splitter.setSizes([palette_width, self.canvas.minimumWidth(), inspector_width])
        self.setLayout(row(rail, self._splitter, gap=0))

    def _seek(self, finding: Finding) -> None:
        self.take_up("Select")
        self.beacon.seek(finding)

    def _hand_over(self, handler: Handler) -> None:
        self.canvas.handler = handler
        self.announce()

    def _end_errand(self) -> None:
        self._hand_over(self.handler)

    def _pick_end(self, way_id: int) -> None:
        self._hand_over(LinkTool(self.desk, self.canvas, way_id, self._end_errand))
        self.canvas.setFocus()

    def _pick_targets(self, job: Targeting) -> None:
        self._hand_over(TargetTool(self.desk, self.canvas, job, self._end_errand))
        self.canvas.setFocus()

    def _kit_changed(self) -> None:
        if isinstance(self.canvas.handler, TargetTool):
            self._end_errand()
        self.announce()

    def _line_up(self) -> None:
        self.take_up("Room")
        self._hand_over(LineUpTool(self.desk, self.canvas, self._end_errand))
        self.canvas.fit()

    def _opened(self) -> None:
        self.canvas.cancel()
        self._library_changed()
        self.mirroring.choose("Off")
        self.take_up("Room")
        self._show()
        self.canvas.fit()

    def _edited(self, before: Dungeon, after: Dungeon) -> None:
        self.canvas.cancel()
        if (before.rules, before.entries) != (after.rules, after.entries):
            self._library_changed()
        self._show()

    def _library_changed(self) -> None:
        for tool in self.tools.values():
            tool.forget_variants()
        if self.tool.role:
            self.kit.show_tool(self.tool)

    def _level_changed(self) -> None:
        """Levels share their coordinates, so the view moves as little as will show this one."""
        self.canvas.cancel()
        self.handler.put_down()
        self._show()
        bounds = self.canvas.level.bounds()
        if bounds and not bounds.meets(self.canvas.camera.view):
            self.canvas.fit()
        elif bounds:
            self.canvas.take_in(bounds)

    def _show(self) -> None:
        dungeon, level = self.desk.dungeon, self.desk.level
        if self.for_players:
            if self.isHidden():  # Another mode is showing, and may be on a secret level.
                return
            self._known = known = as_known(dungeon)
            if not known.has_level(level.id):
                self.desk.show_level(known.levels[0].id)
            self.canvas.show_level(known.level(self.desk.level.id), Look.of(known))
            self.announce()
            return
        index = dungeon.level_number(level.id) - 1 + self.ghost_step
        ghost = (
            dungeon.levels[index] if self.ghost_step and 0 <= index < len(dungeon.levels) else None
        )
        self.canvas.show_level(level, self.desk.look, ghost=ghost, guides=True)
