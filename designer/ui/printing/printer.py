"""A PDF's pages as pictures, for the preview and for a printer."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import pypdfium2
from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from designer.model.errors import Refusal
from designer.printing.layout.paper import Paper
from designer.printing.settings import Progress

_DOTS = 300
"""To the inch."""
_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


class Sheet(NamedTuple):
    """A page that is ready for the printer."""

    size: tuple[float, float]
    """In points."""
    picture: Callable[[], QImage]


def page_picture(pdf: bytes, scale: float) -> QImage:
    """Its first page, at so many pixels a point."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return _rendered(document[0], scale)


def any_installed() -> bool:
    """With no printer, the system's dialog closes at once and says nothing."""
    return bool(QPrinterInfo.availablePrinterNames())


def new_printer(paper: Paper, title: str, *, two_sided: bool = False) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(_SIZES[paper]))
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    # Tiles, cards and figures are cut out, and the players' pages must have no secrets behind.
    modes = QPrinter.DuplexMode
    printer.setDuplex(modes.DuplexLongSide if two_sided else modes.DuplexNone)
    # The pages have margins of their own. Any more would shift or shrink them.
    printer.setFullPage(True)
    printer.setPageMargins(QMarginsF())
    return printer


def ask_which(parent: QWidget, printer: QPrinter) -> bool:
    """The system's own dialog. The pages have been chosen already."""
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    chosen = bool(dialog.exec())
    dialog.deleteLater()
    return chosen


@contextmanager
def finished_sheets(pdf: bytes, progress: Progress) -> Iterator[list[Sheet]]:
    """Every page as a picture. Each takes 26 MB of memory, so they wait in a temporary file."""
    with ExitStack() as stack:
        document, sheets = stack.enter_context(closing(pypdfium2.PdfDocument(pdf))), []
        try:
            spool = stack.enter_context(TemporaryFile())
            for index in range(len(document)):
                progress(index, len(document))
                page = document[index]
                sheets.append(Sheet(page.get_size(), _spooled(_rendered(page, _DOTS / 72), spool)))
        except OSError as error:
            cause = error.strerror or error
            raise Refusal(f"The sheets could not be kept in a temporary file: {cause}.") from None
        yield sheets


def _spooled(picture: QImage, spool: IO[bytes]) -> Callable[[], QImage]:
    """Writes the picture, and returns the function that reads it back."""
    layout = picture.width(), picture.height(), picture.bytesPerLine(), picture.format()
    start, length = spool.tell(), spool.write(zlib.compress(picture.constBits(), 1))
    spool.flush()

    def read() -> QImage:
        spool.seek(start)
        pixels = zlib.decompress(spool.read(length))
        return QImage(pixels, *layout).copy()

    return read


def send(sheets: Sequence[Sheet], printer: QPrinter, progress: Progress) -> None:
    """Opens the job, which Windows and macOS cannot take back: `progress` must not stop it."""
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal("The printer would not start. Check that it is on, or save a PDF instead.")
    try:
        sheets = [*sheets] * (1 if printer.supportsMultipleCopies() else printer.copyCount())
        for done, sheet in enumerate(sheets):
            progress(done, len(sheets))
            if done and not printer.newPage():
                raise Refusal(f"The printer stopped after {done:,} of {len(sheets):,} sheets.")
            _paint(painter, printer, sheet)
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()


def _paint(painter: QPainter, printer: QPrinter, sheet: Sheet) -> None:
    """At true scale, whatever paper the printer has: a page is centred on it, and never fitted."""
    paper, (width, height) = printer.paperRect(QPrinter.Unit.Point), sheet.size
    painter.resetTransform()
    painter.scale(printer.logicalDpiX() / 72, printer.logicalDpiY() / 72)
    painter.translate(paper.width() / 2, paper.height() / 2)
    if (width > height) != (paper.width() > paper.height()):
        painter.rotate(-90)
    painter.drawImage(QRectF(-width / 2, -height / 2, width, height), sheet.picture())


def _rendered(page: pypdfium2.PdfPage, scale: float) -> QImage:
    with closing(page), closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
        size = bitmap.width, bitmap.height, bitmap.stride
        return QImage(bytes(bitmap.buffer), *size, QImage.Format.Format_RGB888).copy()
