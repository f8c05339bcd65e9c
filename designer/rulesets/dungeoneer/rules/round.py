"""The five phases of a round of a fight, and what happens between rounds."""

from designer.engine.core.choices import Play
from designer.engine.core.log import begin
from designer.engine.core.parts import Timing
from designer.engine.rules.awareness import update_sight
from designer.rulesets.dungeoneer.rules import time
from designer.rulesets.dungeoneer.rules.actions.skills import skill_phase
from designer.rulesets.dungeoneer.rules.attack import combat_phase
from designer.rulesets.dungeoneer.rules.harm import needs_turns_counted, recover, wear_off
from designer.rulesets.dungeoneer.rules.magic.spells import spell_phase
from designer.rulesets.dungeoneer.rules.movement.phase import move_side
from designer.rulesets.dungeoneer.rules.movement.stealth import hide, spot
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable

HEROES_MOVE, MONSTERS_MOVE, SPELL_PHASE, COMBAT, SKILL_PHASE = range(5)


def play_round(table: DungeoneerTable) -> Play[None]:
    """The five phases (DG-07)."""
    begin(table, HEROES_MOVE)
    movers = table.heroes
    if table.clock.is_ambush:
        movers = [hero for hero in movers if hero.forewarned]
        if caught := next((hero for hero in table.heroes if not hero.forewarned), None):
            note = "Only the forewarned may move" if movers else "No hero may move"
            table.say(caught, "is taken by surprise", note=note)
    # In a retreat the rear of the file is its front.
    yield from move_side(table, movers[:: -1 if table.retreating else 1])
    if table.gave_up or not table.heroes:
        return
    update_sight(table)
    spot(table)
    begin(table, MONSTERS_MOVE)
    yield from move_side(table, table.monsters)
    update_sight(table)
    spot(table)
    begin(table, SPELL_PHASE)
    yield from spell_phase(table)
    begin(table, COMBAT)
    yield from combat_phase(table)
    begin(table, SKILL_PHASE)
    yield from skill_phase(table)


class DungeoneerTiming(Timing[Combatant, DungeoneerTable]):
    phases = ("Heroes move", "Monsters move", "Spells", "Combat", "Skills")
    turn_order = "Prayers and skills are taken in marching order."
    paces_per_turn = time.PACES_PER_TURN
    fight_goes_on = staticmethod(needs_turns_counted)

    def set_out(self, table: DungeoneerTable) -> None:
        if not table.delve.lighting.throughout:
            time.strike_light(table)

    def time_passes(self, table: DungeoneerTable, turns: int) -> None:
        if not table.delve.lighting.throughout:
            time.burn_down(table, turns)
        if table.state.has_upkeep:
            time.work_wonders(table, turns)
            time.carry_bodies(table)
        wear_off(table)
        if table.in_fight:
            return
        hide(table)
        for hero in table.heroes:
            if hero.holy:
                hero.holy = False
                table.say(hero, "lets the Holy Light fade")
        for monster in table.monsters:
            if "regenerate" in monster.abilities and not monster.asleep:
                recover(table, monster, turns * table.settings.regenerate, "regenerates")
