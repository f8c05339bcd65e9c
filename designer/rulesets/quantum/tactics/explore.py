"""The game's tactics, and what its party does between fights."""

from collections.abc import Set

from designer.engine.core.choices import Choice
from designer.engine.explore.waiting import TEN_MINUTES, UNTIL_DAWN
from designer.engine.fight.turn import known_foes
from designer.engine.rules.goal_states import open_goals
from designer.engine.tactics.explore import SharedTactics
from designer.engine.tactics.fight import stalemate
from designer.rulesets.quantum.book.lists import Spell
from designer.rulesets.quantum.rules.actions import DRINK
from designer.rulesets.quantum.rules.explore_actions import CASTS, Exploring, potion_owner
from designer.rulesets.quantum.rules.harm import can_heal
from designer.rulesets.quantum.rules.items import carried
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable
from designer.rulesets.quantum.rules.time import needs_light, turns_to_rest
from designer.rulesets.quantum.tactics import fight, questions
from designer.rulesets.quantum.tactics.fight import badly_hurt, outmatched, too_many_down

_MOST_NIGHTS = 2
"""The most nights that the tactics will spend in one dungeon."""


def _worth_casting(table: QuantumTable, caster: Fighter, spell: Spell) -> bool:
    """Between fights nobody risks a Mishap on a spell that fails more often than not."""
    return fight.casting_chance(table, caster, spell) >= 0.5


class QuantumTactics(SharedTactics[Fighter, QuantumTable]):
    answer = staticmethod(questions.answer)
    will_fight = staticmethod(fight.can_be_beaten)
    fight = staticmethod(fight.advise)

    def marching_order(self, hero: Fighter) -> tuple[int, ...]:
        """The best fighter who is still fit goes first."""
        return badly_hurt(hero), -hero.combat - hero.defense, -hero.id

    def reason_to_flee(self, table: QuantumTable, hero: Fighter) -> str:
        return outmatched(table, known_foes(table, hero)) or stalemate(table)

    def should_retreat(self, table: QuantumTable) -> str:
        return "Too many of its heroes are out of action" if too_many_down(table) else ""

    def invulnerable(self, table: QuantumTable, monster: Fighter, items: Set[str]) -> str:
        magic = any(table.item(item).magic for item in items)
        if magic or any(fight.can_ever_harm(hero, monster) for hero in table.party):
            return ""
        return "It takes a spell, a blessing or a magic weapon. Leave a Rune sword to be found."

    def recovery(self, turn: Exploring) -> Choice | None:
        """The cheapest way to recover: a short rest, a spell, a potion, and last a night."""
        table = turn.table
        reckless = table.players.temper == "reckless"
        hurt = [hero for hero in table.heroes if can_heal(hero)]
        if turns_to_rest(table) <= -reckless or any(hero.needs_rest for hero in hurt):
            return TEN_MINUTES
        dark = needs_light(table)
        weak = [hero for hero in hurt if 2 * hero.stamina <= hero.full]
        for cast in reversed(CASTS) if weak or dark else ():
            caster = cast.caster(table)
            if caster and not caster.days_in_bed and _worth_casting(table, caster, cast.spell):
                if cast.spell.kind == "light" and dark:
                    return Choice(cast.verb, caster.id)
                unhealed = [hero for hero in weak if not hero.healed_by_spell]
                if cast.spell.kind == "heal" and unhealed:
                    return Choice(cast.verb, unhealed[0].id)
        if (
            not weak
            or reckless
            or table.retreating
            or too_many_down(table)
            or not open_goals(table)
        ):
            return None
        if (worst := next(filter(badly_hurt, weak), None)) and potion_owner(table):
            return Choice(DRINK.verb, worst.id)
        fed = [hero for hero in weak if carried(table, hero, "provisions")]
        worn_out = len(fed) >= (1 if table.players.temper == "cautious" else len(table.heroes) / 2)
        return UNTIL_DAWN if worn_out and table.state.nights < _MOST_NIGHTS else None
