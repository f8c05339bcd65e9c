"""What a theme file holds. `docs/adventures/themes.md` describes it for those who write one."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from designer.content.props import prop_kinds
from designer.generation.building.designs import Furniture, RoomDesign
from designer.generation.outline import Beat
from designer.generation.templates import names_in
from designer.model.base import Frozen, Name

STORY_NAMES = {"villain", "he", "him", "his", "want", "captive", "prize", "lieutenant", "token"}
"""Blanks that are the same all through one adventure."""
LOCAL_NAMES = {"it", "who", "doing", "thing", "room", "other_room", "clue", "answer", "hero"}
"""Blanks that are filled to suit one sentence."""
_FURNITURE = re.compile(r"\s*(\d{1,2})(?:\s*[-–]\s*(\d{1,2}))?\s+([\w-]+)\s+(.*?)\s*")


def unknown(what: str, word: str, known: set[str]) -> ValueError:
    guess = "".join(f". Did you mean “{close}”?" for close in get_close_matches(word, known, 1))
    return ValueError(f"there is no {what} called “{word}”{guess}")


def _has_known_blanks(template: str, info: ValidationInfo) -> str:
    known = (info.context or set()) | STORY_NAMES | LOCAL_NAMES
    for name in names_in(template):
        if name not in known:
            raise unknown("list of words", name, known)
    return template.strip()


def _is_a_prop(kind: str) -> str:
    if (kind := kind.strip().casefold().replace(" ", "-")) not in prop_kinds():
        raise unknown("prop", kind, set(prop_kinds()))
    return kind


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _furniture(line: object) -> object:
    if not (isinstance(line, str) and (found := _FURNITURE.fullmatch(line))):
        raise ValueError("must be a number, a prop and a place, as in “2-4 chair around”")
    fewest, most, prop, at = found.groups()
    count = sorted((int(fewest), int(most or fewest)))
    return {"prop": _is_a_prop(prop), "at": at.casefold(), "count": count}


Template = Annotated[str, Field(max_length=2_000), AfterValidator(_has_known_blanks)]
Text = Annotated[tuple[Template, ...], BeforeValidator(_as_list)]
"""One of them is used."""
SomeText = Annotated[Text, Field(min_length=1)]
Words = Annotated[tuple[Name, ...], BeforeValidator(_as_list)]
PropId = Annotated[str, AfterValidator(_is_a_prop)]
Folk = Literal["villager", "child", "merchant", "sage"]


class Feature(Frozen):
    """Something in a room that a hero can use."""

    name: Name = Field(min_length=1)
    prop: PropId
    seen: SomeText
    action: SomeText
    done: SomeText
    failed: Text = ()
    gives: Literal["", "gold", "healing", "rest", "warning", "map"] = ""
    hero: Name = ""
    """For a feat: the word of `Entry.like` that it suits. Without one, it suits anybody."""


class Villain(Frozen):
    name: SomeText
    she: bool = False
    kinds: Words = ()
    """Words of `Entry.like`, best first."""


class Plot(Frozen):
    goal: Literal["rescue", "recover", "stop", "escape"]
    title: SomeText
    want: SomeText
    hook: SomeText
    background: SomeText
    goal_words: SomeText
    challenge: SomeText
    victory: SomeText
    retreat: SomeText
    wipe: Text = ()
    captive: Text = ()
    captive_kind: Folk = "villager"
    captive_says: Text = ()
    prize: Text = ()
    device: Feature | None = None
    """What stops the plan, or opens the way out, once the villain's key is used on it."""

    @model_validator(mode="after")
    def _has_what_its_goal_needs(self) -> Self:
        needed = {"rescue": "captive", "recover": "prize"}.get(self.goal, "device")
        if not getattr(self, needed):
            raise ValueError(f"a plot whose goal is “{self.goal}” needs a “{needed}”")
        return self


class Twist(Frozen):
    """A letter tells of it. A `token` lies hidden, except for a turncoat, who needs the letter."""

    kind: Literal["soft spot", "weakness", "turncoat"]
    secret: SomeText
    letter_title: SomeText
    letter: SomeText
    token: Text = ("keepsake",)
    action: SomeText
    done: SomeText
    ending: Text = ()


class Person(Frozen):
    """A lieutenant or a friendly character, who can be won over with one `thing`."""

    name: SomeText
    kind: Folk = "villager"
    """Of a friendly one."""
    want: SomeText
    says: SomeText
    thing: SomeText
    thanks: SomeText


class Setback(Frozen):
    name: Name = Field(min_length=1)
    done: SomeText
    failed: SomeText


class Riddle(Frozen):
    question: SomeText
    answer: Name = Field(min_length=1)
    clue: SomeText


class Purpose(RoomDesign):
    """A kind of room."""

    purpose: Name = Field(min_length=1)
    name: SomeText
    beats: Annotated[tuple[Beat, ...], BeforeValidator(_as_list), Field(min_length=1)]
    furniture: tuple[Annotated[Furniture, BeforeValidator(_furniture)], ...] = ()
    text: SomeText
    doing: Text = ()
    props: Mapping[PropId, Text] = Field(default_factory=dict)


class DungeonTheme(Frozen):
    id: Name = ""
    """The name of its file."""
    name: Name = Field(min_length=1)
    about: Name = ""
    caves: bool = False
    dwellers: Words = ()
    """Words of `Entry.like`."""
    wanderers: Words = ()
    signs: Words = ()
    """Words by which a room key gives it away."""
    names: Mapping[Name, SomeText] = Field(default_factory=dict)
    """Each is drawn once for an adventure."""
    words: Mapping[Name, SomeText] = Field(default_factory=dict)
    """Each is drawn afresh for every blank."""
    running_jokes: Words = ()
    """The lists of `words` that would be tiresome in every sentence."""
    lines: Mapping[Name, Text] = Field(default_factory=dict)
    props: Mapping[PropId, Text] = Field(default_factory=dict)
    grounds: Mapping[Name, Text] = Field(default_factory=dict)
    traps: Mapping[Name, Text] = Field(default_factory=dict)
    villains: tuple[Villain, ...] = ()
    plots: tuple[Plot, ...] = ()
    twists: tuple[Twist, ...] = ()
    lieutenants: tuple[Person, ...] = ()
    characters: tuple[Person, ...] = ()
    rooms: tuple[Purpose, ...] = ()
    hiding_places: tuple[Feature, ...] = ()
    curiosities: tuple[Feature, ...] = ()
    feats: tuple[Feature, ...] = ()
    levers: tuple[Feature, ...] = ()
    riddlers: tuple[Feature, ...] = ()
    clues: tuple[Feature, ...] = ()
    secret_signs: tuple[Feature, ...] = ()
    setbacks: tuple[Setback, ...] = ()
    riddles: tuple[Riddle, ...] = ()

    @property
    def features(self) -> tuple[Feature, ...]:
        devices = (plot.device for plot in self.plots if plot.device)
        things = (*self.hiding_places, *self.curiosities, *self.feats, *self.levers)
        return (*devices, *things, *self.riddlers, *self.clues, *self.secret_signs)
