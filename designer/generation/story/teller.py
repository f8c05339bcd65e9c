"""Drawing a theme's parts and sentences, with none used twice."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import chain, count
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

from designer.generation.templates import filled, names_in
from designer.generation.theme_format import DungeonTheme, Text
from designer.generation.themes import common_sentences, is_common
from designer.model.limits import MAX_NAME
from designer.model.markup import plain

T = TypeVar("T")
_TRIES = 24
_OWN = 6
"""How many times as likely a theme's own part is as a common one."""
_REST = 9
"""How many sentences go by before a running joke is welcome again."""
_FORGOTTEN = 400
"""How many go by before an aside may be made again in other words: more than an evening's."""
_SENTENCE_END = re.compile(r"(?<=[.!?]) +(?=[“A-Z])|(?<=[.!?]”) +(?=[“A-Z])|\n")
Part = Literal["design", "contents", "text"]


class Draw(NamedTuple):
    """One thing that was left to chance."""

    room: int | None
    """By its place in the outline. `None` for the story as a whole."""
    part: Part
    label: str
    nth: int


class Said(NamedTuple):
    text: str
    local: Mapping[str, str]
    claims: tuple[str, ...]
    """What no other text may now be: its sentences, or itself as a name."""


Memory = Mapping[Draw, Any]
"""What was drawn. Given back to a new `Teller`, it is drawn again, which is how a room is kept."""


def sentences(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE_END.split(plain(text)) if each.strip()]


def _as_name(name: str) -> list[str]:
    """Unlike any sentence, so that a letter can be signed with it."""
    return [f"\n{name}"]


