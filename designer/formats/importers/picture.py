"""Importing a picture as a backdrop. Its size is checked first, and it is kept as a PNG."""

import hashlib
import math
import warnings
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

from designer.formats.reading import Opened
from designer.model.backdrop import Backdrop
from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile
from designer.model.level import Level

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

_MOST_PIXELS_READ = 2**30
_LONGEST_SIDE_READ = 200_000
_MOST_BYTES_UNPACKED = 2**31
_STRIP_PIXELS = 4_000_000
_MOST_PIXELS_KEPT = 12_000_000
_LONGEST_SIDE_KEPT = 16_000
_MOST_BYTES_KEPT = 25 * 2**20
_TRACING_SQUARES = 40
_TRACING_STRENGTH = 60
_SIGNATURES = {
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
}
# These share a container, whose first box lists brands. An AVIF also claims the last of them.
_BRANDS = {b"avif": "AVIF", b"avis": "AVIF", b"hei": "HEIC", b"hev": "HEIC", b"mif1": "HEIC"}


@dataclass(frozen=True)
class Scan:
    png: bytes
    size: tuple[int, int]
    remarks: tuple[str, ...] = ()
    first_size: tuple[int, int] | None = None
    """Before it was reduced, if it was."""

    @property
    def name(self) -> str:
        return hashlib.sha256(self.png).hexdigest()

    def to_trace(self) -> Backdrop:
        """At a guessed scale. A scan shows its secrets, so it stays off the players' map."""
        width, height = (side * _TRACING_SQUARES / max(self.size) for side in self.size)
        return Backdrop(
            picture=self.name,
            centre=(width / 2, height / 2),
            size=(width, height),
            strength=_TRACING_STRENGTH,
            for_players=False,
        )


class TooLarge(BadFile):
    """A picture that could not be unpacked in a safe amount of memory."""

    def __init__(self, file: object) -> None:
        super().__init__(
            file, "the picture is too large even to reduce. Save it at a smaller size."
        )


def picture_kind(data: bytes) -> str:
    """Empty for anything but a picture."""
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return "WEBP"
    if data[:2] == b"BM" and data[6:10] == bytes(4):
        return "BMP"
    if data[4:8] == b"ftyp":
        brands = data[8 : min(int.from_bytes(data[:4]), 256)]
        return next((kind for brand, kind in _BRANDS.items() if brand in brands), "")
    return next((kind for mark, kind in _SIGNATURES.items() if data.startswith(mark)), "")


def read_picture(data: bytes, file: object, title: str) -> Opened:
    """As a dungeon with no floor yet."""
    scan = read_scan(data, file)
    level = Level(id=1, backdrop=scan.to_trace())
    dungeon = Dungeon(title=title, levels=(level,), pictures={scan.name: scan.png})
    guess = "Its scale is a guess until it is lined up with the grid. Then draw the rooms over it."
    return Opened(dungeon, report=(guess, *scan.remarks), is_picture=True)


def read_scan(data: bytes, file: object, most_pixels: int = _MOST_PIXELS_KEPT) -> Scan:
    kind = picture_kind(data)
    if not kind:
        cause = (
            "it is not a picture that can be read. Use a PNG, JPEG, WebP, AVIF, GIF, BMP or TIFF."
        )
        raise BadFile(file, cause)
    if kind == "HEIC":
        cause = "it is a HEIC photo, which Overfiend cannot read. Save a copy as a JPEG or a PNG."
        raise BadFile(file, cause)
    # Pillow is slow to load, and most files have no picture.
    from PIL import Image

    # Pillow warns at this many pixels, and refuses twice as many.
    usual, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, _MOST_PIXELS_READ // 2
    try:
        with warnings.catch_warnings(action="ignore"):
            return _unpacked(data, kind, most_pixels)
    except (Image.DecompressionBombError, MemoryError):
        raise TooLarge(file) from None
    except Exception:  # Pillow has a different error for each way of being damaged.
        article = "an" if kind == "AVIF" else "a"
        raise BadFile(file, f"it is {article} {kind} picture, but damaged or cut short") from None
    finally:
        Image.MAX_IMAGE_PIXELS = usual


def _unpacked(data: bytes, kind: str, most_pixels: int) -> Scan:
    from PIL import ExifTags, Image, ImageOps

    image: Pixels = Image.open(BytesIO(data), formats=[kind])
    if max(image.size) > _LONGEST_SIDE_READ or _bytes_unpacked(image) > _MOST_BYTES_UNPACKED:
        raise MemoryError
    remarks = []
    if kind != "JPEG" and getattr(image, "is_animated", False):
        remarks.append("Only the picture’s first page came in.")
    image.load()
    pixels = image.width * image.height
    scale = min((most_pixels / pixels) ** 0.5, _LONGEST_SIDE_KEPT / max(image.size))
    plain = image.mode in ("RGB", "RGBA", "L", "P") and not image.getexif()
    if kind == "PNG" and plain and scale >= 1 and len(data) <= _MOST_BYTES_KEPT:
        return Scan(data, image.size, tuple(remarks))
    first_size, orientation = image.size, image.getexif().get(ExifTags.Base.Orientation, 1)
    image = _reduced(image, scale) if scale < 1 else _in_plain_mode(image)
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    if scale < 1:
        remarks.append(f"The picture was reduced to {image.width:,} × {image.height:,} pixels.")
    png = BytesIO()
    image.save(png, "PNG", compress_level=3, icc_profile=None)
    return Scan(png.getvalue(), image.size, tuple(remarks), first_size if scale < 1 else None)


def _bytes_unpacked(image: "Pixels") -> int:
    """From the header alone. The decoders of WebP and AVIF keep copies of their own."""
    each = 1 if image.mode in ("1", "L", "P") else 4
    copies = 4 if image.format in ("WEBP", "AVIF") else 1
    return image.width * image.height * each * copies


def _in_plain_mode(image: "Pixels") -> "Pixels":
    if image.mode.startswith("I;16"):  # Converting would clip its greys to white.
        return image.convert("I").point(lambda grey: grey / 256).convert("L")
    if image.mode in ("RGB", "RGBA", "L"):
        return image
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image.convert("L" if image.mode == "1" else "RGB")


def _reduced(image: "Pixels", scale: float) -> "Pixels":
    """First by a whole factor, a strip at a time, so that no second copy is made at full size."""
    from PIL import Image

    factor, (width, height) = int(1 / scale), image.size
    rows = factor * max(1, _STRIP_PIXELS // (width * factor))
    mode = _in_plain_mode(image.crop((0, 0, 1, 1))).mode
    smaller = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, rows):
        strip = _in_plain_mode(image.crop((0, top, width, min(top + rows, height))))
        smaller.paste(strip.reduce(factor), (0, top // factor))
    size = max(1, int(width * scale)), max(1, int(height * scale))
    return smaller.resize(size, Image.Resampling.LANCZOS, (0, 0, width / factor, height / factor))
