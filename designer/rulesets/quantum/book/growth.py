"""The skills, Talents and spells due at each level (QD-03 to QD-05, QD-11, QD-12, QD-17)."""

from designer.rulebook.dice import Dice
from designer.rulesets.quantum.book import lists
from designer.rulesets.quantum.book.lists import Skill, SpellId, Talent
from designer.rulesets.quantum.book.stats import LEAST_SKILL, MOST_STAMINA, MOST_XP, HeroStats

_FIRST_POINTS, _SPELLS_A_CIRCLE = 3, 2


def points_left(hero: HeroStats) -> int:
    """The skill points still to spend. Physical lost to maiming does not come back."""
    spent: int = sum(getattr(hero, skill) for skill in lists.SKILLS)
    return _FIRST_POINTS + hero.level // 2 - spent - hero.maimed


def talents_left(hero: HeroStats) -> int:
    owed = (hero.kin == "human") + (hero.level - 1) // 2
    return owed - len(hero.talents) - len(hero.own_talents)


def spells_left(hero: HeroStats, circle: int) -> int:
    known = sum(lists.SPELL[spell].circle == circle for spell in hero.spells)
    return _SPELLS_A_CIRCLE * (circle <= hero.circles) - known


def may_take(hero: HeroStats, talent: Talent) -> bool:
    return hero.circles < len(lists.CIRCLES) if talent == "sorcerer" else talent not in hero.talents


def trained(hero: HeroStats, skill: Skill) -> HeroStats:
    """With 1 more in a skill. Physical adds to Stamina only at level 1 (QD-06, QD-R19)."""
    stamina = min(hero.stamina + (skill == "physical" and hero.level == 1), MOST_STAMINA)
    return hero.but(**{skill: getattr(hero, skill) + 1}, stamina=stamina)


def with_talent(hero: HeroStats, talent: Talent) -> HeroStats:
    return hero.but(talents=(*hero.talents, talent))


def with_spell(hero: HeroStats, spell: SpellId) -> HeroStats:
    """With a spell added, or taken away if it is already known."""
    others = [known for known in hero.spells if known != spell]
    return hero.but(spells=others if spell in hero.spells else (*others, spell))


def after_delve(hero: HeroStats, xp: int, maimed: int) -> HeroStats:
    """With the XP that it earned, and without the Physical that Triage took."""
    lost = min(maimed, hero.physical - LEAST_SKILL)
    xp = min(hero.xp + xp, MOST_XP)
    return hero.but(xp=xp, physical=hero.physical - lost, maimed=hero.maimed + lost)


def levelled_up(hero: HeroStats, dice: Dice) -> HeroStats:
    stamina = min(hero.stamina + dice.roll(6, None, "for Stamina"), MOST_STAMINA)
    return hero.but(level=hero.level + 1, stamina=stamina)


def with_random_choices(hero: HeroStats, dice: Dice) -> HeroStats:
    """With every choice that is still open made by the dice."""
    while points_left(hero) > 0:
        hero = trained(hero, lists.SKILLS[dice.roll() - 1])
    while talents_left(hero) > 0:
        talents = [talent for talent in lists.TALENTS if may_take(hero, talent)]
        hero = with_talent(hero, talents[dice.roll(len(talents)) - 1])
    for circle in range(1, len(lists.CIRCLES) + 1):
        while spells_left(hero, circle) > 0:
            spells = [s.id for s in lists.SPELLS if s.circle == circle and s.id not in hero.spells]
            hero = with_spell(hero, spells[dice.roll(len(spells)) - 1])
    return hero