class Teller:
    def __init__(self, theme: DungeonTheme, seed: str, kept: Memory | None = None) -> None:
        self.theme, self._seed, self.memory = theme, seed, dict(kept or {})
        self.names: dict[str, str] = {}
        """What is the same all through the story. A sentence that needs more is passed over."""
        self._room: int | None = None
        self._draws, self._uses = Counter[object](), Counter[object]()
        self._said = set[str]()
        self._latest = [""]
        """The template that was last filled, and then the words that went into it."""
        self._last_made: dict[str, int] = {}
        """When each template and each running joke was last used, in sentences."""
        for draw, drawn in self.memory.items():
            if draw.part == "text":
                self._said.update(drawn.claims)
            else:
                self._uses[id(drawn)] += 1

    @property
    def drawn(self) -> Memory:
        """All that it has drawn, without what was kept and never asked for."""
        asked = self._draws
        return {d: v for d, v in self.memory.items() if d.nth <= asked[d.room, d.label]}

    def copy(self) -> "Teller":
        """To go on from here more than once."""
        other = copy(self)
        other.memory, other._said = dict(self.memory), set(self._said)
        other._draws, other._uses = self._draws.copy(), self._uses.copy()
        other._last_made = dict(self._last_made)
        return other

    def avoid(self, text: str) -> None:
        self._said.update(sentences(text))

    @contextmanager
    def about(self, room: int | None) -> Iterator[None]:
        before, self._room = self._room, room
        yield
        self._room = before

    def seed(self, part: Part, label: str = "seed") -> str:
        draw, random = self._next(part, label)
        return str(self.memory.setdefault(draw, random.getrandbits(48)))

    def room_seeds(self, rooms: int, part: Part) -> list[str]:
        seeds = []
        for index in range(rooms):
            with self.about(index):
                seeds.append(self.seed(part, part))
        return seeds

    def pick(self, label: str, options: Sequence[T], spares: Sequence[T] = ()) -> T:
        """One of those that have been used least. A spare is better only than a repeat."""
        draw, random = self._next("design", label)
        every = (*options, *spares)
        if not any(self.memory.get(draw) is option for option in every):
            luck = {id(o): random.random() * (_OWN if is_common(o) else 1) for o in options}
            luck = {id(spare): _OWN + random.random() for spare in spares} | luck
            self.memory[draw] = min(every, key=lambda o: (self._uses[id(o)], luck[id(o)]))
            self._uses[id(self.memory[draw])] += 1
        chosen: T = self.memory[draw]
        return chosen

    def say(self, label: str, text: Text, several: bool = False, /, **local: str) -> str:
        """Prose with no sentence that has been said before. Nothing, if there is none left."""

        def write(random: Random) -> str:
            tries = self._tries(text, random, local, several, prose=True)
            return next((each for each in tries if self._said.isdisjoint(sentences(each))), "")

        return self._written(label, local, write, sentences)

    def aside(self, label: str, text: Text, several: bool = False, /, **local: str) -> str:
        """As `say`, but nothing is better than a joke that the reader still remembers."""
        lately = len(self._said) - _FORGOTTEN
        fresh = (t for t in text if self._last_made.get(t, lately) <= lately and not self._tired(t))
        return self.say(f"{self.theme.id} {label}", tuple(fresh), several, **local)

    def name(self, label: str, text: Text) -> str:
        """One that nothing else has, by a number if need be."""

        def write(random: Random) -> str:
            names = (name[: MAX_NAME - 9] for name in self._tries(text, random, {}))
            first = next(names, label.capitalize())
            numbered = (f"{first} {n}" for n in count(2))
            options = chain([first], names, numbered)
            return next(name for name in options if self._said.isdisjoint(_as_name(name)))

        return self._written(label, {}, write, _as_name)

    def phrase(self, label: str, text: Text, several: bool = False, /, **local: str) -> str:
        """A few words, such as those on a button. They may have been used before."""

        def write(random: Random) -> str:
            return next(self._tries(text, random, local, several), "")[:MAX_NAME]

        return self._written(label, local, write, lambda _: [])

    def line(self, name: str, several: bool = False, /, **local: str) -> str:
        return self.say(name, self.theme.lines[name], several, **local)

    def _written(
        self,
        label: str,
        local: Mapping[str, str],
        write: Callable[[Random], str],
        claims: Callable[[str], list[str]],
    ) -> str:
        """What was kept, unless its blanks are now to be filled with something else."""
        draw, random = self._next("text", label)
        kept: Said | None = self.memory.get(draw)
        if kept and kept.local == local:
            return kept.text
        self._said.difference_update(kept.claims if kept else ())
        self.memory[draw] = Said(text := write(random), local, tuple(claims(text)))
        if text:
            self._said.update(claims(text))
            self._uses.update(self._latest)
            made = (self._latest[0], *self._jokes(self._latest[0]))
            self._last_made.update(dict.fromkeys(made, len(self._said)))
        return text

    def _jokes(self, template: str) -> set[str]:
        return set(names_in(template)).intersection(self.theme.running_jokes)

    def _tired(self, template: str) -> int:
        """How many of its running jokes have been made in the last few sentences."""
        lately = len(self._said) - _REST
        return sum(self._last_made.get(joke, lately) > lately for joke in self._jokes(template))

    def _next(self, part: Part, label: str) -> tuple[Draw, Random]:
        self._draws[self._room, label] += 1
        draw = Draw(self._room, part, label, self._draws[self._room, label])
        return draw, Random(f"{self._seed}/{draw}")

    def _tries(
        self,
        text: Text,
        random: Random,
        local: Mapping[str, str],
        several: bool = False,
        prose: bool = False,
    ) -> Iterator[str]:
        """What has been used least comes first, and then the theme's own before the common."""
        names, words = {**self.names, **local}, self.theme.words

        def look_up(name: str) -> str:
            if name in names:
                return names[name]
            some = (
                random.sample(words[name], (len(words[name]) + 1) // 2) if name in words else [""]
            )
            word = min(some, key=lambda each: (each in self._latest, self._uses[each]))
            self._latest.append(word)
            return filled(word, look_up, random, several, prose=False)

        usable = [t for t in text if all(n in names or n in words for n in names_in(t))]
        common = common_sentences()
        usable.sort(
            key=lambda t: (self._uses[t] + self._tired(t) / 2, t in common, random.random())
        )
        self._latest = [""]
        for nth in range(_TRIES if usable else 0):
            self._latest = [template := usable[nth % len(usable)]]
            yield filled(template, look_up, random, several, prose)
