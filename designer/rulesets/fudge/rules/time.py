"""What wears off, mends or kills as time goes by (FU-R15, FU-R16)."""

from designer.engine.core.parts import Timing
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.figures import change_sides, company, is_spared
from designer.rulesets.fudge.book.lists import SPELL_INFO
from designer.rulesets.fudge.book.settings import QUICK_SCRATCHES
from designer.rulesets.fudge.book.wounds import AFRAID, DYING, PARALYSED, POISONED, WOUND_NAMES
from designer.rulesets.fudge.rules.harm import clear_scratches, kill, update_helpless, worst_wound
from designer.rulesets.fudge.rules.items import hero_stats
from designer.rulesets.fudge.rules.light import tend_light
from designer.rulesets.fudge.rules.magic import unseal, update_invisibility
from designer.rulesets.fudge.rules.movement import stop_hiding
from designer.rulesets.fudge.rules.obstacles import log_misses
from designer.rulesets.fudge.rules.state import ROUND, FudgeFigure, FudgeTable

_WEEK = 7
_ENDINGS = {
    AFRAID: "is no longer afraid",
    PARALYSED: "can move again",
    POISONED: "dies of the venom",
    DYING: "dies for want of tending",
    "sleep": "wakes up",
    "charm": "shakes off the Charm",
}


def wear_off(table: FudgeTable) -> None:
    state, now = table.state, table.clock.seconds
    for figure in (*company(table), *table.monsters):
        for effect in [e for e, until in figure.effects.items() if until <= now]:
            if not figure.fallen:
                end_effect(table, figure, effect)
    for lure in [lure for lure in state.lures if lure.until <= now]:
        state.lures.remove(lure)
        table.say(f"{SPELL_INFO[lure.spell].name} fades")
    for door in [door for door, until in state.sealed.items() if until <= now]:
        unseal(table, door)
    tend_light(table)


def end_effect(table: FudgeTable, figure: FudgeFigure, effect: str) -> None:
    del figure.effects[effect]
    words = _ENDINGS.get(effect) or f"feels {SPELL_INFO[effect].name} wear off"
    if effect in (POISONED, DYING) and is_spared(table, figure):
        words = "faints"
    table.say(figure, words)
    if effect in (POISONED, DYING):
        kill(table, figure, 0)
        return
    if effect == "charm":
        change_sides(table, figure)
    figure.asleep &= effect != "sleep"
    figure.flying &= effect != "levitate"
    if effect == "invisibility":
        figure.hidden = figure.hiding
    update_helpless(figure)
    update_invisibility(table)
    update_sight(table)


def _dawn(table: FudgeTable) -> None:
    table.say("A new day dawns")
    for figure in (*company(table), *table.monsters):
        figure.kills.clear()
        if clear_scratches(figure) and figure.is_hero:
            table.say(figure, "has slept off every Scratch")
        figure.days_mending += 1
        if figure.wounds and figure.days_mending >= _WEEK:
            figure.wounds, figure.days_mending = [level - 1 for level in figure.wounds], 0
            update_helpless(figure)
            note = f"Now {WOUND_NAMES[worst_wound(figure)]}"
            table.say(figure, "is on the mend", note=note)
        if "cleric" in figure.abilities:
            figure.prayer, figure.may_pray = hero_stats(table, figure).prayer, True


class FudgeTiming(Timing[FudgeFigure, FudgeTable]):
    phases = ("Initiative", "Combat")
    round_seconds = ROUND
    turn_order = "Initiative sets the order in this game."
    paces_per_turn = 18
    set_out = staticmethod(tend_light)
    dawn = staticmethod(_dawn)

    def time_passes(self, table: FudgeTable, turns: int) -> None:
        log_misses(table)
        wear_off(table)

    def fight_goes_on(self, table: FudgeTable) -> bool:
        """While slime eats, a hero is asleep or afraid, or only Sleep holds a foe."""
        if any(h.slimed or h.asleep or AFRAID in h.effects for h in company(table)):
            return True
        held = (m for m in table.monsters if m.in_sight and "sleep" in m.effects)
        return not table.retreating and any(held)

    def after_fight(self, table: FudgeTable) -> None:
        table.state.fighting = False
        for hero in company(table):
            hero.has_turned, hero.task = False, ""
            if hero.hiding:
                stop_hiding(table, hero)
            if QUICK_SCRATCHES in table.delve.house_rules and clear_scratches(hero):
                table.say(hero, "shakes off every Scratch")
