"""Each hero's best moment, for the card that ends a delve."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from designer.content.themes import Theme
from designer.drawing.tokens import token_symbol
from designer.engine.core.state import Table
from designer.model.party import Adventure
from designer.ui.play.map.pieces import token_of
from designer.ui.widgets import ElidedLabel, column, label, row, symbol_pixmap


class BestMoments(QWidget):
    def __init__(self, table: Table, adventure: Adventure, theme: Theme) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 6, 0, 2)
        grid.setSpacing(8)
        for index, (hero, tribute) in enumerate(zip(table.party, adventure.heroes, strict=True)):
            face = QLabel()
            token = token_of(table, hero, portrait=True)
            face.setPixmap(symbol_pixmap(token_symbol(token, theme), 40))
            name = ElidedLabel(tribute.hero.billing, "strong")
            line = row(face, column(name, label(tribute.words, "muted", wrap=True), None, gap=0))
            line.setStretch(1, 1)
            line.setAlignment(face, Qt.AlignmentFlag.AlignTop)
            grid.addLayout(line, *divmod(index, 2))
            grid.setColumnStretch(index % 2, 1)
