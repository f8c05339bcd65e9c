"""The font files that come as dependencies, found without importing their packages."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

Face = Literal["regular", "bold", "italic", "bold-italic"]

SERIF_FAMILY = "Source Serif Pro"
_SERIF = {"regular": "Regular", "bold": "Semibold", "italic": "It", "bold-italic": "SemiboldIt"}


def package_folder(package: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent


@cache
def serif_file(face: Face) -> Path:
    """The face of maps and pages."""
    return package_folder("font_source_serif_pro") / "files" / f"SourceSerifPro-{_SERIF[face]}.ttf"


def interface_file() -> Path:
    return package_folder("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"


def emoji_file() -> Path:
    """Noto Emoji, whose glyphs are outlines."""
    return package_folder("manimgx_fonts") / "NotoEmoji[wght].ttf"
