import threading
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import pypdfium2
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QFileDialog

from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.cli.printing import Figures, Paper, SquareSize, print_pdf
from designer.editing.rolling import pending
from designer.formats import save_dungeon
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.printing.key.odds import key_odds
from designer.printing.settings import Stopped
from designer.ui.desk import Desk
from designer.ui.dialogs.messages import Message
from designer.ui.printing import press, printer
from designer.ui.printing.dialog import PrintDialog
from designer.ui.settings import PACE
from tests.printing.dungeons import cellar, warren
from tests.printing.maps.test_true_scale import hall, line_gaps


@pytest.fixture
def told(monkeypatch):
    """Every message, answered with its first button unless it asks about many sheets."""
    heard = []

    def answer(message):
        heard.append(f"{message.title.text()}: {' '.join(message.text.text().split())}")
        message.answer = "Go back" if "Go back" in message.buttons else next(iter(message.buttons))

    monkeypatch.setattr(Message, "exec", answer)
    return heard


@pytest.fixture
def out(tmp_path, monkeypatch):
    path = tmp_path / "out.pdf"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    return path


@pytest.fixture
def opened(qtbot, told):
    def open_on(dungeon, *parts):
        desk = Desk()
        desk.open(dungeon)
        dialog = PrintDialog(None, desk, Path("dungeon.pdf"))
        qtbot.addWidget(dialog)
        if parts:
            dialog.choices.choose(parts)
        dialog.show()
        return dialog, desk

    return open_on


