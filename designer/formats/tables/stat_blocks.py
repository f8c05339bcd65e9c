"""Stat blocks in running text, on one line or on several, as headings and cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from designer.formats.tables.cells import Record
from designer.formats.tables.markup import plain
from designer.formats.tables.stat_columns import folded, is_heading
from designer.formats.tables.stat_lines import (
    NUMBER,
    Line,
    is_core,
    is_name,
    label_pattern,
    split_line,
    stat_key,
)
from designer.model.errors import Refusal
from designer.text import capitalised

MAX_TEXT = 2 * 2**20
_LONGEST_LINE, _START = 3000, 60_000
_SECTION = re.compile(
    r"(?:bonus |legendary |lair )?(?:re)?actions|traits|defen[cs]e|offen[cs]e|statistics|stats|"
    r"ecology|special abilities|description|combat|tactics|mod save.*",
    re.IGNORECASE,
)
_SIZE_AND_TYPE = re.compile(
    r"(?:\w\w? )?(?:tiny|small|medium|large|huge|gargantuan|colossal)\b.{0,25}?\b(?:aberration|"
    r"animal|beasts?|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|"
    r"ooze|outsider|plant|undead|vermin)(?: \(.*\))?(?:, [\w ()%-]+)?",
    re.IGNORECASE,
)
_TRAIT = re.compile(r"([^\W\d][\w'’-]*(?: [\w'’-]+){0,3})(?: \([^()]*\))?(?:: |\. )")
_ONE_VALUE = re.compile(r"[^\s|]+(?: ?[(\[][^()\[\]]*[)\]])?")
_ATTACK = re.compile(r"^.*(?:to hit,|\bHit:|Attack Roll:).*(?:\n.*){0,2}", re.MULTILINE)
_SPACED_ROW = re.compile(r"([^\W\d][^\d:]*?) +([+−–-]?[0-9½].*)")
_RANK = ("cr", "level", "lv", "lvl")


class _Text(NamedTuple):
    words: str
    opens: bool = False
    """It is a heading, or begins a paragraph."""
    heading: bool = False


@dataclass
class _Block:
    name: str = ""
    fields: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Label and value, by the label's `stat_key`."""
    text: list[str] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)

    @property
    def has_stats(self) -> bool:
        return any(is_core(label) for label, _ in self.fields.values())

    def record(self) -> Record:
        record = {"Name": self.name, **dict(self.fields.values())}
        text = [line for line in self.text if not _SECTION.fullmatch(line)]
        if kind := next(filter(_SIZE_AND_TYPE.fullmatch, text), None):
            record.setdefault("Type", kind)
        if not {"attack", "attacks", "att", "atk", "melee"} & set(map(folded, record)):
            attack = _ATTACK.search("\n".join(text))
            rolls = [words for words in self.loose if re.search(r"\b[0-9]*d[0-9]", words)]
            record["Actions"] = attack[0] if attack else ", ".join(rolls)
        traits = (found[1] for line in text if (found := _TRAIT.match(line)) and "Hit:" not in line)
        # A few words after the stats are its abilities.
        listed = (words for words in self.loose if re.fullmatch(r"[^\W\d][\D]{0,60}", words))
        lists = (line for line in text if re.fullmatch(r"[^\W\d]+(?:, [^\d.]{1,60})?", line))
        record.setdefault("Traits", "\n".join((*traits, *listed, *lists)))
        record["Text"] = "\n".join(filter(None, (record.get("Text"), *self.loose, *text)))
        return {label: value for label, value in record.items() if value}


def records(text: str) -> list[Record]:
    """None at all, if the first pages of the text hold no stat block."""
    if len(text) > _START and not records(text[:_START]):
        return []
    if len(text) > MAX_TEXT:
        raise Refusal(f"stat blocks may be at most {MAX_TEXT // 2**20} MB of text")
    reader = _Reader()
    for line in _joined(list(_labelled(_lines(text)))):
        reader.take(line)
    reader.finish()
    blocks = [b for b in reader.blocks if b.has_stats or sum(map(is_heading, b.fields)) > 1]
    return [block.record() for block in blocks]


def _lines(text: str) -> Iterator[_Text]:
    opens = True
    for raw in text.split("\n"):
        if re.fullmatch(r"[\s>]*[|:][\s|:-]*", raw):  # The rule under a Markdown table's header.
            continue
        raw = re.sub(r"^[\s>]*(?:[*+-] +|– +(?=[^\d–])|[•▶►▪●◆·]+ *)?", "", raw)
        heading = bool(re.match("#+ ", raw))
        words = plain(raw.lstrip("#") if heading else raw).strip(" \t|")
        if re.search(r"\w", words) or words in ("-", "–", "—"):
            yield _Text(words, opens or heading, heading)
            opens = False
        else:
            opens = True


