"""Dungeon Scrawl's pictures as props, chests and traps, going by their names."""

import base64
import math
import re

from designer.content.props import prop_kind, prop_kinds
from designer.formats.importers.free_lines import middle_of
from designer.formats.importers.picture import Scan, read_scan
from designer.formats.importers.scrawl.fittings import squares_of
from designer.formats.importers.scrawl.pages import Picture
from designer.model.errors import BadFile
from designer.model.grid import Compass
from designer.model.limits import MAX_NAME
from designer.model.things import Chest, Prop, Trap

_LARGEST = 4.5
"""In squares. A larger picture that is not known by name is more likely ground than furniture."""
_MOST_OWN = 100
_OWN_PIXELS = 256 * 256
_OWN_BYTES = 2 * 2**20
_TURNS: tuple[Compass, ...] = ("south", "west", "north", "east")
_OTHER_NAMES = {"column": "pillar", "bookshelf": "bookcase", "sarcophagus": "coffin"}


def number_of(picture: Picture) -> str:
    """The digits of one that only shows a number."""
    match = re.fullmatch(r"(?i)(?:numbers?)[ _-]*([0-9]{1,3})", picture.name.strip())
    return match[1] if match else ""


class Furniture:
    def __init__(self) -> None:
        self._scans: dict[str, Scan | None] = {}

    def thing(self, picture: Picture, thing_id: int) -> Prop | Chest | Trap | None:
        words = re.findall(r"[a-z]+", picture.name.lower())
        x, y = middle_of(picture.corners)
        square = math.floor(x - 0.001), math.floor(y - 0.001)
        if "chest" in words and "drawers" not in words:
            return Chest(id=thing_id, at=square)
        if {"trap", "pit"}.intersection(words) and not {"door", "fire"}.intersection(words):
            return Trap(id=thing_id, at=square, pit="pit" in words)
        kind = _kind_named(words)
        if not (scan := None if kind else self._scan(picture)) and not kind:
            return None
        box, like = squares_of(picture.corners), prop_kind(kind)
        nudge = [
            max(-0.5, min(0.5, round(a - b, 2))) for a, b in zip((x, y), box.centre, strict=True)
        ]
        (x0, y0), (x1, y1) = picture.corners[1:3]
        return Prop(
            id=thing_id,
            at=box[:2],
            size=(box.width, box.height),
            kind=kind or "crate",
            name=picture.name.replace("_", " ")[:MAX_NAME] if scan else "",
            picture=scan.name if scan else "",
            facing=_TURNS[round(math.atan2(x0 - x1, y1 - y0) / (math.pi / 2)) % 4],
            nudge=(nudge[0], nudge[1]),
            # One that stands between squares leaves room in each.
            tall=like.tall and max(map(abs, nudge)) < 0.3,
            flammable=like.flammable,
        )

    def pngs(self) -> dict[str, bytes]:
        return {scan.name: scan.png for scan in self._scans.values() if scan}

    def _scan(self, picture: Picture) -> Scan | None:
        a, b, c, _ = picture.corners
        if max(math.dist(a, b), math.dist(b, c)) > _LARGEST or len(picture.data) > _OWN_BYTES:
            return None
        if picture.data not in self._scans and len(self._scans) < _MOST_OWN:
            try:
                data = base64.b64decode(picture.data.rpartition(",")[2] + "==")
                self._scans[picture.data] = read_scan(data, "", _OWN_PIXELS)
            except (ValueError, BadFile):
                self._scans[picture.data] = None
        return self._scans.get(picture.data)


def _kind_named(words: list[str]) -> str:
    """The last word that names one, as in “Small Pillar” or “Barrels 2”."""
    whole = "-".join(words)
    names = (name for word in reversed(words) for name in (word, word[:-1] * word.endswith("s")))
    known = (_OTHER_NAMES.get(name, name) for name in (whole, *names))
    return next((name for name in known if name in prop_kinds()), "")
