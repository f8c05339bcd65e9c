"""The Markdown pages in `docs/`, as HTML and as sections to search."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from designer.model.errors import Refusal

CONTENTS = "README.md"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_AROUND = 45


class Spot(NamedTuple):
    """A place in the manual. `page` is a path from its folder, with forward slashes."""

    page: str
    anchor: str = ""

    def following(self, link: str) -> "Spot":
        """Where a link on this page leads."""
        path, _, anchor = link.partition("#")
        page = posixpath.normpath(posixpath.join(posixpath.dirname(self.page), path))
        return Spot(page if path else self.page, anchor)


@dataclass
class Section:
    spot: Spot
    title: str
    text: str = ""


class Hit(NamedTuple):
    section: Section
    excerpt: str


class Page:
    def __init__(self, name: str, markdown: str) -> None:
        self.name, self.tokens = name, _MARKDOWN.parse(markdown)
        self.sections: list[Section] = []
        for before, token in pairwise([Token("", "", 0), *self.tokens]):
            if before.type == "heading_open":
                self._begin_section(token)
            elif self.sections and token.content:
                self.sections[-1].text += f"{words_of(token)} "
        self.title = self.sections[0].title if self.sections else name

    @cached_property
    def html(self) -> str:
        html: str = _MARKDOWN.renderer.render(self.tokens, _MARKDOWN.options, {})
        return html.replace("\n</code></pre>", "</code></pre>")

    def _begin_section(self, heading: Token) -> None:
        """Anchors are spelt as on GitHub, so that one link serves there and here."""
        title = words_of(heading)
        anchor = stem = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
        taken, repeats = {section.spot.anchor for section in self.sections}, 0
        while anchor in taken:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        self.sections.append(Section(Spot(self.name, anchor), title))
        opening, closing = (
            Token("html_inline", "", 0, content=tag) for tag in (f'<a name="{anchor}">', "</a>")
        )
        heading.children = [opening, *(heading.children or ()), closing]


class Manual:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        names = (file.relative_to(folder).as_posix() for file in folder.rglob("*.md"))
        try:
            self.pages = {
                name: Page(name, (folder / name).read_text(encoding="utf-8"))
                for name in (CONTENTS, *sorted(names))
            }
        except (OSError, UnicodeError) as error:
            raise Refusal(f"Its pages in {folder} cannot be read: {error}") from error

    def chapters(self) -> dict[str, dict[str, str]]:
        """Under each heading of the contents page, the pages that its table lists, with names."""
        chapters: dict[str, dict[str, str]] = {}
        heading = ""
        for before, token in pairwise(self.pages[CONTENTS].tokens):
            parts: Sequence[Token] = token.children or ()
            if before.type == "heading_open":
                heading = words_of(token)
            elif before.type == "td_open" and parts and parts[0].attrGet("href") in self.pages:
                chapters.setdefault(heading, {})[str(parts[0].attrGet("href"))] = words_of(token)
        return chapters

    def search(self, typed: str) -> list[Hit]:
        """Sections that have every word: those with it in their title first, then in page order."""
        if not (patterns := [re.compile(re.escape(w), re.IGNORECASE) for w in terms(typed)]):
            return []
        found = [
            section
            for chapter in self.chapters().values()
            for name in chapter
            for section in self.pages[name].sections
            if all(each.search(_level(f"{section.title} {section.text}")) for each in patterns)
        ]
        found.sort(key=lambda s: -sum(bool(each.search(_level(s.title))) for each in patterns))
        return [Hit(section, _excerpt(section.text, patterns[0])) for section in found]


def terms(typed: str) -> list[str]:
    return _level(typed).split()


def words_of(token: Token) -> str:
    if token.children is None:
        return " ".join(token.content.split())
    kinds = ("text", "code_inline", "softbreak")
    return "".join(
        " " if part.type == "softbreak" else part.content
        for part in token.children
        if part.type in kinds
    )


def _level(text: str) -> str:
    """Nobody types a curly apostrophe."""
    return text.replace("’", "'")


def _excerpt(text: str, pattern: re.Pattern[str]) -> str:
    match = pattern.search(_level(text))
    start = text.rfind(" ", 0, max(match.start() - _AROUND // 2, 0)) + 1 if match else 0
    return ("…" if start else "") + text[start : start + 3 * _AROUND]
