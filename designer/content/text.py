"""Reading a user's file, and its text however it was saved."""

import errno
from pathlib import Path
from typing import NamedTuple

from designer.model.errors import BadFile
from designer.model.limits import MAX_FILE_BYTES

TOO_BIG = f"a file may be at most {MAX_FILE_BYTES // 2**20} MB"
_CAUSES = {
    errno.ENOENT: "there is no such file",
    errno.ENOTDIR: "there is no such file",
    errno.EACCES: "you may not read it, or another program has it open",
}
# The fewer there are to choose from, the better the guess at a short file.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp932", "gb18030"),
)
# Text copied from a terminal holds these, and chardet would take a short file of it for binary.
_TERMINAL_CODES = bytes.maketrans(b"\a\b\x1a\x1b", b"    ")
_NOT_TEXT = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"%PDF-": "a PDF document",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\x1f\x8b": "a compressed archive",
    b"{\\rtf": "a rich text document",
}


class Decoded(NamedTuple):
    text: str
    """With no byte-order mark, and `\\n` between lines."""
    remarks: tuple[str, ...] = ()
    """For an import's report: the encoding, if it is not Unicode and so was a guess."""


def read_bytes(path: Path | str) -> bytes:
    """Raises `BadFile` for a file that is missing, unreadable or past the limit."""
    file = Path(path)
    try:
        if file.is_dir():
            raise BadFile(path, "it is a folder, not a file")
        if file.stat().st_size > MAX_FILE_BYTES:
            raise BadFile(path, TOO_BIG)
        with file.open("rb") as stream:
            # A pipe has no size to look at beforehand.
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, f"cannot be read: {error.strerror}")
        raise BadFile(path, cause) from error
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(path, TOO_BIG)
    return data


def read_text(path: Path | str) -> str:
    return text_of(read_bytes(path), path).text


def text_of(data: bytes, file: object) -> Decoded:
    decoded = decode(data, file)
    if not decoded.text or decoded.text.isspace():
        raise BadFile(file, "the file is empty")
    return decoded


def decode(data: bytes, file: object) -> Decoded:
    import chardet  # Slow to load, and many commands read no file.

    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise BadFile(file, f"it is {kind}, not plain text")
    encoding = chardet.detect(
        data.translate(_TERMINAL_CODES),
        max_bytes=MAX_FILE_BYTES,
        prefer_superset=True,
        include_encodings=_ENCODINGS,
    )["encoding"]
    if encoding is None:
        raise BadFile(file, "it is not text, or it is damaged")
    name = encoding.upper().removesuffix("-SIG").replace("WINDOWS", "Windows")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        cause = f"its {name} text is damaged or cut short"
        raise BadFile(file, cause, f"byte {error.start + 1:,}") from None
    if "\0" in text:
        raise BadFile(file, "it is not text, or it is damaged")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if name.startswith("UTF") or text.isascii():
        return Decoded(text)
    remark = f"The text was read as {name}. If any letters look wrong, save the file as UTF-8."
    return Decoded(text, (remark,))
