"""The pages of the figure maker: what each offers, as the figure that it would give."""

from typing import NamedTuple

from designer.content.figures.kinds import kinds, recipe_for
from designer.content.figures.pieces import colour_called, pieces, slots_of, spoken, swatches
from designer.drawing.figures.render import alone, dyes_of, full_length, portrait
from designer.drawing.scene import Item, placed
from designer.model.recipe import DYES, Dye, Recipe, Slot

PAGES: dict[Slot | None, str] = {
    None: "Start",
    "body": "Body",
    "head": "Head",
    "face": "Face",
    "hair": "Hair",
    "beard": "Beard",
    "hat": "Hat",
    "clothes": "Clothes",
    "right": "Hand 1",
    "left": "Hand 2",
    "back": "Back",
    "tail": "Tail",
}
"""The first has whole figures."""

_SIGNS = {"body": "dragon", "head": "goblin", "face": "laughing", "hair": "plaits"}
_SIGNS |= {"beard": "long", "hat": "wizard-hat", "clothes": "starry-robe", "right": "sword"}
_SIGNS |= {"left": "shield", "back": "bat-wings", "tail": "lizard"}
_IN_THE_WAY: dict[Slot | None, tuple[str, ...]] = {
    "head": ("hat", "beard"),
    "face": ("hat", "beard"),
    "hair": ("hat",),
    "beard": ("hat",),
    "clothes": ("right", "left", "beard", "hat"),
    "back": ("right", "left", "hat"),
    "tail": ("right", "left", "back", "hat"),
}
"""What is left out of a page's pictures, so that its own part shows."""
_PLAIN = Recipe(head="round", face="smile", clothes="tunic")


class Choice(NamedTuple):
    name: str
    recipe: Recipe
    bare: bool = False
    """It takes the part away."""


def whole_figures(search: str, *, hero: bool) -> list[Choice]:
    """People come first for a hero, and last for a monster. A search is by the start of a word."""
    found = []
    for key, kind in sorted(kinds().items(), key=lambda item: item[1].folk != hero):
        words = " " + f"{key} {kind.words}".replace("-", " ").replace(",", " ").casefold()
        if kind.figure and all(f" {word}" in words for word in search.casefold().split()):
            found.append(Choice(spoken(key), kind.figure.but(**kind.hero if hero else {})))
    return sorted(found, key=lambda choice: choice.name.casefold() != search.strip().casefold())


def choices(recipe: Recipe, slot: Slot) -> list[Choice]:
    if slot == "body":
        bodies = sorted(pieces(slot).items(), key=lambda item: not item[1].anchor("head"))
        return [Choice(body.name, _with_body(recipe, key)) for key, body in bodies]
    parts = [Choice(part.name, recipe.but(**{slot: key})) for key, part in pieces(slot).items()]
    is_person = dyes_of(recipe)["skin"] in swatches()["skin"]
    if slot in ("head", "face") or (slot == "clothes" and is_person):
        return parts
    return [Choice("None", recipe.but(**{slot: ""}), bare=True), *parts]


def _with_body(recipe: Recipe, key: str) -> Recipe:
    """A beast comes in its own colours, and a beast that stands up gets a face and clothes."""
    changed = recipe.but(body=key)
    if key == recipe.body or ("head" in slots_of(changed) and "head" in slots_of(recipe)):
        return changed
    changed = changed.but(**{dye: "" for dye in DYES if colour_called(getattr(recipe, dye))})
    if "head" in slots_of(changed) and not recipe.head:
        return changed.but(**{k: v for k, v in _PLAIN if not getattr(recipe, k)})
    return changed


def sign_of(page: Slot | None) -> Recipe:
    """The figure on a page's button."""
    if page is None:
        return recipe_for("Fighter", hero=True)
    return _PLAIN.but(**{page: _SIGNS[page]})


def has_page(recipe: Recipe, slot: Slot | None) -> bool:
    """Whether a part there could show. A beast has no hands, and a skull has its own face."""
    if slot is None:
        return True
    head = pieces("head").get(recipe.head)
    return slot in slots_of(recipe) and not (head and slot in head.hides and slot != "hat")


def shows_dye(recipe: Recipe, dye: Dye) -> bool:
    other = recipe.but(**{dye: "pink" if dyes_of(recipe)[dye] != "pink" else "teal"})
    return full_length(other).items != full_length(recipe).items


def sample(recipe: Recipe, slot: Slot | None) -> Item:
    """A picture of that part of it, for the unit square about the origin."""
    recipe = recipe.but(**dict.fromkeys(_IN_THE_WAY.get(slot, ()), ""))
    if slot in ("head", "face", "hair", "beard"):
        return placed([portrait(recipe)], (0, 0), 1.15 if slot == "face" else 0.95)
    if slot in ("right", "left") and getattr(recipe, slot):
        return alone(recipe, slot).fitted((0, 0), 0.66, 0.84)
    if slot == "hat" and "head" in slots_of(recipe):
        bust = full_length(recipe.but(right="", left="", back="", tail=""))
        return bust.fitted((0, 0.33), 1.3, 1.56)
    return full_length(recipe).fitted((0, 0), 0.92, 0.92, stand=True)