def _labelled(lines: Iterator[_Text]) -> Iterator[_Text]:
    """Makes a stat line of each row of a table with only spaces between its cells.

    A table copied from a PDF is like that. Each heading but the last takes one value or word.
    """
    headings: list[str] = []
    for line in lines:
        labels = _only_labels(line.words)
        if len(labels) > 2 and is_name(labels[0]):
            headings = labels[1:]
        elif headings and (row := _SPACED_ROW.fullmatch(line.words[:300])):
            found = list(_ONE_VALUE.finditer(row[2]))[: len(headings)]
            values = [*(each[0] for each in found[:-1]), row[2][found[-1].start() :]]
            pairs = zip(headings, values, strict=False)
            yield _Text("; ".join((f"Name: {row[1]}", *(f"{k}: {v}" for k, v in pairs))), True)
        else:
            yield line


def _only_labels(words: str) -> list[str]:
    """Those of a line that holds nothing else."""
    others = label_pattern().sub("", words[:200]).strip(" \t|:,;")
    return [] if others else label_pattern().findall(words[:200])


def _joined(lines: list[_Text]) -> Iterator[_Text]:
    """Puts values beside labels that stand on the line above them."""
    index = 0
    while index < len(lines):
        line, below = lines[index], lines[index + 1].words if index + 1 < len(lines) else ""
        short, index = line.words[:200], index + 1
        if labels := _only_labels(short):
            values = [below] if len(labels) == 1 else _ONE_VALUE.findall(below[:200])
            numeric = re.match(NUMBER, below, re.IGNORECASE)
            worded = not (_SECTION.fullmatch(short) or label_pattern().fullmatch(below.strip(":")))
            if len(values) == len(labels) and (numeric or (worded and not line.opens)):
                pairs = zip(labels, values, strict=True)
                line = line._replace(words="; ".join(f"{k}: {v}" for k, v in pairs))
                index += 1
        elif re.search("[0-9]", short) and _only_labels(re.split("[,;] ", line.words)[-1]):
            line, index = line._replace(words=f"{line.words} {below}"), index + 1
        yield line


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[_Block] = []
        self._waiting: list[_Text] = []
        """The lines since the last stat. They describe the last monster, or name the next."""
        self._last = ""
        """The label whose value a wrapped line would continue."""

    def take(self, text: _Text) -> None:
        line = split_line(text.words[:_LONGEST_LINE])
        if not self._has_stats(line, text):
            if not self._continues(text.words, text):
                self._waiting.append(text)
                self._last = ""
            return
        name = self._name_before(line, text)
        if name or self._starts_another(line, text):
            self._start(name)
        self._keep_waiting()
        if len(line.before) > len(name) + 20 or not (name or self._continues(line.before, text)):
            self.blocks[-1].text += [text.words] * (len(line.before.split()) > 3)
        self._add(line)
        if after := line.after.strip(" \t,;.:"):
            self._last = ""
            self.take(_Text(after))

    def finish(self) -> None:
        if self.blocks:
            self._keep_waiting()

    def _keep_waiting(self) -> None:
        self.blocks[-1].text += [text.words for text in self._waiting]
        self._waiting = []

    def _has_stats(self, line: Line, text: _Text) -> bool:
        """Prose has a label and a number too, now and then."""
        labels, before = {folded(label) for label, _ in line.fields}, line.before.strip()
        if not labels:
            return False
        if not before:
            words = text.words.split()
            titled = text.opens and all(w[0].isupper() and w.isalpha() for w in words)
            return not titled or "\t" in text.words or is_core(line.fields[0][0])
        if labels <= {"ac", "hp"} and self.blocks and not _could_be_name(before.strip(":(,–—- ")):
            return False  # As of a spider's web.
        if len(labels) > 1:
            return any(map(is_core, labels)) or bool(self._last)
        ((label, value),) = line.fields[:1]
        if folded(label) in _RANK:
            return text.opens and len(value) < 9 and _could_be_name(before.strip(":(,–—- "))
        wrapped = self._last and not before[0].isupper()
        return bool(wrapped or (is_core(label) and len(value) < 20 and before[-1] in ":(,–—-"))

    def _name_before(self, line: Line, text: _Text) -> str:
        labels = [folded(label) for label, _ in line.fields]
        if not any(is_core(label) or label in _RANK for label in labels):
            return ""
        before = line.before.strip(' \t:(,;.|=–—-"')
        repeats = self._repeats(line) or not self.blocks
        if not re.search(r"[^\W\d]", before) or _SECTION.fullmatch(before):
            return ""
        if not (repeats and (len(labels) > 1 or _could_be_name(before))) and (
            not text.opens and not _could_be_name(before)
        ):
            return ""
        return _name_in(before)

    def _repeats(self, line: Line) -> bool:
        held = self.blocks[-1].fields if self.blocks else {}
        return any(is_core(label) and stat_key(label) in held for label, _ in line.fields)

    def _starts_another(self, line: Line, text: _Text) -> bool:
        if not self.blocks:
            return True
        block, first = self.blocks[-1], line.fields[0][0]
        if not block.has_stats:
            return False
        if is_name(first):
            return bool(block.name)
        if sum(is_core(label) for label, _ in line.fields) > 1 and self._repeats(line):
            return True
        index = _name_among(self._waiting)
        if index is None:
            again = stat_key(first) == next(iter(block.fields)) or (
                text.opens and self._repeats(line)
            )
            return again and not line.before.strip()
        return self._waiting[index].opens or self._repeats(line) or stat_key(first) in block.fields

    def _start(self, name: str) -> None:
        index = None if name else _name_among(self._waiting)
        following = []
        if index is not None:
            name = _name_in(self._waiting[index].words)
            self._waiting, following = self._waiting[:index], self._waiting[index + 1 :]
        self.finish()
        self.blocks.append(_Block(name))
        self._waiting, self._last = following, ""

    def _continues(self, words: str, text: _Text) -> bool:
        """Adds a wrapped line to the value above it."""
        words = words.strip(" \t,;.")
        if not (self._last and words) or text.opens:
            return False
        fields = self.blocks[-1].fields
        label, value = fields[self._last]
        unclosed = value.count("(") > value.count(")")
        if not unclosed and not re.match(r"[a-z(\[+×]|[0-9]+[d-][0-9]", words):
            return False
        if is_core(label) and re.match("[a-z]", words) and not (unclosed or folded(label) == "att"):
            return False
        fields[self._last] = label, f"{value} {words}"[:_LONGEST_LINE]
        return True

    def _add(self, line: Line) -> None:
        on_this_line = set[str]()
        for label, value in line.fields:
            key = stat_key(label)
            if key in on_this_line and is_core(label) and key == next(iter(self.blocks[-1].fields)):
                self._start("")  # Two monsters ran together. The second is reported as nameless.
            block, self._last = self.blocks[-1], ""
            on_this_line.add(key)
            if is_name(label) and (key == "name" or not block.name):
                block.name = value
            elif key in block.fields or is_name(label):
                block.text.append(f"{label} {value}")
            else:
                block.fields[key], self._last = (label, value), key
        self.blocks[-1].loose += line.loose


