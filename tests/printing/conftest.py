from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pypdfium2
import pytest

from designer.content import font_fallback
from designer.drawing import pdf_text, qt_painter, shaping
from designer.printing import DEFAULT_PARTS, Printed, Settings, print_dungeon


@dataclass
class Printout:
    """A PDF as a reader finds it."""

    path: Path
    result: Printed
    document: pypdfium2.PdfDocument

    @cached_property
    def pages(self):
        return [" ".join(page.get_textpage().get_text_range().split()) for page in self.document]

    @cached_property
    def text(self):
        return " ".join(self.pages)

    @property
    def bookmarks(self):
        return [(m.get_title(), m.get_dest().get_index()) for m in self.document.get_toc()]

    def picture(self, page=0, scale=1):
        return self.document[page].render(scale=scale).to_pil().convert("RGB")

    def strays_into_margins(self):
        for index in range(len(self.document)):
            grey = self.picture(index).convert("L")
            left, top, right, bottom = grey.point(lambda shade: shade < 250).getbbox()
            if min(left, grey.width - right) < 34 or min(top, grey.height - bottom) < 24:
                return True
        return False


@pytest.fixture
def printed(tmp_path):
    opened = []

    def print_and_open(dungeon, parts=DEFAULT_PARTS, paper="a4", **more):
        path = tmp_path / f"{len(opened)}.pdf"
        result = print_dungeon(dungeon, path, Settings(tuple(parts), paper, **more))
        opened.append(pypdfium2.PdfDocument(path))
        return Printout(path, result, opened[-1])

    yield print_and_open
    for document in opened:
        document.close()


@pytest.fixture
def installed(monkeypatch):
    """Makes these the machine's only fonts."""

    def install(*files):
        monkeypatch.setattr(font_fallback, "system_fonts", lambda: list(files))
        forget()

    def forget():
        for cached in (shaping.shaped, pdf_text.text_width, qt_painter._lettering):
            cached.cache_clear()

    yield install
    forget()