def pages(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [
            (page.get_textpage().get_text_range(), page.render(0.5).to_pil().tobytes())
            for page in document
        ]


def test_the_command_line_gives_the_same_pages(opened, out, tmp_path):
    dialog, _ = opened(cellar(), "key", "battle-map", "miniatures")
    choices = dialog.choices
    for either in (choices.paper, choices.square, choices.figures):
        either.buttons[1].click()
    choices.ink_saver.click()
    choices.margin.setValue(20)
    choices.pages.setText("1, 3-")
    dialog.save.click()
    file, typed = tmp_path / "cellar.dungeon", tmp_path / "typed.pdf"
    save_dungeon(cellar(), file)
    chosen = Paper.LETTER, SquareSize.METRIC, "1,3-", "20", True, Figures.TOKENS
    print_pdf(file, typed, "key,battle-map,miniatures", *chosen)
    assert pages(out) == pages(typed)
    dialog.reject()
    assert opened(cellar())[0].choices.settings.square == "25mm"


def test_levels_and_rooms_are_ticked_for_the_tabletop_parts(opened, out, tmp_path):
    dialog, _ = opened(warren(3, 1), "miniatures")
    picker = dialog.choices.rooms
    for index in (0, 2):
        picker.rows[0].child(index).setCheckState(0, Qt.CheckState.Checked)
        assert picker.text().startswith("Rooms 1, 3" if index else "Room 1")
    dialog.save.click()
    file, typed = tmp_path / "warren.dungeon", tmp_path / "typed.pdf"
    save_dungeon(warren(3, 1), file)
    print_pdf(file, typed, "miniatures", Paper(dialog.choices.paper.value), room=["1", "3"])
    assert pages(out) == pages(typed)
    assert "Goblin 2" not in pages(out)[0][0]
    picker.rows[0].setCheckState(0, Qt.CheckState.Checked)
    assert (dialog.choices.settings.levels, dialog.choices.settings.rooms) == ((1,), ())
    picker.everything.click()
    assert picker.text().startswith("All levels")
    dialog.choices.choose(("key",))
    assert not picker.isEnabled()


def test_a_preset_is_counted_and_previewed_with_its_real_pages(opened, out, qtbot):
    dialog, _ = opened(warren(2, 2))
    dialog.choices.presets["Battle map"].click()
    qtbot.waitUntil(lambda: bool(dialog.preview.leaf.pdf))
    dialog.preview.on.click()
    shown, count = pages(dialog.preview.leaf.pdf), dialog.count.text()
    dialog.save.click()
    assert count == f"{len(pages(out))} sheets"
    assert shown == pages(out)[1:2]
    assert "Battle map" in shown[0][0]


@pytest.mark.parametrize(("part", "warned"), [("roster", False), ("miniatures", True)])
def test_only_what_is_at_true_scale_must_be_printed_at_actual_size(opened, out, told, part, warned):
    opened(cellar(), part)[0].save.click()
    assert ("Actual size" in told[-1]) == warned


def test_a_range_lists_the_parts_that_its_pages_belong_to(opened, qtbot):
    dialog, _ = opened(warren(2, 2), "map", "roster", "battle-map", "miniatures")
    dialog.choices.pages.setText("1, 4-5")
    qtbot.waitUntil(lambda: bool(dialog.preview.leaf.pdf))
    sections = dialog.preview.sections
    assert [sections.itemText(n) for n in range(sections.count())] == ["Level 1", "Battle Map"]
    dialog.preview.on.click()
    assert sections.currentText() == "Battle Map"


def test_an_empty_dungeon_or_a_bad_range_says_why_nothing_can_be_printed(opened, qtbot):
    dialog, _ = opened(Dungeon())
    qtbot.waitUntil(lambda: "no floor yet" in dialog.preview.leaf.message)
    assert not dialog.save.isEnabled()
    dialog, _ = opened(cellar())
    dialog.choices.pages.setText("99")
    qtbot.waitUntil(lambda: "no page 99" in dialog.preview.leaf.message)
    dialog.choices.pages.clear()
    qtbot.waitUntil(dialog.save.isEnabled)


def test_pending_treasure_is_rolled_in_one_undo_step(opened):
    dialog, desk = opened(before := cellar())
    assert dialog.offer.isVisible()
    dialog.roll.click()
    assert pending(desk.dungeon) == 0
    assert not dialog.offer.isVisible()
    desk.undo()
    assert desk.dungeon is before


def test_odds_are_simulated_for_the_key_but_not_by_the_window(opened, out, monkeypatch):
    monkeypatch.setattr("designer.analysis.simulate.workers.usual_jobs", lambda: 1)
    monkeypatch.setattr("designer.printing.key.odds.RUNS", 25)
    monkeypatch.delattr(Trial, "delve")
    PACE.set("leisurely")
    dialog, _ = opened(read_sketch("g = Goblin\n@..#...\n...+.g.\n...#..."), "key")
    dialog.choices.odds.click()
    dialog.save.click()
    text = " ".join(pages(out)[0][0].split())
    assert text.count("Reached in 100% of 25") == 2
    assert "How long will it take? About" in text and "at a leisurely pace" in text


def test_cancelled_odds_do_not_wait_for_their_workers_nor_pile_them_up(monkeypatch):
    def cancel(*_):
        if hired:
            raise Stopped

    hired, closers, gone = set(), SimpleQueue(), threading.Event()
    monkeypatch.setattr(Workers, "submit", lambda workers, *_: hired.add(workers) or Future())
    monkeypatch.setattr(
        Workers, "close", lambda _: (closers.put(threading.current_thread()), gone.wait(60))
    )
    for _ in range(3):
        with pytest.raises(Stopped):
            key_odds(cellar(), None, cancel)
    gone.set()
    assert closers.get(timeout=60) is not threading.main_thread()
    assert len(hired) == 1


def test_many_sheets_are_asked_about_first(opened, out, told, tmp_path):
    dialog, _ = opened(vast := hall(120, 130), "battle-map")
    dialog.save.click()
    assert told[0].startswith("That is 2")
    save_dungeon(vast, tmp_path / "vast.dungeon")
    with pytest.raises(Refusal, match="Add --yes"):
        print_pdf(tmp_path / "vast.dungeon", out, "battle-map")
    assert not out.exists()


def test_cancelling_leaves_the_old_file_whole(opened, out, told, monkeypatch):
    monkeypatch.setattr(press, "_BREATH", 0)
    out.write_bytes(b"old")
    dialog, _ = opened(warren(2, 2), "battle-map")

    def cancel_on_the_third(what, done, total):
        if total and done == 2:
            QTimer.singleShot(0, dialog.stop.click)

    dialog.press.progressed.connect(cancel_on_the_third)
    dialog.save.click()
    assert (out.read_bytes(), told) == (b"old", [])
    assert dialog.save.isEnabled()


def test_a_file_that_a_viewer_holds_is_left_whole(opened, out, told, monkeypatch):
    def held(*_):
        raise PermissionError

    out.write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", held)
    opened(cellar())[0].save.click()
    assert "another program has it open" in told[0]
    assert out.read_bytes() == b"old"


@pytest.mark.parametrize("size", [(7, 9), (10, 6)])
def test_a_printer_gets_true_scale_whatever_its_paper(opened, out, monkeypatch, size):
    def to_a_file_on_letter(_parent, device):
        device.setOutputFileName(str(out))
        return device.setPageSize(printer.QPageSize(printer.QPageSize.PageSizeId.Letter))

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Study"])
    monkeypatch.setattr(printer, "ask_which", to_a_file_on_letter)
    dialog, _ = opened(hall(*size), "battle-map")
    dialog.choices.paper.buttons[0].click()
    dialog.choices.pages.setText("2")
    dialog.print.click()
    with closing(pypdfium2.PdfDocument(out)) as document:
        (page,) = document
        gaps = [gap for gap in line_gaps(page.render(3).to_pil(), 3) if gap > 20]
    assert sum(gaps[1:5]) / 4 == pytest.approx(72, abs=0.15)


@pytest.fixture
def job(tmp_path, monkeypatch):
    """Where a printer's job lands. As on Windows and macOS, it cannot be aborted."""
    path = tmp_path / "job.pdf"
    monkeypatch.setattr(press, "_BREATH", 0)
    monkeypatch.setattr(QPrinter, "abort", lambda _: False)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Study"])
    monkeypatch.setattr(
        printer, "ask_which", lambda _, device: device.setOutputFileName(str(path)) or True
    )
    return path


@pytest.mark.parametrize("clicked_at", range(6))
def test_a_job_is_cancelled_whole_or_printed_whole(opened, job, told, clicked_at):
    dialog, _ = opened(cellar())
    offered = []

    def click(_what, _done, total):
        if total:
            offered.append(dialog.stop.isVisible())
            if len(offered) == clicked_at + 1:
                QTimer.singleShot(0, dialog.stop.click)

    dialog.press.progressed.connect(click)
    dialog.print.click()
    # Two pages are drawn, then prepared, then sent.
    assert offered[clicked_at] == (clicked_at < 4)
    if offered[clicked_at]:
        assert not job.exists() and told == []
    else:
        assert len(pages(job)) == 2 and told[0].startswith("Sent to the printer")


def test_a_full_disk_opens_no_job(opened, job, told, monkeypatch):
    def full():
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(printer, "TemporaryFile", full)
    opened(cellar())[0].print.click()
    assert told[0].startswith("Nothing was printed") and "No space left" in told[0]
    assert not job.exists()


@pytest.mark.parametrize("answer", ["Save as PDF…", "Cancel"])
def test_with_no_printer_a_pdf_is_offered(opened, out, monkeypatch, answer):
    def reply(message):
        titles.append(message.title.text())
        message.answer = answer if answer in message.buttons else ""

    titles, (dialog, _) = [], opened(cellar())
    monkeypatch.setattr(Message, "exec", reply)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    monkeypatch.setattr(printer, "ask_which", lambda *_: False)
    dialog.print.click()
    assert titles[0] == "No printer is installed"
    assert out.exists() == (answer != "Cancel")


def test_a_two_sided_printer_is_asked_for_one_side(qapp, monkeypatch):
    class TwoSided(QPrinter):
        sides = QPrinter.DuplexMode.DuplexLongSide

        def setDuplex(self, sides):
            self.sides = sides

    monkeypatch.setattr(printer, "QPrinter", TwoSided)
    assert printer.new_printer("a4", "Cellar").sides == QPrinter.DuplexMode.DuplexNone
    cards = printer.new_printer("a4", "Cellar", two_sided=True)
    assert cards.sides == QPrinter.DuplexMode.DuplexLongSide
