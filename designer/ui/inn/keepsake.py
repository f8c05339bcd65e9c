"""An adventure's keepsake page, to look at, save and print."""

from pathlib import Path

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from designer.content.saving import write_atomically
from designer.engine.core.state import Setup
from designer.model.errors import Refusal
from designer.model.party import Adventure, Party
from designer.printing import Paper, default_paper
from designer.printing.keepsake import lay_out_keepsake
from designer.printing.pdf import as_pdf
from designer.text import day_in_words
from designer.ui import settings
from designer.ui.dialogs import messages
from designer.ui.inn.visit import with_own_entries
from designer.ui.printing import printer
from designer.ui.widgets import button, column, label, row

_PAPERS: dict[str, Paper] = {"a4": "a4", "letter": "letter"}


class KeepsakeDialog(QDialog):
    def __init__(self, parent: QWidget, party: Party, adventure: Adventure) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keepsake page")
        self._paper = _PAPERS.get(settings.PAPER.get()) or default_paper()
        self._name = f"Keepsake {day_in_words(adventure.day)}".strip()
        booklet = lay_out_keepsake(party, adventure, self._paper)
        self.pdf, printed = as_pdf(booklet)
        tall, ratio = min(760, self.screen().availableGeometry().height() - 80), 2
        picture = printer.page_picture(self.pdf, ratio * tall / booklet.size[1])
        picture.setDevicePixelRatio(ratio)
        page = QLabel()
        page.setPixmap(QPixmap.fromImage(picture))
        self.news = label(" ".join(printed.warnings), "accent", wrap=True)
        about = label(
            "A page for the players to keep. It gives away no secrets.", "muted", wrap=True
        )
        about.setFixedWidth(180)
        printing = button("Print…", self._print, "mdi6.printer-outline", "primary")
        saving = button("Save as PDF…", self._save, "mdi6.file-pdf-box")
        side = column(label("Keepsake page", "title"), about, 8, printing, saving, self.news, None)
        side.addWidget(button("Close", self.reject))
        self.setLayout(row(page, side, gap=16, margins=(12, 12, 16, 12)))
        printing.setVisible(printer.any_installed())

    def _save(self) -> None:
        suggested = Path.home() / f"{self._name}.pdf"
        if path := messages.ask_where(self, "Save the keepsake", suggested, "PDF (*.pdf)"):
            try:
                write_atomically(path, self.pdf)
            except Refusal as refusal:
                messages.tell(self, "The page was not saved", str(refusal))
            else:
                self.news.setText(f"Saved as {path.name}.")

    def _print(self) -> None:
        device = printer.new_printer(self._paper, self._name)
        if printer.ask_which(self, device):
            try:
                with printer.finished_sheets(self.pdf, lambda *_: None) as sheets:
                    printer.send(sheets, device, lambda *_: None)
            except Refusal as refusal:
                messages.tell(self, "The page was not printed", str(refusal))
            else:
                self.news.setText("Sent to the printer.")


def show_keepsake(parent: QWidget, party: Party, adventure: Adventure) -> None:
    dialog = KeepsakeDialog(parent.window(), party, adventure)
    dialog.exec()
    dialog.deleteLater()


def show_keepsake_of(parent: QWidget, delve: Setup, adventure: Adventure) -> None:
    """Before it is kept. The party may have borrowed kinds of hero from the dungeon."""
    party = with_own_entries(delve.roster.but(chronicle=[adventure]), delve.catalogue, ())
    show_keepsake(parent, party.with_pictures(delve.dungeon.pictures), adventure)
