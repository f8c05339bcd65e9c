"""The tactics of a party between fights. Nothing here changes the table."""

from designer.engine.decisions import Choice
from designer.engine.waiting import TEN_MINUTES, UNTIL_DAWN
from designer.rulesets.quantum.deeds import CASTS, Drink, cellarer
from designer.rulesets.quantum.figures import QuantumTable, expedition
from designer.rulesets.quantum.gear import carried
from designer.rulesets.quantum.hardship import turns_to_rest
from designer.rulesets.quantum.harm import can_mend
from designer.rulesets.quantum.tactics import battered, flagging

_MOST_NIGHTS = 2
"""That the tactics will spend in one dungeon."""


def recovery(table: QuantumTable) -> Choice | None:
    """Rest is free, spells are a risk, potions run out, and a night is the last resort."""
    reckless = table.delve.tactics == "reckless"
    hurt = [hero for hero in table.heroes if can_mend(hero)]
    if turns_to_rest(table) <= -reckless or any(hero.winded for hero in hurt):
        return TEN_MINUTES
    dark = not (table.light or table.delve.lighting.throughout)
    weak = [hero for hero in hurt if 2 * hero.stamina <= hero.full]
    for deed in reversed(CASTS) if weak or dark else ():
        if (caster := deed.caster(table)) and caster.skills["lore"] > 0 and not caster.laid_up:
            if deed.spell.kind == "light" and dark:
                return Choice(deed.verb, caster.id)
            if deed.spell.kind == "heal" and (wanting := [h for h in weak if not h.soothed]):
                return Choice(deed.verb, wanting[0].id)
    if not weak or reckless or table.retreating or battered(table) or table.delve.quest.met(table):
        return None
    if (worst := next(filter(flagging, weak), None)) and cellarer(table):
        return Choice(Drink.verb, worst.id)
    fed = [hero for hero in weak if carried(table, hero, "provisions")]
    worn_out = len(fed) >= (1 if table.delve.tactics == "cautious" else len(table.heroes) / 2)
    return UNTIL_DAWN if worn_out and expedition(table).nights < _MOST_NIGHTS else None
