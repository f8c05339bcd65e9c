"""Finding a handout. A piece of map gives away the secrets that are drawn on it."""

from designer.engine.board.features import SECRET
from designer.engine.core.log import Handed
from designer.engine.core.state import Table
from designer.engine.rules.perception import notice, reveal
from designer.geometry.known import secrets_shown


def hand_out(table: Table, handout_id: int | None) -> None:
    """One that the party has already, or that has been deleted, is passed over."""
    handout = table.delve.dungeon.handout(handout_id)
    if handout and handout.id not in table.story.handouts:
        table.story.handouts.append(handout.id)
        table.log.append(Handed(handout.id))
        for secret in secrets_shown(table.delve.dungeon, handout):
            _learn(table, secret)


def _learn(table: Table, secret: int) -> None:
    board = table.board
    if door := board.doors.get(secret):
        if table.door_states[door.index] == SECRET:
            reveal(table, door)
    elif (trap := board.traps.get(secret)) and not trap.on and secret not in table.disarmed:
        table.known.traps[secret] = trap
    hidden = board.loot.get(secret) or board.stairways.get(secret)
    if hidden and hidden.hidden and secret not in table.known.noticed:
        notice(table, hidden)
