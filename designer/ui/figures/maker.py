"""The figure maker: one dialog for a hero, a kind in the library, or a monster on the map."""

from dataclasses import replace
from functools import partial
from random import Random

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLabel, QSizePolicy, QToolButton, QWidget

from designer.content.figures.variety import surprise
from designer.drawing.figures.render import dyes_of
from designer.model.errors import Refusal
from designer.model.recipe import DYES, Dye, Recipe, Slot
from designer.ui.figures.choices import PAGES, choices, has_page, shows_dye, sign_of, whole_figures
from designer.ui.figures.gallery import Gallery, tile
from designer.ui.figures.outfit import Outfit, Sitter
from designer.ui.figures.paints import Paints
from designer.ui.figures.preview import on_the_map, standing
from designer.ui.inspector.pictures import ask_for_picture, read_illustration
from designer.ui.style import chrome, restyle
from designer.ui.widgets import ElidedLabel, button, column, label, row, rule, search_box, surface

_PREVIEW = 280
_TOKENS = (96, 48, 24)
_TAB = 48


class FigureMaker(QDialog):
    """Nothing is changed until it is accepted. Then `sitter.outfit` is what was chosen."""

    def __init__(self, parent: QWidget, sitter: Sitter) -> None:
        super().__init__(parent)
        self.setWindowTitle("Figure maker")
        self.sitter, self._past = sitter, list[Outfit]()
        self._page: Slot | None = None
        self._dice = Random()
        self.tabs = {page: self._tab(page) for page in PAGES}
        self.search = search_box("Find a figure, such as goblin or witch")
        self.search.textChanged.connect(self._show_page)
        self.gallery = Gallery()
        self.gallery.itemSelectionChanged.connect(self._take)
        self.paints = {dye: Paints(dye) for dye in DYES}
        for dye, paints in self.paints.items():
            paints.picked.connect(partial(self._paint, dye))
        self.note = label(wrap=True)
        tabs = row(*self.tabs.values(), gap=1)
        colours = column(*self.paints.values(), gap=0)
        right = column(tabs, self.search, self.gallery, colours, margins=(12, 10, 12, 8))
        middle = row(self._stage(), rule(upright=True), right, gap=0)
        self.finish = button("Done", self.accept, tone="primary")
        foot = row(self.note, button("Cancel", self.reject), self.finish, margins=(16, 10, 16, 10))
        foot.setStretchFactor(self.note, 1)
        self.setLayout(column(middle, rule(), foot, gap=0))
        self.resize(1060, min(660, self.screen().availableGeometry().height() - 70))
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        self.finish.setFocus()
        self._show()

    @property
    def recipe(self) -> Recipe:
        return self.sitter.appearance.recipe

    def _stage(self) -> QWidget:
        """The figure as it stands and as a token, over the buttons that change all of it."""
        self._standee, self._tokens = QLabel(), [QLabel() for _ in _TOKENS]
        self._standee.setAccessibleName("The figure")
        self.surprise = button("Surprise me", self._surprise, "mdi6.dice-multiple", "primary")
        self.own = button("My own picture…", self._choose_picture, "mdi6.image-outline")
        self.undo = button("Undo", self._undo, "mdi6.undo")
        self.usual = button("Usual figure", partial(self._wear, Outfit()), "mdi6.restore")
        parts = (
            ElidedLabel(self.sitter.name, "title"),
            self._standee,
            row(None, *self._tokens, None, gap=14),
            None,
            self.surprise,
            self.own,
            row(self.undo, self.usual),
        )
        stage = surface("clear", column(*parts, margins=(16, 12, 16, 12)))
        stage.setFixedWidth(_PREVIEW + 32)
        return stage

    def _tab(self, page: Slot | None) -> QToolButton:
        tab = QToolButton()
        tab.setText(PAGES[page])
        tab.setCheckable(True)
        tab.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        tab.setIconSize(QSize(_TAB, _TAB))
        lit = f"QToolButton:checked {{ border: 2px solid {chrome().accent}; }}"
        tab.setStyleSheet("QToolButton { font-size: 11px; padding: 4px 0; }" + lit)
        tab.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tab.clicked.connect(partial(self._turn_to, page))
        tab.setIcon(QIcon(tile(sign_of(page), page, _TAB)))
        tab.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tab.setMinimumWidth(_TAB + 10)
        return tab

    def _turn_to(self, page: Slot | None) -> None:
        self._page = page
        self._show_page()

    def _show(self) -> None:
        sitter, looks = self.sitter, self.sitter.appearance
        self._standee.setPixmap(standing(looks, _PREVIEW))
        for shown, side in zip(self._tokens, _TOKENS, strict=True):
            shown.setPixmap(on_the_map(sitter.token, looks, side))
        drawn = not (looks.picture or looks.icon)
        for dye, paints in self.paints.items():
            paints.setEnabled(drawn and shows_dye(self.recipe, dye))
            paints.show_colour(dyes_of(self.recipe)[dye] if paints.isEnabled() else "")
        self.undo.setEnabled(bool(self._past))
        self.usual.setEnabled(sitter.outfit != Outfit())
        if not has_page(self.recipe, self._page):
            self._page = "body"
        self._show_page()

    def _show_page(self) -> None:
        page, looks, search = self._page, self.sitter.appearance, self.search.text()
        for each, tab in self.tabs.items():
            tab.setEnabled(has_page(self.recipe, each))
            tab.setChecked(each == page)
        self.search.setVisible(page is None)
        hero = self.sitter.token.rim != "spiked"
        offered = choices(self.recipe, page) if page else whole_figures(search, hero=hero)
        self.gallery.show_choices(
            page, offered, None if looks.picture or looks.icon else self.recipe
        )
        if not offered:
            self._say("No figure has that name. Start from one that is like it.")
        elif looks.picture or looks.icon:
            own = "picture" if looks.picture else "icon"
            self._say(f"Your own {own} is shown. Click any figure or part to use that instead.")
        elif trouble := self.sitter.trouble:
            self._say(trouble, "danger")
        else:
            self._say("Click a picture to try it. The buttons at the top show more parts.")

    def _say(self, words: str, tone: str = "muted") -> None:
        self.note.setText(words)
        restyle(self.note, tone=tone)

    def _wear(self, outfit: Outfit) -> None:
        if outfit != self.sitter.outfit:
            self._past.append(self.sitter.outfit)
            self.sitter = replace(self.sitter, outfit=outfit)
        self._show()

    def _undo(self) -> None:
        if self._past:
            self.sitter = replace(self.sitter, outfit=self._past.pop())
            self._show()

    def _take(self) -> None:
        for index in self.gallery.selectedIndexes():
            self._wear(Outfit(self.gallery.choices[index.row()].recipe))

    def _paint(self, dye: Dye, colour: str) -> None:
        self._wear(Outfit(self.recipe.but(**{dye: colour})))

    def _surprise(self) -> None:
        self._wear(Outfit(surprise(self._dice, hero=self.sitter.token.rim != "spiked")))

    def _choose_picture(self) -> None:
        if path := ask_for_picture(self):
            try:
                self._wear(replace(self.sitter.outfit, png=read_illustration(path)[1]))
            except Refusal as refusal:
                self._say(str(refusal), "danger")
