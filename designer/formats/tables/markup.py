"""Plain words, from text that was written for Markdown, a wiki or a web page."""

import html
import re
from unicodedata import normalize

_PLAIN = str.maketrans(
    "０１２３４５６７８９＋－\xa0\u2009\u202f⁄\u2010\u2011", "0123456789+-   /--"
)
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff]"
)
_DEEPEST = 4
"""Of marks within marks, such as italics within bold."""
_MARKS = re.compile(r"[*_\[<`{&\\]")
_MARKUP = (
    (r"<br ?/?>", "\n"),
    (r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]", r"\1"),
    # The target of a link is never a plain number or dice, as in 7 [12](14).
    (r"!?\[([^\[\]]{1,200})\]\((?![0-9d +-]*\))(?:[^()]|\([^()]{0,99}\)){1,500}\)", r"\1"),
    (r"<(b|i|a|p|u|em|strong|span)\b[^<>]*+>([^<]*+)</\1>", r"\2"),
    # Stars after a number are Hit Dice's own, as in 3**.
    (r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])((?:(?!\1).){1,200}+)(?<=[^\s\\])\1(?!\1)", r"\2"),
    (r"\{@h\}", "Hit: "),
    (r"\{@(?:atk|atkr|recharge)\b[^{}]{0,20}\} ?", ""),
    (r"\{@\w{1,20} ([^{}|]{0,200})[^{}]{0,200}\}", r"\1"),
    (r"\\([*_\[\]+#.-])", r"\1"),
)


def plain(text: str) -> str:
    if _MARKS.search(text):
        for pattern, words in _MARKUP:
            for _ in range(_DEEPEST):
                text, changes = re.subn(pattern, words, text)
                if not changes:
                    break
        text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    return _UNPRINTABLE.sub("", normalize("NFC", text).translate(_PLAIN)).strip()
