"""Reading a grammar's text: its rules, its options, and what looks wrong (KZ-R2 to KZ-R4)."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from designer.model.errors import Refusal

MAX_SCRIPT = 500_000
"""Characters."""

_DEFINES, _OPTION = "::=", "option"
_TOKEN = re.compile(r'(?P<gap>[^\S\n]*)(?:"(?P<quoted>[^"]*)"|(?P<word>[^\s"|]+)|(?P<mark>.|\n|$))')
_OPENED = 'A double quote (") is opened here, and'
_SETTING = re.compile(r"(\S+?)\s*=\s*(\S+)")
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\x1a"))
"""What web pages and old editors leave in text. Any of them would spoil a name, and not show."""


class BadGrammar(Refusal):
    """The line is 0 for a fault that is on none."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}" if self.line else self.cause


class Remark(NamedTuple):
    line: int
    text: str


class Word(NamedTuple):
    text: str
    quoted: bool
    touching: bool
    """No space parts it from the word before, as with the full stop in `smell"."`."""


class Rule(NamedTuple):
    line: int
    alternatives: tuple[tuple[Word, ...], ...]


@dataclass
class Script:
    rules: dict[str, Rule] = field(default_factory=dict)
    debug: bool = False
    remarks: list[Remark] = field(default_factory=list)


def read_script(text: str) -> Script:
    """Raises `BadGrammar` at the first line that cannot be read."""
    if len(text) > MAX_SCRIPT:
        raise BadGrammar(0, f"A grammar may have at most {MAX_SCRIPT:,} characters.")
    return _Reader(unicodedata.normalize("NFC", text.translate(_UNSEEN)) + "\n").read()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._at, self._line = text, 0, 1
        self._script = Script()
        self._after_bar = 0
        """The line that follows a rule which ends in a bar."""

    def read(self) -> Script:
        while self._at < len(self._text):
            end = self._text.index("\n", self._at)
            before, defines, after = self._text[self._at : end].partition(_DEFINES)
            name = before.strip()
            if defines and name.casefold() != _OPTION:
                self._at += len(before + defines)
                self._rule(name)
                continue
            if defines:
                self._option(after.strip())
            else:
                self._comment(name)
            self._at, self._line = end + 1, self._line + 1
        return self._script

    def _remark(self, text: str) -> None:
        self._script.remarks.append(Remark(self._line, text))

    def _comment(self, text: str) -> None:
        if text.startswith("|"):
            self._remark("A rule ends with its line, so this one is skipped. Join it to the last.")
        elif text and self._line == self._after_bar:
            self._remark("The rule above ends in a bar, but this line is skipped. Join the two.")
        elif re.match(r"\w+\s*(:=|::\s+=|::[^=]|:\s+:=)", text):
            self._remark(f"This line is skipped. To make it a rule, write {_DEFINES} exactly.")

    def _option(self, text: str) -> None:
        setting = _SETTING.fullmatch(text)
        if not setting or setting[1].casefold() != "debug":
            self._remark(f"“{text}” is no option. The only one is debug = 0, or debug = 1.")
        elif setting[2] not in ("0", "1"):
            self._remark(f"Debug is 0 or 1, and not “{setting[2]}”.")
        else:
            self._script.debug = setting[2] == "1"

    def _rule(self, name: str) -> None:
        line, rules = self._line, self._script.rules
        if not name:
            raise BadGrammar(line, f"A rule needs a name before {_DEFINES}.")
        if re.search(r'[\s"|]', name):
            advice = "Use underscores for spaces, and no quotes or bars."
            raise BadGrammar(line, f"A rule’s name is one word, and “{name}” is not. {advice}")
        if name in rules:
            self._remark(f"This replaces the “{name}” on line {rules[name].line}.")
        alternatives = self._alternatives()
        if not any(alternatives):
            raise BadGrammar(line, f"“{name}” needs some words after {_DEFINES}, on the same line.")
        if not alternatives[-1]:
            self._after_bar = self._line
        rules[name] = Rule(line, tuple(map(tuple, alternatives)))

    def _alternatives(self) -> list[list[Word]]:
        alternatives: list[list[Word]] = [[]]
        for token in _TOKEN.finditer(self._text, self._at):
            words = alternatives[-1]
            touching = bool(words) and not token["gap"]
            if token["quoted"] is not None:
                words.append(Word(self._quotation(token["quoted"]), True, touching))
            elif token["word"]:
                if _DEFINES in token["word"]:
                    cause = f"There is a second {_DEFINES} here. Give each rule a line of its own."
                    raise BadGrammar(self._line, cause)
                words.append(Word(token["word"], False, touching))
            elif token["mark"] == "|":
                alternatives.append([])
            elif token["mark"] == '"':
                raise BadGrammar(self._line, f"{_OPENED} never closed.")
            else:
                self._at, self._line = token.end(), self._line + 1
                break
        return alternatives

    def _quotation(self, text: str) -> str:
        *ended, last = text.split("\n")
        # One stray quote would otherwise turn every later rule inside out.
        if re.search(rf"\n[^\S\n]*\w+[^\S\n]*{_DEFINES}", text):
            raise BadGrammar(self._line, f"{_OPENED} not closed before the next rule.")
        self._line += len(ended)
        # Nobody can see a space at the end of a line, and editors add and drop them.
        return "\n".join([*(line.rstrip() for line in ended), last])
