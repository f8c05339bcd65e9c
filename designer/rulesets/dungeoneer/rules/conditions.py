"""The conditions that the Overfiend can set and clear."""

from designer.engine.board.grid import NOWHERE
from designer.engine.core.conditions import Condition
from designer.engine.rules.awareness import start_fight
from designer.rulesets.dungeoneer.book.lists import BLIND, DAZE, SLEEP
from designer.rulesets.dungeoneer.rules.harm import FOR_GOOD, SLEEPING_ON, poison, wake
from designer.rulesets.dungeoneer.rules.movement.stealth import update_spotting
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable


def _poison(table: DungeoneerTable, figure: Combatant) -> None:
    """A monster's poison waits for its next fight, and does not start one."""
    if figure.is_monster:
        figure.poisoned_by, figure.poisoned_in, figure.doses = figure.id, table.clock.turn, 1
    else:
        poison(table, figure, figure.id)


def _cure(table: DungeoneerTable, figure: Combatant) -> None:
    figure.poisoned_by = 0


def _put_to_sleep(table: DungeoneerTable, figure: Combatant) -> None:
    """A monster sleeps until it is attacked. A hero does as under the spell, in counted turns."""
    figure.asleep, figure.holy, figure.last_saw_hero_at = True, False, NOWHERE
    update_spotting(figure)
    if figure.is_monster:
        figure.active_spells[SLEEPING_ON] = FOR_GOOD
    else:
        figure.active_spells[SLEEP] = table.clock.turn + 1
        start_fight(table)


def _until_cleared(name: str, spell: str) -> Condition[Combatant, DungeoneerTable]:
    def cast(table: DungeoneerTable, figure: Combatant) -> None:
        figure.active_spells[spell] = FOR_GOOD
        update_spotting(figure)

    def lift(table: DungeoneerTable, figure: Combatant) -> None:
        del figure.active_spells[spell]
        update_spotting(figure)

    return Condition(name, lambda figure: spell in figure.active_spells, lift, cast)


CONDITIONS: tuple[Condition[Combatant, DungeoneerTable], ...] = (
    Condition("Asleep", lambda figure: figure.asleep, wake, _put_to_sleep),
    Condition("Poisoned", lambda figure: figure.poisoned_by, _cure, _poison),
    _until_cleared("Dazed", DAZE),
    _until_cleared("Blind", BLIND),
)
