"""The game's tactics, and what its party does between fights."""

from collections.abc import Iterator

from designer.engine.core.choices import Choice
from designer.engine.core.clock import PATIENCE
from designer.engine.explore.waiting import AN_HOUR, TEN_MINUTES, UNTIL_DAWN
from designer.engine.rules.figures import company
from designer.engine.rules.goal_states import open_goals
from designer.engine.rules.routes import Routes
from designer.engine.rules.time import DAY, HOUR, day_of
from designer.engine.tactics.explore import SharedTactics
from designer.engine.tactics.fight import stalemate
from designer.rulesets.fudge.book import wounds
from designer.rulesets.fudge.rules import explore_actions
from designer.rulesets.fudge.rules.harm import scratches, worst_wound
from designer.rulesets.fudge.rules.magic import CAST
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, able_heroes
from designer.rulesets.fudge.tactics.fight import advise, can_harm, depleted, reason_to_run

_MOST_NIGHTS = 3


class FudgeTactics(SharedTactics[FudgeFigure, FudgeTable]):
    fight = staticmethod(advise)
    will_fight = staticmethod(can_harm)

    def marching_order(self, hero: FudgeFigure) -> tuple[int, ...]:
        """The best armoured lead."""
        return not hero.is_hero, worst_wound(hero) >= wounds.VERY_HURT, -hero.ddf, -hero.id

    def reason_to_flee(self, table: FudgeTable, hero: FudgeFigure) -> str:
        return reason_to_run(table) or stalemate(table)

    def recovery(self, turn: explore_actions.Exploring) -> Choice | None:
        tries = turn.table.known.tries
        fresh = (c for c in _remedies(turn.table) if tries.get(c[:2], 0) < 2 * PATIENCE)
        return next(filter(turn.allows, fresh), None)

    def should_retreat(self, table: FudgeTable) -> str:
        temper = table.players.temper
        if temper == "reckless":
            return ""
        margin = DAY if temper == "cautious" else 12 * HOUR
        for hero in company(table):
            fatal_at = hero.effects.get(wounds.POISONED)
            if fatal_at is not None and fatal_at - table.clock.seconds <= margin:
                return f"{hero.name} needs a cure for the venom"
        return "Too few of them can still fight" if depleted(table) else ""

    def short_of_light(self, table: FudgeTable) -> bool:
        if table.light or table.state.doused or table.delve.lighting.throughout:
            return False
        blind = not any("infravision" in hero.abilities for hero in able_heroes(table))
        return blind and table.players.temper != "reckless"


def _remedies(table: FudgeTable) -> Iterator[Choice]:
    dying = (hero for hero in company(table) if wounds.DYING in hero.effects)
    yield from (Choice(explore_actions.Tend.verb, hero.id) for hero in dying)
    for pit in table.known.traps.values():
        below = explore_actions.ClimbOut().below(table, pit.id) if pit.leads_to else ()
        if 0 < len(below) < len(table.heroes) and _is_split(table):
            yield Choice(explore_actions.ClimbOut.verb, pit.id)
    for hero in able_heroes(table):
        if hero.spell_book and _should_memorise(table, hero):
            yield Choice(explore_actions.MEMORISE.verb, hero.id)
        if "wizards-key" in hero.memorised:
            yield Choice(f"{CAST}wizards-key", hero.id)
        if hero.prayer == "healing-hands" and any(len(f.wounds) > 1 for f in table.heroes):
            view = table.view(hero.tile)
            if any(scratches(f) > 1 and f.tile in view for f in table.heroes):
                yield Choice(CAST + hero.prayer, hero.id)
    if table.state.sealed:
        yield TEN_MINUTES
    patient = not table.retreating and table.players.temper != "reckless"
    if patient and table.clock.days < _MOST_NIGHTS:
        yield from _waits(table)


def _is_split(table: FudgeTable) -> bool:
    routes = Routes(table, table.heroes[0].tile)
    return any(routes.safe.path(hero.tiles) is None for hero in table.heroes[1:])


def _should_memorise(table: FudgeTable, hero: FudgeFigure) -> bool:
    """A spell that somebody chose is kept, unless a Wizard's Lock is in the way."""
    if hero.memorised and ("wizards-key" in hero.memorised or "wizards-key" not in hero.spell_book):
        return False
    return not hero.memorised or explore_actions.wanted_spell(table, hero) == "wizards-key"


def _waits(table: FudgeTable) -> Iterator[Choice]:
    """Wait out paralysis, or a cautious party's Scratches, if nobody would die of the delay."""
    everybody = company(table)
    if any(wounds.POISONED in hero.effects or wounds.DYING in hero.effects for hero in everybody):
        return
    if any(m.in_sight and not m.neutral for m in table.monsters) or not open_goals(table):
        return
    paralysed = (hero for hero in everybody if wounds.PARALYSED in hero.effects)
    recovering = (hero for hero in paralysed if worst_wound(hero) < wounds.INCAPACITATED)
    paralysed_until = [hero.effects[wounds.PARALYSED] for hero in recovering]
    if paralysed_until:
        yield UNTIL_DAWN if day_of(max(paralysed_until)) > table.clock.days else AN_HOUR
    elif table.players.temper == "cautious" and any(scratches(hero) > 2 for hero in everybody):
        yield UNTIL_DAWN
