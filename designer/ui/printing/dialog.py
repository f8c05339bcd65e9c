"""Print for game night: choose the parts, see the pages, then save them or print them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from designer.content.saving import write_atomically
from designer.editing.rolling import pending, settle_pending
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.printing.key.odds import KeyOdds, key_odds
from designer.printing.layout.booklet import Booklet
from designer.printing.parts import PARTS
from designer.printing.pdf import MANY_SHEETS, as_pdf, chosen_pages, lay_out
from designer.printing.settings import Stopped
from designer.text import capitalised, counted
from designer.ui.desk import Desk
from designer.ui.dialogs import messages
from designer.ui.printing import printer
from designer.ui.printing.choices import Choices
from designer.ui.printing.press import Press
from designer.ui.printing.preview import Preview
from designer.ui.settings import PACE
from designer.ui.widgets import (
    ElidedLabel,
    as_tooltip,
    button,
    column,
    label,
    row,
    rule,
    scrolling,
    surface,
)

_PAUSE = 120
"""Milliseconds after a change before the pages are laid out again, so that typing is smooth."""
_NAMES_TREASURE = {"key", "roster", "cards", "one-page"}
_ACTUAL_SIZE = " So that figures fit the squares, print it at “Actual size”, not “Fit to page”."


class PrintDialog(QDialog):
    noted = Signal(str)

    def __init__(self, parent: QWidget, desk: Desk, suggested: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print")
        self._desk, self._suggested = desk, suggested
        self._booklet: Booklet | None = None
        self._odds: tuple[Dungeon, Party | None, KeyOdds] | None = None
        self._pace, self._issuing = PACE.get(), False
        self.choices, self.preview, self.press = Choices(self, desk.dungeon), Preview(), Press(self)
        self.count, self.remarks = label(tone="strong"), ElidedLabel(tone="accent")
        self.bar = QProgressBar(textVisible=False)
        self.stop = button("Cancel", self._cancel)
        self.roll = button("Roll and keep", self._roll, "mdi6.dice-multiple-outline")
        self._unrolled = label(tone="small", wrap=True)
        self.offer = surface("wash", column(self._unrolled, self.roll, margins=(12, 10, 12, 12)))
        self.print = button("Print…", partial(self._issue, self._print), "mdi6.printer-outline")
        save = partial(self._issue, self._save)
        self.save = button("Save as PDF…", save, "mdi6.file-pdf-box", "primary")
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE)
        self._soon.timeout.connect(lambda: self.press.run(self._refresh))
        self.choices.changed.connect(self._outdated)
        self.press.progressed.connect(self._show_progress)
        self.press.rested.connect(self._rest)
        self._lay_out()
        self._rest()
        self._outdated()

    def done(self, result: int) -> None:
        self._soon.stop()
        self.press.stop()
        self.choices.remember()
        super().done(result)

    def _lay_out(self) -> None:
        choices = self.choices
        title = label("Print for game night", "title")
        presets = surface("well", row(*choices.presets.values(), gap=2, margins=(2, 2, 2, 2)))
        top = row(title, 16, presets, None, margins=(16, 12, 16, 12))
        options = column(choices.options_panel, 6, self.offer, None)
        options.setContentsMargins(16, 14, 16, 12)
        left, right = scrolling(choices.parts_panel), scrolling(surface("clear", options))
        left.setFixedWidth(360)
        right.setFixedWidth(270)
        desk = surface("window", column(self.preview))
        middle = row(left, rule(upright=True), desk, rule(upright=True), right, gap=0)
        self.bar.setFixedSize(160, 6)
        buttons = button("Close", self.reject), self.print, self.save
        foot = row(self.count, self.bar, self.stop, 12, margins=(16, 10, 16, 10))
        foot.addWidget(self.remarks, 1)
        foot.addLayout(row(*buttons))
        self.setLayout(column(surface("panel", column(top, rule(), middle, rule(), foot, gap=0))))
        room = self.screen().availableGeometry()
        self.resize(min(1240, room.width() - 40), min(860, room.height() - 60))

    def _outdated(self) -> None:
        self.press.stop()
        count = pending(self._desk.dungeon)
        self.offer.setVisible(count > 0 and bool(_NAMES_TREASURE & {*self.choices.settings.parts}))
        self._unrolled.setText(
            f"Treasure or spell cards are still left to the dice in {counted(count, 'place')}. "
            "Roll them now, and the paper will match your play-test."
        )
        self._soon.start()

    def _roll(self) -> None:
        if self._desk.edit("Roll treasure and spell cards", lambda d: settle_pending(d, Random())):
            self.noted.emit(
                "The treasure and spell cards were rolled and kept. Undo takes that back."
            )
        self._outdated()

    def _pages(self) -> Booklet:
        """Laid out afresh only if more than the page range has changed."""
        dungeon, settings = self._desk.dungeon, self.choices.settings
        if not settings.parts:
            raise Refusal("Tick a part to print, or choose one of the sets above.")
        if self.choices.wants_odds:
            if not self._odds or self._odds[:2] != (dungeon, settings.party):
                progress = self.press.doing("Playing delve")
                found = key_odds(dungeon, settings.party, progress, self._pace)
                self._odds = dungeon, settings.party, found
            settings = replace(settings, odds=self._odds[2].rooms, answers=self._odds[2].answers)
        old = self._booklet
        if (
            old
            and old.dungeon is dungeon
            and replace(old.settings, pages=settings.pages) == settings
        ):
            old.settings = settings
            return old
        self._booklet = lay_out(dungeon, settings, self.press.doing("Laying out page"))
        return self._booklet

    def _refresh(self) -> None:
        try:
            booklet = self._pages()
            numbers = chosen_pages(booklet)
        except Refusal as refusal:
            self._show_none(capitalised(str(refusal)))
            return
        self.preview.show_pages(booklet, numbers)
        of_all = f" of {len(booklet.pages):,}" * (len(numbers) < len(booklet.pages))
        self.count.setText(counted(len(numbers), "sheet") + of_all)
        self.remarks.setText(" ".join(booklet.warnings))
        self.remarks.setToolTip(as_tooltip(self.remarks.text()[:1500]))
        self.print.setEnabled(True)
        self.save.setEnabled(True)

    def _show_none(self, why: str) -> None:
        self.preview.show_message(why)
        self.count.setText("Nothing to print")
        self.remarks.clear()
        self.print.setEnabled(False)
        self.save.setEnabled(False)

    def _show_progress(self, what: str, done: int, total: int) -> None:
        self.count.setText(f"{what} {done + 1:,}" + (f" of {total:,}" if total else ""))
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self.bar.show()
        self.stop.setVisible(self.press.stoppable)

    def _rest(self) -> None:
        self.bar.hide()
        self.stop.hide()

    def _cancel(self) -> None:
        if self._issuing:
            self.press.stop()
        elif self.choices.wants_odds and self.bar.maximum():
            self.choices.odds.click()
        else:
            self.press.stop()
            self._show_none("Cancelled. Change any choice to lay the pages out again.")

    def _issue(self, send: Callable[[Booklet, int], None]) -> None:
        """While the pages go out, nothing about them can be changed."""
        choices = self.choices
        held = (choices.parts_panel, choices.options_panel, *choices.presets.values())
        held += (self.offer, self.print, self.save)

        def job() -> None:
            self._issuing = True
            for each in held:
                each.setEnabled(False)
            try:
                booklet = self._pages()
                if self._agreed(count := len(chosen_pages(booklet))):
                    send(booklet, count)
            except Refusal as refusal:
                title = "Nothing was printed" if self.press.stoppable else "Printing failed"
                messages.tell(self, title, str(refusal))
            except Stopped:
                self.noted.emit("Cancelled. Nothing was printed.")
            finally:
                self._issuing = False
                for each in held:
                    each.setEnabled(True)
            if self.isVisible():
                self._soon.start()

        self._soon.stop()
        self.press.run(job)

    def _agreed(self, count: int) -> bool:
        if count <= MANY_SHEETS:
            return True
        text = "You could choose fewer parts, or only some of the pages."
        go = "Make them all"
        return messages.ask(self, f"That is {count:,} sheets", text, go, "Go back") == go

    def _save(self, booklet: Booklet, count: int) -> None:
        if not (path := messages.ask_where(self, "Save the PDF", self._suggested, "PDF (*.pdf)")):
            return
        data, printed = as_pdf(booklet, progress=self.press.doing("Drawing page"))
        write_atomically(path, data)
        self._rest()
        self.count.setText(counted(count, "sheet"))
        advice = _ACTUAL_SIZE * any(PARTS[part].true_scale for part in booklet.settings.parts)
        news = f"{path.name} has {counted(count, 'page')}.{advice}"
        text = "\n\n".join((news, *printed.warnings))
        if messages.ask(self, "Ready for game night", text, "Close", "Open it") == "Open it":
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))

    def _print(self, booklet: Booklet, count: int) -> None:
        if not printer.any_installed():
            text = "Save the pages as a PDF, and you can print them from another computer."
            save = "Save as PDF…"
            if messages.ask(self, "No printer is installed", text, "Cancel", save) == save:
                self._save(booklet, count)
            return
        chosen, title = booklet.settings, booklet.dungeon.shown_title
        device = printer.new_printer(chosen.paper, title, two_sided=chosen.two_sided)
        if not printer.ask_which(self, device):
            return
        data, printed = as_pdf(booklet, progress=self.press.doing("Drawing page"))
        with printer.finished_sheets(data, self.press.doing("Preparing sheet")) as sheets:
            self.press.commit()
            self.stop.hide()
            printer.send(sheets, device, self.press.doing("Sending sheet"))
        self._rest()
        self.count.setText(counted(count, "sheet"))
        text = "\n\n".join((f"{counted(count, 'sheet')}, at true scale.", *printed.warnings))
        messages.tell(self, "Sent to the printer", text)
