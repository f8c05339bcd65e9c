"""Telling individuals apart, and making figures at random."""

from functools import cache
from random import Random

from designer.content.figures.kinds import Kind, chief, kinds, kinds_in, words_of
from designer.content.figures.pieces import pieces, slots_of, swatches, tables_in
from designer.model.base import Frozen
from designer.model.recipe import Recipe

_GREY_HAIR = ("silver", "snow")
_FAIR_HAIR = ("ginger", "blond", "chestnut")
_SCHEMES = (
    ("red", "yellow"), ("wine", "cream"), ("orange", "teal"), ("yellow", "blue"),
    ("green", "yellow"), ("forest", "orange"), ("teal", "cream"), ("sky", "pink"),
    ("blue", "yellow"), ("navy", "sky"), ("purple", "yellow"), ("pink", "purple"), ("black", "red"),
)  # fmt: skip
"""Main colours, each with a trim that goes with it."""


class Looks(Frozen):
    """The hair and faces that suit some names."""

    words: str
    endings: tuple[str, ...]
    hair: tuple[str, ...]
    faces: tuple[str, ...]
    beards: bool


@cache
def _looks() -> list[Looks]:
    return [Looks(**fields) for _, fields in tables_in("figures/folk")]


def _by_word(name: str) -> Looks | None:
    listed = (looks for word in words_of(name) for looks in _looks() if word in looks.words.split())
    return next(listed, None)


def _by_ending(name: str) -> Looks | None:
    words = words_of(name)
    return next((each for word in words for each in _looks() if word.endswith(each.endings)), None)


def _skin_for(name: str) -> str:
    """Listed names take the skin colours in turn, so that a party of the usual names is mixed."""
    skins, lists = list(swatches()["skin"]), (looks.words.split() for looks in _looks())
    places = (names.index(name.casefold()) for names in lists if name.casefold() in names)
    return next((skins[place % len(skins)] for place in places), "")


def individual(recipe: Recipe, kind: Kind, kind_name: str, name: str, number: int) -> Recipe:
    """One of a kind, as its name or its number makes it. The same name gives the same figure.

    A trade, a rank or an age in its name shows, as in Grukk the Cook. Red Meg is not made red.
    """
    recipe = _numbered(recipe, kind, number) if number else recipe
    said = [other for other in kinds_in(name) if other is not kind]
    trade = chief([other for other in said if other.trade])
    if trade and trade.figure:
        has_no_trade = kind.trade and kind.folk and not kind.adds and trade.folk
        same_size = {"body": recipe.body} if recipe.body != Recipe().body else {}
        recipe = trade.figure.but(**same_size) if has_no_trade else recipe.but(**trade.adds)
    implied = _by_word(kind_name)
    is_other_word = implied and kinds().get(kind_name.casefold()) is not kind
    if kind.folk and (name or number > 1 or is_other_word):
        random = Random(name.casefold() or f"{kind_name} {number}")
        looks = implied or _by_word(name) or _by_ending(name)
        recipe = _person(recipe, random, looks, _skin_for(name))
    for other in said:
        if not other.figure and ("hat" in other.adds or other.adds.keys() == {"locks"}):
            recipe = recipe.but(**other.adds)
    return recipe


def _numbered(recipe: Recipe, kind: Kind, number: int) -> Recipe:
    """What its kind's name has added is kept, so that Goblin Archer 2 still has a bow."""
    changes = ({}, *kind.varies)[(number - 1) % (len(kind.varies) + 1)]
    usual = (key for key in changes if getattr(recipe, key) == getattr(kind.figure, key))
    return recipe.but(**{key: changes[key] for key in usual})


def _person(recipe: Recipe, random: Random, looks: Looks | None = None, skin: str = "") -> Recipe:
    """With a skin, hair and face of their own. What marks their trade is kept."""
    skins = list(swatches()["skin"])
    skin = skin or random.choice(skins)
    looks = looks or random.choice(_looks())
    shades = [shade for shade in swatches()["locks"] if shade not in _GREY_HAIR]
    if skins.index(skin) > len(skins) // 2:
        shades = [shade for shade in shades if shade not in _FAIR_HAIR]
    plain = not recipe.face or any(recipe.face in each.faces for each in _looks())
    beard = recipe.beard if looks.beards else ""
    return recipe.but(
        skin=skin if recipe.skin in ("", *skins) else recipe.skin,
        locks=recipe.locks if recipe.locks in _GREY_HAIR else random.choice(shades),
        hair=recipe.hair if beard else random.choice(looks.hair),
        face=random.choice(looks.faces) if plain else recipe.face,
        beard=beard,
    )


def surprise(random: Random, *, hero: bool = True) -> Recipe:
    """A random figure whose parts suit each other: somebody, or some monster, with a trade."""
    figures = [(kind, kind.figure) for kind in kinds().values() if kind.figure]
    trades = [(kind, figure) for kind, figure in figures if kind.folk and "hat" in kind.adds]
    trade, outfit = random.choice(trades)
    if hero:
        outfit = outfit.but(**trade.hero)
        peoples = [figure for kind, figure in figures if kind.folk and not kind.trade]
        people = random.choice([outfit] * len(peoples) + peoples)
        recipe = outfit.but(body=people.body, head=people.head, back=outfit.back or people.back)
        recipe = _person(recipe.but(face="", skin=""), random)
    else:
        upright = random.random() < 0.75
        monsters = [figure for kind, figure in figures if not kind.folk and not kind.trade]
        recipe = random.choice([f for f in monsters if not upright or "right" in slots_of(f)])
        fitting = {slot: key for slot, key in trade.adds.items() if slot in slots_of(recipe)}
        recipe = recipe.but(**fitting, skin=random.choice(list(swatches()["hide"])))
    if "left" in slots_of(recipe) and random.random() < 0.3:
        recipe = recipe.but(left=random.choice(list(pieces("left"))))
    main, trim = random.choice(_SCHEMES)
    return recipe.but(main=main, trim=trim)
