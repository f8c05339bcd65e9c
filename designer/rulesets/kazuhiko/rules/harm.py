"""Life lost and gained, and monsters killed (KZ-10, KZ-11, KZ-20, KZ-22)."""

from designer.engine.core.choices import Choice, Option, Play, Question
from designer.engine.core.words import phrase
from designer.engine.rules.figures import die
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable

LIFE, LUCK = Choice("life"), Choice("luck")
LIFE_OR_LUCK = "life or luck"
"""The topic of the question which of the two a Cat gains."""


def wound(table: KazuhikoTable, hero: Creature, lost: int, cause: int) -> None:
    hero.life = max(hero.life - lost, 0)
    table.say(hero, f"loses {lost} life", note=f"{hero.life or 'None'} left")
    if not hero.life:
        die(table, hero, cause)


def slay(table: KazuhikoTable, monster: Creature, cause: int) -> None:
    """A monster is never merely hurt, so only its death counts as harm."""
    monster.life = 0
    table.clock.note_harm()
    die(table, monster, cause)


def regenerate(table: KazuhikoTable, hero: Creature) -> None:
    if hero.kin == "troll" and hero.life < table.settings.troll_life:
        hero.life += 1
        table.say(hero, "knits together", note=f"Life is now {hero.life}")


def gain_life(table: KazuhikoTable, hero: Creature) -> Play[None]:
    """One point. A Cat may take luck instead."""
    if hero.kin == "cat" and (yield _ask_life_or_luck(table, hero)) == LUCK:
        hero.luck += 1
        table.say(hero, "gains 1 luck", note=f"Luck is now {hero.luck}")
    else:
        hero.life += 1
        table.say(hero, "gains 1 life", note=f"Life is now {hero.life}")


def _ask_life_or_luck(table: KazuhikoTable, hero: Creature) -> Question:
    words = phrase(hero, " may take a point of life, or one of luck in its place.")
    options = Option(LIFE, "Take life"), Option(LUCK, "Take luck")
    return Question(table, hero, lambda: words, lambda: options, LIFE_OR_LUCK)
