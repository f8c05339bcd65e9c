"""One round against one monster, and the points that a kill banks (KZ-08 to KZ-12)."""

from designer.engine.core.choices import Play
from designer.rulesets.kazuhiko.book.settings import TROLL_FEEDS
from designer.rulesets.kazuhiko.book.stats import Attribute
from designer.rulesets.kazuhiko.rules.harm import regenerate, slay, wound
from designer.rulesets.kazuhiko.rules.rolls import Contest, lead_over, roll_contest
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable


def attack(table: KazuhikoTable, hero: Creature, monster: Creature, contest: Contest) -> Play[None]:
    """The higher roll kills the monster, or costs the hero a life."""
    margin = yield from roll_contest(table, hero, contest)
    table.clock.note_activity()
    if monster.id not in table.state.fought:
        table.state.fought.append(monster.id)
    if margin < 0:
        wound(table, hero, 1, monster.id)
    elif margin > 0:
        table.credit(hero, "hit")
        slay(table, monster, hero.id)
        bank(table, hero, contest.attribute, monster.scores[contest.attribute])
        if TROLL_FEEDS in table.delve.house_rules:
            regenerate(table, hero)


def free_attack(table: KazuhikoTable, monster: Creature, hero: Creature) -> Play[None]:
    """An event's attack. The monster uses its better attribute, and is in no danger."""
    attribute = min(monster.scores, key=lambda each: lead_over(table, hero, monster, each))
    verdicts = ("Unhurt", "Unhurt", "Hit")
    contest = Contest("fends off", attribute, monster.scores[attribute], verdicts, 1, monster)
    if (yield from roll_contest(table, hero, contest)) < 0:
        wound(table, hero, 1, monster.id)


def bank(table: KazuhikoTable, hero: Creature, attribute: Attribute, points: int) -> None:
    hero.banked[attribute] += points
    note = f"That makes {hero.banked[attribute]}, and {table.settings.price} buy a point"
    table.say(hero, f"banks {points} {attribute}", note=note)
