"""Telling individuals apart, and making figures at random."""

from random import Random

from designer.content.figures.kinds import Kind, described, kinds
from designer.content.figures.pieces import swatches
from designer.model.recipe import Recipe


def individual(recipe: Recipe, kind: Kind, name: str, number: int) -> Recipe:
    """One of a kind, as its name or its number makes it."""
    if kind.varies and number:
        recipe = recipe.but(**({}, *kind.varies)[(number - 1) % (len(kind.varies) + 1)])
    return described(recipe, name, kind)


def surprise(random: Random, *, hero: bool = True) -> Recipe:
    """A random figure whose parts suit each other."""
    figure = random.choice([k.figure for k in kinds().values() if k.figure and k.folk == hero])
    return figure.but(main=random.choice(list(swatches()["cloth"])))