def _could_be_name(words: str) -> bool:
    words = _uncounted(words)
    short = 0 < len(words.split()) <= 6 and len(words) <= 60
    is_sentence = re.search(r"[.!?,;]$|: |(?<!St)\. ", words)
    starts = words[:1].isalpha() and not words[0].islower()
    return short and starts and not is_sentence and not _SECTION.fullmatch(words)


def _name_among(lines: list[_Text]) -> int | None:
    """The last line that looks like a heading. A line of size and type is one only by itself."""
    names = [
        index
        for index, line in enumerate(lines)
        if (line.opens and _could_be_name(capitalised(line.words)))
        or (_could_be_name(line.words) and not re.search(r"\b[a-z]{4}", line.words))
    ]
    names = [i for i in names if not _SIZE_AND_TYPE.fullmatch(lines[i].words)] or names
    if len(names) > 1 and names[-2] == names[-1] - 1 and lines[names[-2]].heading:
        last = lines[names[-1]]
        if not last.heading and (not last.opens or len(last.words.split()) > 2):
            return names[-2]
    return names[-1] if names else None


def _uncounted(words: str) -> str:
    """Without a list's number, or how many there are: “2. Orcs (1d6)”, “3 × Orc”."""
    words = re.sub(r"^[0-9]+(?:[d-][0-9]+)?(?:[.):] *| ?[x×] | )", "", words)
    return re.sub(r" *\((?:x ?)?[0-9][0-9d+-]*\)?$", "", words)


def _name_in(words: str) -> str:
    """Of a heading, of “Name: some prose”, or of prose that ends “a giant rat”."""
    words = _uncounted(words.strip(" :"))
    start = re.split(r" ?: |(?<!St)\. | [–—-] |\t", words)[0]
    ending = re.search(
        r"(?:^|.* )(?:an?|the|two|three|[0-9]+) ((?:[\w'’-]+ ?){1,3})$", words[-200:]
    )
    is_prose = not _could_be_name(start) if start == words else len(start.split()) > 4
    if ending and is_prose:
        return ending[1]
    return _uncounted(start) if len(start.split()) <= 6 else ""
