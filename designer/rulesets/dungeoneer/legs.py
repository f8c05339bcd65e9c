"""Phases 1 and 2: each figure's move, which may come in several legs."""

from designer.engine.decisions import AGAIN, Choice, Play
from designer.engine.deeds import flee
from designer.engine.entrance import exits
from designer.engine.events import Did, Moved
from designer.engine.fray.go import LEAVE, MOVE, OPEN, RETREAT, STAY, SWAP, UNLOCK, WAIT
from designer.engine.fray.legwork import depart
from designer.engine.locks import use_key
from designer.engine.looking import spotter_among
from designer.engine.tiles import NOWHERE
from designer.engine.walking import open_door, swing
from designer.rulesets.dungeoneer import gear, morale, skills
from designer.rulesets.dungeoneer.bulk import squeezes
from designer.rulesets.dungeoneer.choices import JUMP, SQUEEZE_TO, TURN
from designer.rulesets.dungeoneer.events import RolledToMove
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.kit import numbers
from designer.rulesets.dungeoneer.movement import must_stop
from designer.rulesets.dungeoneer.moves import Move
from designer.rulesets.dungeoneer.skills import KICK
from designer.rulesets.dungeoneer.sneaking import seen_at_work, sees
from designer.rulesets.dungeoneer.switches import DEVIL_WALKS, ONE_STEP
from designer.rulesets.dungeoneer.treading import jump, squeeze, swap, tread


def side_moves(table: DungeoneerTable, figures: list[Combatant]) -> Play[None]:
    """One that waits keeps its roll, and goes after the rest.

    Monsters stir only once they have seen a hero.
    """
    queue = figures[:]
    kept: dict[int, int] = {}
    while queue and not table.gave_up:
        figure = queue.pop(0)
        if not figure.tiles or figure.asleep or (figure.side and not figure.quarry):
            continue
        rolled = kept.get(figure.id)
        start, allowance = figure.tile, _allowance(table, figure) if rolled is None else rolled
        move: Move | None = Move(table, figure, allowance, rolled is None and bool(queue))
        while move and not move.forced() and (choice := (yield move)) != STAY:
            if choice is AGAIN:
                able = figure.tiles and not figure.asleep
                move = Move(table, figure, move.allowance, move.may_wait) if able else None
            elif choice == WAIT:
                queue.append(figure)
                kept[figure.id], start = allowance, NOWHERE
                break
            else:
                move = yield from _leg(move, choice)
        if figure.side and figure.tile == start and _has_lost_them(table, figure):
            # Glimpsing them again starts no more trouble, unless it can get at them.
            figure.quarry, figure.baffled = NOWHERE, True


def _has_lost_them(table: DungeoneerTable, monster: Combatant) -> bool:
    plain = monster.in_sight and table.heroes and not table.heroes[0].hidden
    return not plain and bool(monster.tiles) and not sees(table, monster)


def _allowance(table: DungeoneerTable, figure: Combatant) -> int:
    """1D6 + Move for a hero (DG-11), and 3 + Move for a monster on either side (DG-12)."""
    house = table.delve.house_rules
    if figure.move is None:
        return numbers(table).monster_pace if figure.side and DEVIL_WALKS in house else 0
    least = 1 if ONE_STEP in house else 0
    if figure.side or figure.raised_by:
        squares = numbers(table).monster_pace + figure.move
        return squares if squares > least else least
    face = table.dice.roll(6, figure, "to move")
    squares = face + figure.move if face + figure.move > least else least
    table.log.append(RolledToMove(figure.id, face, figure.move, squares))
    return squares


def _leg(move: Move, choice: Choice) -> Play[Move | None]:
    """Carry out one choice. Gives what is left of the move, if it goes on."""
    table, figure, left = move.table, move.figure, move.allowance
    verb, target, _ = choice
    if verb == MOVE:
        path, unknown = move.reach.path(target), target not in table.seen
        taken = yield from tread(table, figure, path)
        if taken < 0:
            return None
        if figure.side:
            # A long figure may still want to turn.
            more = figure.size[0] != figure.size[1] and taken < left
            return Move(table, figure, left - taken) if more and _free(table, figure) else None
        surprised = taken < len(path) or (unknown and taken < left)
        at_a_way = figure.tile in table.board.portals or figure.tile in exits(table)
        if not (surprised or at_a_way):
            return None
        halted = taken and must_stop(table, figure)
        rest = Move(table, figure, 0 if halted else left - taken)
        return rest if (surprised and not halted) or any(rest.at_hand()) else None
    if verb in (SWAP, TURN):
        if verb == SWAP:
            yield from swap(table, figure, table.figures[target])
        else:
            _turn(table, figure, target)
        if left == 1 or not _free(table, figure):
            return None
        left -= 1
    elif verb == OPEN and figure.side:
        swing(table, figure, table.board.doors[target])
    elif verb == OPEN:
        door = table.board.doors[target]
        yield from open_door(table, figure, door, spotter_among(table, [figure]))
        seen_at_work(table, figure)
    elif verb == UNLOCK:
        use_key(table, figure, target)
    elif verb == KICK:
        figure.kicked = table.turn
        if not (yield from skills.attempt(table, figure, KICK, target)):
            return None
    elif verb in gear.VERBS:
        gear.use(table, figure, choice)
    elif choice == RETREAT:
        flee(table, morale.reason_to_flee(table))
    else:
        yield from _depart(move, choice)
        return None
    return Move(table, figure, left) if figure.tiles else None


def _free(table: DungeoneerTable, figure: Combatant) -> bool:
    return bool(figure.tiles) and not must_stop(table, figure)


def _turn(table: DungeoneerTable, figure: Combatant, corner: int) -> None:
    table.tell(Did(figure.id, "turns", private=figure.unseen))
    table.tell(Moved(figure.id, figure.tile, [corner], "", leap=True))
    figure.size = figure.size[::-1]
    table.place(figure, corner)
    table.stirred = table.turn


def _depart(move: Move, choice: Choice) -> Play[None]:
    table, figure = move.table, move.figure
    if choice.verb == JUMP:
        yield from jump(table, figure, choice.target)
    elif choice.verb == SQUEEZE_TO:
        way = squeezes(table, figure, move.allowance)[choice.target]
        squeeze(table, figure, choice.target, way)
    else:
        if choice == LEAVE and figure.poisoned_by:
            table.tell(Did(figure.id, "gets out before the poison can do its work"))
        depart(table, figure, choice)
