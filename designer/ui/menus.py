"""The menus, their keys, and when each command applies."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from designer.content.themes import themes
from designer.editing.clip import Motion
from designer.geometry.regions import room_at
from designer.ui import outputs, settings
from designer.ui.canvas import Pointer
from designer.ui.canvas.furniture import ZOOM_STEP
from designer.ui.dialogs.desktop import offer_desktop
from designer.ui.dialogs.monster_table import import_table, preview_table
from designer.ui.dialogs.switching import change_game
from designer.ui.generating.commands import (
    generate_dungeon,
    roll_room_contents,
    roll_room_text,
    stock_dungeon,
    surprise_me,
)
from designer.ui.grammars.dialog import describe_with_grammar
from designer.ui.handouts.dialog import edit_handouts
from designer.ui.help.about import show_about
from designer.ui.listings import list_games, list_recent, list_samples, listing
from designer.ui.play.menu import fill_play_menu
from designer.ui.style import apply_style, scheme
from designer.ui.tracing import choose_picture, remove_backdrop
from designer.ui.widgets import as_tooltip, finish_typing

if TYPE_CHECKING:
    from designer.ui.window import Mode, Window

Check = Callable[[], object]


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._desk, self._design = window, window.desk, window.design
        self.actions: dict[str, QAction] = {}
        """By their captions, without ampersands or ellipses."""
        self._when: dict[QAction, Check] = {}
        self._ticked: dict[QAction, Check] = {}
        self._context = QMenu(window)
        self._room = 0
        self._test = self._context.addAction("Test this encounter")
        self._test.triggered.connect(lambda: window.test_encounter(self._room))
        self.roll_text = self._context.addAction("Make up new text for this room")
        self.roll_text.triggered.connect(lambda: roll_room_text(window, self._room))
        self.roll_contents = self._context.addAction("Make up new contents for this room")
        self.roll_contents.triggered.connect(lambda: roll_room_contents(window, self._room))
        self._context.addSeparator()
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._level(levels := bar.addMenu("&Level"))
        self._tools(bar.addMenu("&Tools"))
        fill_play_menu(window, bar.addMenu("&Play"), self._add)
        help_menu = bar.addMenu("&Help")
        self._add(help_menu, "&Manual", window.show_manual, "F1")
        self._add(help_menu, "&Tutorial", partial(window.show_manual, "tutorial.md"))
        self._add(help_menu, "&Keyboard shortcuts", window.show_keys, "?")
        help_menu.addSeparator()
        self._add(help_menu, "Add to this &desktop…", partial(offer_desktop, window))
        self._add(help_menu, "&About Overfiend", partial(show_about, window))
        window.top.level_menu.setMenu(levels)
        self._design.canvas.menu_wanted.connect(self._pop_up)
        self._desk.filed.connect(self.refresh)
        self._desk.selected.connect(self.refresh)
        self._design.mirroring.changed.connect(self.refresh)

    def refresh(self) -> None:
        for action, applies in self._when.items():
            action.setEnabled(bool(applies()))
        for action, ticked in self._ticked.items():
            action.setChecked(bool(ticked()))
        history, top = self._desk.history, self._window.top
        for name, step, each in (
            ("Undo", history.undoable, top.undo),
            ("Redo", history.redoable, top.redo),
        ):
            caption = (
                f"{name} {step.name.lower()}" if step and not self._window.for_players else name
            )
            self.actions[name].setText(f"&{caption}")
            each.setToolTip(as_tooltip(caption))
            each.setEnabled(self.actions[name].isEnabled())
        top.level_menu.setEnabled(self._drawing())

    def _add(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        *keys: str,
        when: Check | None = None,
        ticked: Check | None = None,
    ) -> QAction:
        def triggered() -> None:
            finish_typing()
            run()
            self.refresh()

        action = self.actions[text.replace("&", "").rstrip("…")] = menu.addAction(text)
        action.triggered.connect(triggered)
        action.setShortcuts([QKeySequence(key) for key in keys])
        if when:
            self._when[action] = when
        if ticked:
            action.setCheckable(True)
            self._ticked[action] = ticked
        return action

    def _submenu(self, menu: QMenu, title: str, when: Check) -> QMenu:
        submenu = menu.addMenu(title)
        self._when[submenu.menuAction()] = when
        return submenu

    def _open(self) -> bool:
        return self._window.mode != "welcome"

    def _designing(self) -> bool:
        return self._window.mode == "design"

    def _playing(self) -> bool:
        return self._window.mode == "play" and self._window.play.game is not None

    def _drawing(self) -> bool:
        return self._designing() and not self._design.for_players

    def _editing(self) -> bool:
        return self._drawing() or self._window.mode in ("balance", "write")

    def _selection(self) -> bool:
        return self._drawing() and bool(self._desk.selection)

    def _file(self, menu: QMenu) -> None:
        window, files, add = self._window, self._window.files, partial(self._add, menu)
        add("&New", files.new, "Ctrl+N")
        self.new_games = listing(menu, "Ne&w for a game", partial(list_games, files.new, None))
        add("Generate an a&dventure…", partial(generate_dungeon, window), "Ctrl+Shift+N")
        add("S&urprise me…", partial(surprise_me, window))
        menu.addSeparator()
        add("&Open…", files.choose_and_open, "Ctrl+O")
        listing(menu, "Open &recent", partial(list_recent, files))
        self.samples = listing(menu, "Open a sa&mple", partial(list_samples, files))
        bring_in = partial(self._add, menu.addMenu("&Import"))
        bring_in("Map from another &program…", files.choose_and_open)
        table = partial(import_table, window, self._desk)
        bring_in("Monsters from a &file…", table, when=self._designing)
        pasted = partial(preview_table, window, self._desk)
        bring_in("Monsters from pasted &text…", pasted, when=self._designing)
        add("Resume a saved &game…", window.save_and_resume.choose_game)
        add("Reco&ver a copy…", files.choose_copy)
        menu.addSeparator()
        add("&Save", files.save, "Ctrl+S", when=self._open)
        add("Save &as…", files.save_as, "Ctrl+Shift+S", when=self._open)
        add("Save &the game…", window.save_and_resume.save_game, "Ctrl+G", when=self._playing)
        menu.addSeparator()
        add(
            "&Print…",
            partial(outputs.print_pdf, window, self._desk, files),
            "Ctrl+P",
            when=self._open,
        )
        export = partial(outputs.export, window, self._desk, files)
        add("&Export…", export, "Ctrl+Shift+E", when=self._open)
        menu.addSeparator()
        add("&Close", window.close_dungeon, "Ctrl+W", when=self._open)
        add("&Quit", window.close, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        desk, design, arranger, add = (
            self._desk,
            self._design,
            self._design.arranger,
            partial(self._add, menu),
        )
        add("&Undo", desk.undo, "Ctrl+Z", when=lambda: self._editing() and desk.history.undoable)
        add(
            "&Redo",
            desk.redo,
            "Ctrl+Y",
            "Ctrl+Shift+Z",
            when=lambda: self._editing() and desk.history.redoable,
        )
        menu.addSeparator()
        first = len(menu.actions())
        add("Cu&t", arranger.cut, "Ctrl+X", when=self._selection)
        add("&Copy", arranger.copy, "Ctrl+C", when=self._selection)
        add("&Paste", design.paste, "Ctrl+V", when=lambda: self._drawing() and arranger.clipboard)
        add("&Duplicate", arranger.duplicate, "Ctrl+D", when=self._selection)
        add("De&lete", arranger.delete, "Del", "Backspace", when=self._selection)
        turns = self._submenu(menu, "Turn or fl&ip", self._drawing)
        for text, key, motion in (
            ("Turn r&ight", "Ctrl+R", Motion.turn),
            ("Turn l&eft", "Ctrl+Shift+R", partial(Motion.turn, clockwise=False)),
            ("Flip left to ri&ght", "F", partial(Motion.flip, left_to_right=True)),
            ("Flip top to &bottom", "Shift+F", partial(Motion.flip, left_to_right=False)),
        ):
            rearrange = partial(design.rearrange, text.split()[0], motion)
            self._add(turns, text, rearrange, key, when=self._drawing)
        self._context.addActions(menu.actions()[first:])
        menu.addSeparator()
        add("Select &all", arranger.select_all, "Ctrl+A", when=self._drawing)
        add("&Find…", design.find_in_outline, "Ctrl+F", when=self._designing)
        menu.addSeparator()
        add("Title and g&oal…", partial(design.describe, "title"), when=self._designing)
        add("Handout&s…", partial(edit_handouts, self._window, desk), when=self._drawing)
        change = partial(change_game, self._window, desk)
        self.games = listing(menu, "C&hange the game", partial(list_games, change, desk))
        self._when[self.games.menuAction()] = self._drawing
        orders = self._submenu(menu, "Re&number the rooms", self._drawing)
        renumber = partial(self._add, orders, when=self._drawing)
        renumber("Starting from the &entrance", partial(arranger.renumber, "entrance"))
        renumber("From &top to bottom", partial(arranger.renumber, "reading"))

    def _view(self, menu: QMenu) -> None:
        window, desk, design, add = self._window, self._desk, self._design, partial(self._add, menu)
        modes: dict[Mode, tuple[str, str]] = {
            "design": ("&Design", "Ctrl+1"),
            "play": ("&Play", "Ctrl+2"),
            "balance": ("&Balance", "Ctrl+3"),
            "write": ("Wri&te", "Ctrl+4"),
        }
        for mode, (text, key) in modes.items():
            add(
                text,
                partial(window.show_mode, mode),
                key,
                when=self._open,
                ticked=partial(window.is_in, mode),
            )
        add(
            "P&layers’ map",
            lambda: window.show_players(not window.for_players),
            "Ctrl+E",
            when=lambda: window.mode in ("design", "play"),
            ticked=lambda: window.for_players,
        )
        menu.addSeparator()
        add(
            "Zoom &in",
            lambda: window.canvas.zoom_by(ZOOM_STEP),
            "Ctrl+=",
            "Ctrl++",
            when=self._open,
        )
        add("Zoom &out", lambda: window.canvas.zoom_by(1 / ZOOM_STEP), "Ctrl+-", when=self._open)
        add("&Fit the level", lambda: window.canvas.fit(), "Ctrl+0", when=self._open)
        menu.addSeparator()
        styles = self._submenu(menu, "Map &style", self._designing)
        ghosts = self._submenu(menu, "Show &another level faintly", self._designing)

        def restyle(theme_id: str) -> None:
            desk.edit("Change map style", lambda dungeon: dungeon.but(theme=theme_id))

        for theme_id, theme in themes().items():
            self._add(
                styles,
                theme.name,
                partial(restyle, theme_id),
                when=self._designing,
                ticked=partial(lambda t: desk.dungeon.theme == t, theme_id),
            )

        def switch_grid() -> None:
            name = "Hide the grid" if desk.dungeon.grid else "Show the grid"
            desk.edit(name, lambda dungeon: dungeon.but(grid=not dungeon.grid))

        add("G&rid", switch_grid, "Ctrl+'", when=self._designing, ticked=lambda: desk.dungeon.grid)
        for text, step in (("The level &above", -1), ("The level &below", 1), ("&None", 0)):
            self._add(
                ghosts,
                text,
                partial(design.show_ghost, step),
                ticked=partial(lambda s: design.ghost_step == s, step),
            )
        menu.addSeparator()

        def switch_scheme() -> None:
            settings.LIGHT.set(scheme() == "dark")
            apply_style("light" if scheme() == "dark" else "dark")

        add("Light &colours", switch_scheme, ticked=lambda: scheme() == "light")
        wheel = menu.addAction("&Mouse wheel zooms")
        wheel.setCheckable(True)
        wheel.setChecked(settings.WHEEL_ZOOMS.get())
        wheel.toggled.connect(settings.WHEEL_ZOOMS.set)

    def _level(self, menu: QMenu) -> None:
        desk, arranger, add = self._desk, self._design.arranger, partial(self._add, menu)

        def has_backdrop() -> bool:
            return self._drawing() and desk.level.backdrop is not None

        def has_neighbour(index: int) -> bool:
            return self._drawing() and desk.level is not desk.dungeon.levels[index]

        add(
            "Add a level &below",
            partial(arranger.add_level, below=True),
            "Ctrl+L",
            when=self._drawing,
        )
        add("Add a level &above", partial(arranger.add_level, below=False), when=self._drawing)
        add(
            "&Rename this level…",
            partial(self._design.describe, "level.name"),
            "F2",
            when=self._designing,
        )
        add("Move this level &up", partial(arranger.move_level, -1), when=partial(has_neighbour, 0))
        add(
            "Move this level &down",
            partial(arranger.move_level, 1),
            when=partial(has_neighbour, -1),
        )
        add(
            "De&lete this level",
            arranger.delete_level,
            when=lambda: self._drawing() and len(desk.dungeon.levels) > 1,
        )
        menu.addSeparator()
        add("&Trace a picture…", partial(choose_picture, self._window, desk), when=self._drawing)
        add("L&ine up the backdrop", desk.lining_up_wanted.emit, when=has_backdrop)
        add("Re&move the backdrop", partial(remove_backdrop, desk), when=has_backdrop)
        menu.addSeparator()
        add("Go u&p a level", partial(self._window.step_level, -1), "PgUp", when=self._open)
        add("Go dow&n a level", partial(self._window.step_level, 1), "PgDown", when=self._open)

    def _tools(self, menu: QMenu) -> None:
        design, add = self._design, partial(self._add, menu, when=self._designing)
        add("&Stock the dungeon…", partial(stock_dungeon, self._window), when=self._drawing)
        add("My &library…", self._window.edit_library, "Ctrl+B")
        describe = partial(describe_with_grammar, self._window, self._desk)
        add("Describe rooms with a &grammar…", describe, when=self._drawing)
        menu.addSeparator()
        tools = self._submenu(menu, "&Drawing tools", self._designing)
        options = self._submenu(menu, "Tool &options", self._designing)
        for name, tool in design.tools.items():
            take_up = partial(design.take_up, name)
            self._add(tools, name, take_up, tool.shortcut, when=self._designing)
        option = partial(self._add, options, when=self._designing)
        option("Previous kind", partial(design.cycle, -1), "[", ",")
        option("Next kind", partial(design.cycle, 1), "]", ".")
        option("Smaller brush", partial(design.resize_brush, -1), "-")
        option("Larger brush", partial(design.resize_brush, 1), "=", "+")
        option("Mirror drawing", design.mirroring.cycle, "Y", ticked=design.mirroring.is_on)

    def _pop_up(self, point: QPoint) -> None:
        canvas = self._design.canvas
        room = room_at(canvas.level, Pointer(*canvas.camera.to_map(point.x(), point.y())).square)
        self._room = room.id if room else 0
        self._test.setVisible(bool(room))
        for action in (self.roll_text, self.roll_contents):
            action.setVisible(bool(room) and self._drawing())
        self._context.popup(canvas.mapToGlobal(point))
