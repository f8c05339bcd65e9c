"""The tactics of a party between fights. Nothing here changes the table."""

from designer.engine.decisions import Choice
from designer.engine.waiting import AN_HOUR
from designer.rulesets.d8 import magic
from designer.rulesets.d8.camp import Breathe, Cast, Memorise, Rest, Wield, present
from designer.rulesets.d8.figures import D8Table, free_slots

_HOURS = {"cautious": 8, "standard": 4, "reckless": 0}
"""How much study a party will sit through in one delve."""


def recovery(table: D8Table) -> Choice | None:
    """Take up better weapons, mend the badly hurt, and get spells back."""
    if Breathe().targets(table):
        return Choice(Breathe.verb)
    for hero in table.heroes:
        for place, weapon in enumerate(hero.kit.weapons):
            better = weapon.grip == hero.held.grip and weapon.bonus > hero.held.bonus
            if better and hero in present(table):
                return Wield().choice(hero, place, hero)
    hours = sum(n for (verb, _), n in table.tries.items() if verb in (Rest.verb, Memorise.verb))
    quest = table.delve.quest
    if table.retreating or table.delve.room or quest.met(table):
        return None
    patient = hours < _HOURS[table.delve.tactics]
    worst = min(table.heroes, key=lambda hero: hero.luck - hero.full_luck)
    for hero in table.heroes:
        mends = [place for place, spell in enumerate(hero.memorised) if spell.kind == "mend"]
        # The last Mend is for the dying, unless there is time to learn it again.
        if worst.full_luck - worst.luck > 3 and len(mends) > (not patient):
            mend = Cast().choice(hero, mends[0], worst)
            if mend.target in Cast().targets(table):
                return mend
    if not patient:
        return None
    if any(magic.to_relearn(hero) and free_slots(table, hero) > 0 for hero in table.heroes):
        return AN_HOUR
    for hero in (hero for hero in table.heroes if hero.kit.libram):
        for place, spell in enumerate(hero.kit.libram):
            new = spell not in hero.memorised and spell.level <= hero.wizardry + 2
            if new and free_slots(table, hero) > 0 and hero in present(table):
                return Memorise().choice(hero, place, hero)
    return None
