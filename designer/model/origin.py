"""What a dungeon remembers of being generated."""

from collections.abc import Iterable
from typing import Self
from zlib import crc32

from designer.model.base import Frozen, Name
from designer.model.markup import plain


class Origin(Frozen):
    theme: Name = ""
    """The id of the theme that its story came from."""
    texts: tuple[int, ...] = ()
    """Checksums of the rooms' and traps' texts that were generated. Any other is the user's own."""
    surprise: bool = False
    """Its owner means to play it unseen, so it opens in the players' view."""

    def is_own(self, text: str) -> bool:
        """Whether the user wrote this, or has changed it."""
        return bool(text.strip()) and _checksum(text) not in self.texts

    def with_texts(self, texts: Iterable[str]) -> Self:
        return self.but(texts=sorted({*self.texts, *map(_checksum, filter(None, texts))}))


def _checksum(text: str) -> int:
    return crc32(plain(text).encode(errors="replace"))
