"""Random text from `name ::= this | that` rules, in the language of Kazuhiko's generator."""

import difflib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from designer.content.grammar_script import BadGrammar, Remark, Word, read_script
from designer.content.text import read_text
from designer.model.errors import BadFile

START = "bnf"
SUFFIX = ".grammar"
MAX_DEPTH = 100
MAX_OUTPUT = 20_000
"""Characters."""
MAX_STEPS = 50_000
"""Rules that print nothing can multiply as fast as any others."""
_MOST_DOUBTS = 20

Pick = Callable[[int], int]
"""Given how many alternatives there are, the index of one: `Random.randrange`, say."""

_PUNCTUATION = ".,;:!?()…"
_LINK = re.compile(r"\[([^][\n]+)\]")
_CURLED = re.compile(r"“[^\w\s]?[”“]")


@dataclass(frozen=True)
class Telling:
    text: str
    """Without the brackets of its links."""
    links: tuple[str, ...]
    """What stood in square brackets: the choices that it offers (KZ-R5)."""
    trace: tuple[str, ...]
    """Each rule that was used, if the grammar has `debug = 1`."""


class Grammar:
    def __init__(self, text: str) -> None:
        """Raises `BadGrammar`."""
        script = read_script(text)
        self.rules, self.debug, self._remarks = script.rules, script.debug, script.remarks

    def tell(self, pick: Pick, start: str = START) -> Telling:
        """Raises `BadGrammar` if it goes too deep or grows too long."""
        if not (name := self.as_written(start)):
            raise BadGrammar(0, f"There is no rule called “{start}” to start from.")
        teller = _Teller(self, pick)
        teller.expand(name, 1)
        return teller.telling()

    def as_written(self, start: str) -> str | None:
        """A rule to start from may be in any letter case, since no prose can be taken for it."""
        if start in self.rules:
            return start
        return next((name for name in self.rules if name.casefold() == start.casefold()), None)

    def remarks(self) -> list[Remark]:
        """What is allowed, but was probably not meant."""
        return sorted({*self._remarks, *islice(self._doubts(), _MOST_DOUBTS)})

    def _doubts(self) -> Iterator[Remark]:
        for rule in self.rules.values():
            words = (word for words in rule.alternatives for word in words if not word.quoted)
            for text in dict.fromkeys(word.text for word in words):
                if text not in self.rules and (doubt := self._doubt(text)):
                    yield Remark(rule.line, doubt)

    def _doubt(self, word: str) -> str:
        if _CURLED.search(word):
            return f'The curly quotes in {word} will be printed. Did you mean straight ones (")?'
        if (name := word.strip(_PUNCTUATION)) in self.rules:
            before, _, after = word.partition(name)
            mended = name.join(f'"{marks}"' if marks else "" for marks in (before, after))
            return f"“{word}” will be printed as it is. Quote the punctuation: {mended}"
        if "_" not in word.strip("_"):
            return ""
        close = difflib.get_close_matches(word, self.rules, n=1)
        guess = f" Did you mean {close[0]}?" if close else ""
        return f"No rule is called “{word}”, so it will be printed as it is.{guess}"


def read_grammar(path: Path | str) -> Grammar:
    """Raises `BadFile`."""
    try:
        return Grammar(read_text(path))
    except BadGrammar as fault:
        raise BadFile(path, fault.cause, f"line {fault.line}" if fault.line else "") from None


class _Teller:
    def __init__(self, grammar: Grammar, pick: Pick) -> None:
        self._rules, self._debug, self._pick = grammar.rules, grammar.debug, pick
        self._words: list[Word] = []
        self._trace: list[str] = []
        self._steps = self._length = 0
        self._joined = True
        """The next word takes no space before it."""

    def expand(self, name: str, depth: int) -> None:
        line, alternatives = self._rules[name]
        if depth > MAX_DEPTH:
            advice = "If a rule uses itself, give it more alternatives that do not."
            raise BadGrammar(line, f"“{name}” is more than {MAX_DEPTH} rules deep. {advice}")
        words = alternatives[self._pick(len(alternatives)) if len(alternatives) > 1 else 0]
        if self._debug:
            written = " ".join(f'"{w.text}"' if w.quoted else w.text for w in words)
            self._trace.append("  " * (depth - 1) + f"{name} → {written}".replace("\n", "↵"))
        for word in words:
            self._steps += 1
            self._joined |= word.touching
            if not word.quoted and word.text in self._rules:
                self.expand(word.text, depth + 1)
            else:
                self._print(word)
            if self._length > MAX_OUTPUT:
                raise BadGrammar(line, f"“{name}” takes the text past {MAX_OUTPUT:,} characters.")
            if self._steps > MAX_STEPS:
                raise BadGrammar(line, f"“{name}” is still going after {MAX_STEPS:,} steps.")

    def _print(self, word: Word) -> None:
        """One space between words, but none beside a line break or an empty string (KZ-R2)."""
        bare = self._joined or word.text[:1] in ("", "\n")
        self._words.append(word if bare else word._replace(text=f" {word.text}"))
        self._length += len(self._words[-1].text)
        self._joined = word.text[-1:] in ("", "\n")

    def telling(self) -> Telling:
        text = "".join(word.text for word in self._words)
        # Brackets inside quotes are only text.
        masked = "".join(re.sub(r"[][]", " ", w.text) if w.quoted else w.text for w in self._words)
        spans = [link.span(1) for link in _LINK.finditer(masked)]
        brackets = {index for start, end in spans for index in (start - 1, end)}
        return Telling(
            "".join(letter for index, letter in enumerate(text) if index not in brackets),
            tuple(text[start:end].strip() for start, end in spans),
            tuple(self._trace),
        )
