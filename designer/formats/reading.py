"""What every reader shares: its result, JSON parsing, and faults that say where they are."""

import gc
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile, Refusal, first_fault

Json = dict[str, Any]

# A byte of JSON can cost thirty in memory, so these are counted before parsing.
_MAX_CONTAINERS = 4_000_000
_MAX_VALUES = 16_000_000
_JSON_START = re.compile(r"\s*[{\[]")
_BRACKETED_WORDS = re.compile(r"\s*(?=.{0,200}[^\W\d])[{\[][\w .'’-]{1,100}[}\]]")
_PART_OF_JSON = re.compile(r'"\s*:\s*(?:[{\["\d-]|true|false|null)|\[\s*\Z')
_WEB_INDENT = re.compile(r"^[ \xa0]+", re.MULTILINE)
_TITLED_START = re.compile(r'^[^\S\n]*\{\s*"', re.MULTILINE)
_LONGEST_TITLE = 2000


@dataclass(frozen=True)
class Opened:
    dungeon: Dungeon
    native: bool = False
    """Whether it was a `.dungeon` file, and so may be saved back to the same place."""
    summary: str = ""
    """What came in from another program's map, in a sentence."""
    report: tuple[str, ...] = ()
    """What an import could not bring in, or had to guess, a sentence each."""
    is_picture: bool = False
    """Whether it is only a backdrop, to be traced."""


def looks_like_json(text: str) -> bool:
    return _opens_json(text) or bool(title_above(text))


def title_above(text: str) -> str:
    """Any lines of words before a JSON object. Lines that open JSON themselves are no title."""
    start = _TITLED_START.search(text, 0, _LONGEST_TITLE)
    title = text[: start.start()] if start else ""
    is_json = _opens_json(title) or _PART_OF_JSON.search(title)
    return title if title.strip() and not is_json else ""


def _opens_json(text: str) -> bool:
    """A title may begin with a bracket too, as in “[Draft] The Pit”."""
    return bool(_JSON_START.match(text) and not _BRACKETED_WORDS.match(text))


def refuse_vast_json(text: str, file: object) -> None:
    if text.count("{") + text.count("[") > _MAX_CONTAINERS or text.count(",") > _MAX_VALUES:
        raise BadFile(file, "it has more parts than any dungeon may have")


def parse_json(text: str, file: object) -> object:
    refuse_vast_json(text, file)
    if title := title_above(text):
        # Its lines stay, so that a fault is placed where an editor shows it.
        text = "\n" * title.count("\n") + text[len(title) :]
    if "\xa0" in text:  # Copied from a web page. No string spans lines, so none is changed.
        text = _WEB_INDENT.sub(lambda indent: " " * len(indent[0]), text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadFile(file, _json_cause(error), place) from None
    except RecursionError:
        raise BadFile(file, "its brackets are nested too deeply") from None
    except ValueError:
        raise BadFile(file, "it holds a number thousands of digits long") from None


def _json_cause(error: json.JSONDecodeError) -> str:
    """A fault in the very last word, of a text that never closes, means that the rest is lost."""
    rest = error.doc[error.pos :].rstrip()
    in_last_word = len(rest) < 12 and not any(mark in rest for mark in ",]}\n")
    if error.msg.startswith("Unterminated") or (in_last_word and error.msg != "Extra data"):
        return "the file is cut short"
    if rest.startswith(("//", "/*")):
        return "JSON may not hold comments"
    if error.msg == "Extra data":
        return "the JSON has ended, but more text follows it"
    if rest.startswith(("}", "]")) and error.doc[: error.pos].rstrip().endswith(","):
        return "the JSON is damaged (a comma with nothing after it)"
    problem = error.msg.removesuffix(" at")
    return f"the JSON is damaged ({problem[0].lower()}{problem[1:]})"


@contextmanager
def collector_paused() -> Iterator[None]:
    """A big file makes many objects and no cycles, and the collector would search them all."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


@contextmanager
def faults_at(file: object, place: str = "") -> Iterator[None]:
    """Turn whatever a model or a game refuses into a `BadFile` that is fit to show."""
    try:
        yield
    except ValidationError as error:
        within, cause = first_fault(error)
        if error.errors()[0]["type"].startswith("recursion"):
            within, cause = (
                within.partition(".list[")[0].partition(".dict.")[0],
                "is nested too deeply",
            )
        joint = "." if place and within and not within.startswith("[") else ""
        raise BadFile(file, _brief(cause), _brief(place + joint + within)) from None
    except BadFile as fault:
        raise BadFile(fault.file, _brief(fault.cause), _brief(fault.place)) from None
    except Refusal as refusal:
        raise BadFile(file, _brief(str(refusal)), place) from None


def _brief(words: str) -> str:
    """Messages quote the file, which may hold anything."""
    words = words if len(words) <= 300 else f"{words[:150]}…{words[-100:]}"
    return "".join(letter if letter.isprintable() else "?" for letter in words)
