"""Figures from names, by the words in `resources/figures/kinds/`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from pydantic import Field

from designer.content.figures.pieces import swatches, tables_in
from designer.model.base import Frozen
from designer.model.recipe import Recipe

Changes = Mapping[str, str]
"""Some of a recipe's fields."""

_UNKNOWN = "stranger"
_JOINING = ("of", "the", "in", "with", "from")


class Kind(Frozen):
    """A creature, a trade or a describing word. `docs/figures/drawing.md` explains each field."""

    words: str = ""
    figure: Recipe | None = None
    trade: bool = False
    adds: Changes = Field(default_factory=dict)
    hero: Changes = Field(default_factory=dict)
    varies: tuple[Changes, ...] = ()
    folk: bool = False
    also_describes: bool = False
    has_quarry: bool = False


@cache
def kinds() -> dict[str, Kind]:
    return {key: Kind(**fields) for key, fields in tables_in("figures/kinds")}


def words_of(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+", name.casefold()))


@cache
def _phrases() -> dict[tuple[str, ...], Kind]:
    """A kind's own id outranks another's word, and either outranks a plural."""
    said = {words_of(word): kind for kind in kinds().values() for word in kind.words.split(",")}
    said |= {words_of(key): kind for key, kind in kinds().items()}
    said.pop((), None)
    return {(*words[:-1], words[-1] + "s"): kind for words, kind in said.items()} | said


def kinds_in(name: str) -> list[Kind]:
    """In the order of the name, taking the longest phrase at each word."""
    words, found = words_of(name), list[Kind]()
    previous: Kind | None = None
    while words:
        length = next((n for n in (3, 2) if words[:n] in _phrases()), 1)
        kind, words = _phrases().get(words[:length]) or _ending(words[0]), words[length:]
        is_followed = words and words[0] not in _JOINING and words[:1] not in _phrases()
        if kind and kind.has_quarry:
            if previous and _is_quarry(previous):
                found.pop()
                found = [k for k in found if not (k.also_describes and _is_quarry(k))]
            words = () if words[:1] == ("of",) else words
        previous = None if kind and kind.also_describes and is_followed else kind
        found += [previous] if previous else []
    return found


def _is_quarry(kind: Kind) -> bool:
    """A Goblin Hunter hunts goblins, but an Elf Hunter is an elf."""
    return kind.figure is not None and (kind.trade or not kind.folk)


def _ending(word: str) -> Kind | None:
    """The creature or hunter that ends a long word, as in hellhound or dragonslayer."""
    ends = (_phrases().get((word[start:],)) for start in range(3, len(word) - 3))
    return next((k for k in ends if k and k.figure and (k.has_quarry or not k.trade)), None)


def chief(found: Sequence[Kind]) -> Kind | None:
    """The last creature, or else the last trade: a wolf spider is a spider."""
    return min((k for k in reversed(found) if k.figure), key=lambda k: k.trade, default=None)


@lru_cache(maxsize=1024)
def kind_for(name: str, like: tuple[str, ...] = ()) -> Kind:
    """What a name says, or else what it is `like`, or else a mysterious stranger."""
    chiefs = (chief(kinds_in(each)) for each in (name, *like))
    return next(filter(None, chiefs), kinds()[_UNKNOWN])


def _described(recipe: Recipe, name: str, kind: Kind) -> Recipe:
    """With what the other words of its name add. A Red Knight is red only in dress."""
    is_person = recipe.skin in swatches()["skin"] and kind.folk
    for other in sorted(kinds_in(name), key=lambda each: not each.trade):
        if other is not kind:
            dyed = recipe.but(**other.adds)
            recipe = dyed.but(skin=recipe.skin) if is_person else dyed
    return recipe


@lru_cache(maxsize=1024)
def recipe_for(name: str, like: tuple[str, ...] = (), *, hero: bool = False) -> Recipe:
    """A fitting figure for any name, such as Frost Giant or Skeleton Archer."""
    kind = kind_for(name, like)
    assert kind.figure
    return _described(kind.figure.but(**kind.hero) if hero else kind.figure, name, kind)
