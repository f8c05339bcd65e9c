"""A round of a fight: the game's own, and then a look at whether the fight is over."""

from designer.engine.board.grid import NOWHERE
from designer.engine.core.choices import Play
from designer.engine.core.clock import PATIENCE
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.rules.awareness import listen, raise_alarm, threatens, update_sight
from designer.engine.rules.characters.bystanders import strike_escorts
from designer.engine.rules.characters.morale import check_morale

_LULL = 2
"""So many turns without a blow or a move end a fight, unless a monster can still get to a hero."""
QUIET, BAFFLED = "All is quiet again", "The monsters cannot get at the party"


def fight_round(table: Table[F]) -> Play[None]:
    rules, clock = table.delve.rules, table.clock
    if clock.ambushed < 0:
        clock.ambushed = clock.turn
    if clock.last_harm == clock.last_activity == clock.turn and table.board.ground_rules.alarm:
        raise_alarm(table)
    yield from rules.round(table)
    table.turn_order = ()
    if clock.ambushed == clock.turn:
        for hero in table.party:
            hero.forewarned = False
    if table.bystanders:
        strike_escorts(table)
    if table.board.wavering:
        update_sight(table)
        check_morale(table)
    end_fight_if_over(table)
    timing = rules.timing
    if not table.in_fight:
        yield from timing.after_fight(table) or ()
        if not timing.last_round_counts:
            clock.passed_to = clock.turn + timing.turns_per_round
    clock.spend(timing.turns_per_round, timing.round_seconds)


def end_fight_if_over(table: Table) -> None:
    update_sight(table)
    if table.clock.since_activity < _LULL:
        listen(table)
    if not table.heroes or table.delve.rules.timing.fight_goes_on(table):
        return
    hunters = [m for m in table.monsters if m.last_saw_hero_at and not (m.asleep or m.helpless)]
    if hunters and _still_a_threat(table, hunters):
        return
    for monster in hunters:
        monster.cannot_reach_party, monster.last_saw_hero_at = True, NOWHERE
    table.in_fight = False
    table.say(BAFFLED if hunters else QUIET, tone="notable")


def _still_a_threat(table: Table[F], hunters: list[F]) -> bool:
    idle = table.clock.since_activity
    # One that only paces about in the dark keeps nobody on edge for long.
    if idle < _LULL and (table.clock.since_harm < 3 * _LULL or any(m.in_sight for m in hunters)):
        return True
    coming = (threatens(table, m, hero.tile) for m in hunters for hero in table.heroes)
    # One that has a hero in view would start the fight again at once, and so put off giving up.
    watching = (not table.view(h.tile).isdisjoint(m.tiles) for m in hunters for h in table.heroes)
    return (idle < PATIENCE or any(watching)) and any(coming)
