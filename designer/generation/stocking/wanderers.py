"""The table of wandering monsters. It is settled first, so every try is played with it."""

from math import sqrt

from designer.generation.stocking.bestiary import Breed
from designer.generation.stocking.survey import Survey
from designer.model.numbers import Wanderer, Wanderers

_MOST_ROWS = 3
_SHARE = 0.1
"""The might of those that come, for each hero, in a dungeon whose threat is 1."""
_ROOMS_A_ROLL = 3
"""At odds of 1 in 6, about two parties in three meet some in twelve rooms."""


def wanderers_for(survey: Survey) -> Wanderers:
    """The user's own, if there are any, or if only some rooms are being stocked."""
    own = survey.dungeon.wanderers
    if own.rows or not survey.whole or not survey.sites:
        return own
    might = _SHARE * survey.heroes * sqrt(survey.likely_threat)
    small = [breed for breed in _kinds(survey) if breed.entry.size == (1, 1)]
    small = [breed for breed in small if not breed.is_like(["caster"])] or small
    kinds = [breed for breed in small if breed.might <= might][-_MOST_ROWS:] or small[:1]
    rows = [
        Wanderer(
            entries={survey.dungeon.rules: kind.entry.id},
            most=min(max(int(might / kind.might), 1), survey.heroes, 3),
        )
        for kind in kinds
    ]
    if own != Wanderers() or not rows:
        return own.but(rows=rows)
    rooms = _ROOMS_A_ROLL * (2 if survey.order.difficulty == "easy" else 1)
    every = max(round(rooms * survey.bestiary.yardstick.turns / 5), 1) * 5
    return Wanderers(every=every, rows=tuple(rows))


def _kinds(survey: Survey) -> list[Breed]:
    """Those that the first level's theme sends wandering, or else those that live there."""
    level, bestiary = survey.sites[0].level, survey.bestiary
    named = (kind for kind in bestiary.kinds if kind.is_like(survey.themes[level].wanderers))
    dwellers = survey.dwellers[level]
    return [
        k for k in named if k.might <= 2 * dwellers[0].might and bestiary.is_fair_game(k)
    ] or dwellers
