"""The game's tactics, and what its party does between fights."""

from designer.engine.core.choices import Choice
from designer.engine.explore.waiting import AN_HOUR
from designer.engine.rules.goal_states import open_goals
from designer.engine.tactics.explore import SharedTactics
from designer.engine.tactics.fight import stalemate
from designer.rulesets.d8.rules import explore_actions as actions
from designer.rulesets.d8.rules.explore_actions import Exploring, Use, present
from designer.rulesets.d8.rules.items import free_slots
from designer.rulesets.d8.rules.magic import to_relearn
from designer.rulesets.d8.rules.state import D8Table, Fighter
from designer.rulesets.d8.tactics.fight import advise, reason_to_run
from designer.rulesets.d8.tactics.questions import answer

_SHARE_LOST = {"cautious": 0.2, "standard": 0.5, "reckless": 2.0}
"""How much of the party must be dead before the rest go home."""
_STUDY_HOURS = {"cautious": 8, "standard": 4, "reckless": 0}
"""How long a party will spend studying in one delve."""


class D8Tactics(SharedTactics[Fighter, D8Table]):
    fight = staticmethod(advise)
    answer = staticmethod(answer)

    def marching_order(self, hero: Fighter) -> tuple[int, ...]:
        """The strongest and best armoured goes first."""
        return -hero.armour - hero.thews, -hero.id

    def reason_to_flee(self, table: D8Table, hero: Fighter) -> str:
        return reason_to_run(table) or stalemate(table)

    def should_retreat(self, table: D8Table) -> str:
        dead = sum(hero.fallen for hero in table.party)
        too_many = dead and dead >= _SHARE_LOST[table.players.temper] * len(table.party)
        return "It has lost too many friends to go on" if too_many else ""

    def recovery(self, turn: Exploring) -> Choice | None:
        """Take up better weapons, mend the badly hurt, and get spells back."""
        table = turn.table
        if actions.BREATHE.targets(turn):
            return Choice(actions.BREATHE.verb)
        if change := _better_weapon(table):
            return change
        if table.retreating or table.delve.room or not open_goals(table):
            return None
        tries = table.known.tries.items()
        hours = sum(
            n for (verb, _), n in tries if verb in (actions.Rest.verb, actions.MEMORISE.verb)
        )
        has_time = hours < _STUDY_HOURS[table.players.temper]
        return _mend(turn, has_time) or (_study(table) if has_time else None)


def _better_weapon(table: D8Table) -> Choice | None:
    for hero in table.heroes:
        for place, weapon in enumerate(hero.kit.weapons):
            better = weapon.grip == hero.held.grip and weapon.bonus > hero.held.bonus
            if better and hero in present(table):
                return Choice(actions.WIELD.verb, Use(hero, place, hero).packed(table))
    return None


def _mend(turn: Exploring, has_time: bool) -> Choice | None:
    """Mend the worst hurt. The last Mend is kept for the dying, unless it can be learnt again."""
    heroes = turn.table.heroes
    worst = min(heroes, key=lambda hero: hero.luck - hero.full_luck)
    for hero in heroes if worst.full_luck - worst.luck > 3 else ():
        mends = [place for place, spell in enumerate(hero.memorised) if spell.kind == "mend"]
        if len(mends) > (0 if has_time else 1):
            target = Use(hero, mends[0], worst).packed(turn.table)
            if target in actions.CAST.targets(turn):
                return Choice(actions.CAST.verb, target)
    return None


def _study(table: D8Table) -> Choice | None:
    """Get back the spells that were cast, and then learn any new one that is not too hard."""
    if any(to_relearn(hero) and free_slots(table, hero) > 0 for hero in table.heroes):
        return AN_HOUR
    for hero in table.heroes:
        for place, spell in enumerate(hero.kit.libram):
            new = spell not in hero.memorised and spell.level <= hero.wizardry + 2
            if new and free_slots(table, hero) > 0 and hero in present(table):
                return Choice(actions.MEMORISE.verb, Use(hero, place, hero).packed(table))
    return None
