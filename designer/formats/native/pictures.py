"""Pictures in the app's own files: PNG, in base64, under the SHA-256 of their bytes."""

import base64
import hashlib
from collections.abc import Mapping

from designer.formats.native.envelope import Section
from designer.model.errors import BadFile

MAX_PIXELS = 2**26
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def pictures_as_text(pictures: Mapping[str, bytes]) -> Section:
    return Section({key: base64.b64encode(pictures[key]).decode() for key in sorted(pictures)})


def pictures_from_text(raw: object, file: object) -> dict[str, bytes]:
    if not isinstance(raw, dict):
        raise BadFile(file, "must be an object", "pictures")
    pictures = {}
    for key, text in raw.items():
        try:
            pictures[key] = base64.b64decode(text, validate=True)
        except (TypeError, ValueError):
            raise BadFile(file, "must be base64 text", _place(key)) from None
    return pictures


def check_pictures(pictures: Mapping[str, bytes], file: object) -> None:
    """A small PNG can unpack to gigabytes, so its stated size is looked at here."""
    for key, data in pictures.items():
        if hashlib.sha256(data).hexdigest() != key:
            raise BadFile(file, "the picture is damaged: it does not match its hash", _place(key))
        if not data.startswith(_PNG):
            raise BadFile(file, "must be a PNG picture", _place(key))
        if int.from_bytes(data[16:20]) * int.from_bytes(data[20:24]) > MAX_PIXELS:
            raise BadFile(file, f"a picture has at most {MAX_PIXELS:,} pixels", _place(key))


def _place(key: str) -> str:
    return f"pictures.{key[:12]}"
