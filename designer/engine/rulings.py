"""The Overfiend's say over a game. A ruling is a `Choice`, and recorded like any other."""

from designer.engine.board.features import OPEN, SECRET, Loot
from designer.engine.board.grid import Tile, level_of
from designer.engine.core.choices import Choice
from designer.engine.core.figure import MONSTERS, F, Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Part, Span
from designer.engine.rules.awareness import bring_into_play, update_sight
from designer.engine.rules.doors import open_by_itself
from designer.engine.rules.figures import join_party, revive, summon
from designer.engine.rules.free_squares import has_room, room_near
from designer.engine.rules.movement import leap
from designer.engine.rules.perception import look_about, reveal
from designer.model.errors import Refusal
from designer.model.limits import MAX_PARTY
from designer.rulebook.dice import RealDice

_MARK = "overrule"
"""Saved games hold this before the verb of each ruling."""
_MOST_HEALTH = 999


def move(figure: int, tile: Tile) -> Choice:
    return Choice(f"{_MARK}:move", figure, tile)


def add(entry: str, tile: Tile) -> Choice:
    return Choice(f"{_MARK}:monster:{entry}", tile)


def add_hero(entry: str, tile: Tile) -> Choice:
    return Choice(f"{_MARK}:hero:{entry}", tile)


def remove(figure: int) -> Choice:
    return Choice(f"{_MARK}:remove", figure)


def set_health(figure: int, left: int) -> Choice:
    return Choice(f"{_MARK}:health", figure, left)


def open_door(door: int) -> Choice:
    return Choice(f"{_MARK}:open", door)


def reveal_door(door: int) -> Choice:
    return Choice(f"{_MARK}:reveal", door)


def next_die(face: int) -> Choice:
    """After any that are typed in already. A 0 has the app roll that one."""
    return Choice(f"{_MARK}:die", face)


def real_dice(which: RealDice) -> Choice:
    return Choice(f"{_MARK}:real-dice", int(which))


def is_ruling(choice: Choice) -> bool:
    return choice.verb.startswith(f"{_MARK}:")


def apply_ruling(table: Table[F], choice: Choice, between_actions: bool) -> bool:
    """True if the pending question must be asked afresh. A bad one changes nothing."""
    kind, _, entry = choice.verb.removeprefix(f"{_MARK}:").partition(":")
    _, target, amount = choice
    if kind == "die":
        book = table.delve.rules.book
        if not 0 <= target <= book.most_sides:
            raise Refusal(f"No die in {book.name} has a face of {target}.")
        table.dice.script.insert(0, target)
        if target and not table.dice.real:
            _log(table, f"rolls a {target} for a die to come")
        return False
    if kind == "real-dice":
        if target not in tuple(RealDice):
            raise Refusal("There is no such way of rolling dice.")
        table.dice.real = RealDice(target)
        return False
    if not between_actions:
        raise Refusal("An action is under way. Answer this question first.")
    match kind:
        case "move":
            _move(table, target, amount)
        case "monster" | "hero":
            _add(table, kind == "hero", entry, target)
        case "remove":
            _remove(table, target)
        case "health":
            _set_health(table, target, amount)
        case "open" | "reveal":
            _open(table, target, kind == "open")
        case _:
            raise Refusal("There is no such ruling.")
    for hero in list(table.heroes):
        look_about(table, hero)
    update_sight(table)
    return True


def _size_of(table: Table[F], figure_id: int) -> tuple[int, int]:
    """Of a figure on the board, in play or still at its post."""
    if figure := table.figures.get(figure_id):
        if not figure.tiles:
            raise Refusal(f"{figure.name} is not on the map.")
        return figure.size
    if figure_id not in table.board.monsters:
        raise Refusal("There is no such figure.")
    if (spawn := table.board.monsters[figure_id]).stance == "reserve":
        raise Refusal(f"{spawn.name} is not on the map until an event brings it in.")
    return spawn.size


def _in_play(table: Table[F], figure_id: int) -> F:
    return table.figures.get(figure_id) or bring_into_play(table, table.board.monsters[figure_id])


def _check_room(table: Table[F], tile: Tile, size: tuple[int, int], mover: F | None) -> None:
    on_the_map = 0 <= level_of(tile) < len(table.board.dungeon.levels)
    if not on_the_map or not table.board.can_stand(tile):
        raise Refusal("Nobody can stand there.")
    if not has_room(table, tile, size, mover):
        raise Refusal("Somebody is there already." if size == (1, 1) else "It does not fit there.")


def _log(table: Table, *words: Part, private: bool | None = None) -> None:
    """It is private if it is about an unseen monster, unless told otherwise."""
    if private is None:
        private = any(isinstance(part, Figure) and part.unseen for part in words)
    table.say(Span("The Overfiend", stressed=True), *words, tone="notable", private=private)


def _move(table: Table[F], figure_id: int, tile: Tile) -> None:
    _check_room(table, tile, _size_of(table, figure_id), table.figures.get(figure_id))
    figure = _in_play(table, figure_id)
    _log(table, "moves", figure)
    leap(table, figure, tile)
    table.clock.note_activity()


def _add(table: Table[F], hero: bool, entry_id: str, at: Tile) -> None:
    entry = table.delve.catalogue.entry_called("hero" if hero else "monster", entry_id)
    if hero and table.delve.rules.book.lone:
        raise Refusal(f"{table.delve.rules.book.name} is played by one hero alone.")
    if hero and len(table.party) >= MAX_PARTY:
        raise Refusal(f"A party has at most {MAX_PARTY} heroes.")
    _check_room(table, at, (1, 1) if hero else entry.size, None)
    figure = join_party(table, entry, at) if hero else summon(table, entry.id, MONSTERS, at, True)
    if figure is None:
        raise Refusal("It does not fit there.")
    _log(table, "adds", figure)


def _remove(table: Table[F], figure_id: int) -> None:
    _size_of(table, figure_id)
    if [hero.id for hero in table.heroes if not hero.follower] == [figure_id]:
        raise Refusal("The last hero cannot be taken away.")
    figure = _in_play(table, figure_id)
    _log(table, "takes away", figure)
    rules, tiles = table.delve.rules, figure.tiles
    carried = () if figure.is_monster else rules.treasure.belongings(table, figure)
    table.remove(figure)
    figure.fallen = figure.dismissed = True
    if figure in table.party:
        table.party.remove(figure)
    rules.treasure.drop(table, figure, tiles)
    # Not every game lets a fallen hero be looted, but a removed one always leaves their things.
    if carried and figure.id not in table.known.loot:
        pile = Loot(figure.id, figure.name, tiles, 0, carried, (), is_body=True)
        table.known.loot[figure.id] = pile


def _set_health(table: Table[F], figure_id: int, left: int) -> None:
    rules = table.delve.rules
    if not rules.book.harm_name:
        raise Refusal(f"{rules.book.name} keeps no count of harm.")
    if not 0 <= left <= _MOST_HEALTH:
        raise Refusal(f"{rules.book.harm_name} must be from 0 to {_MOST_HEALTH}.")
    fallen = table.figures.get(figure_id)
    if fallen and fallen.fallen and not fallen.dismissed and left:
        if not room_near(table, fallen.tile, fallen.size):
            raise Refusal(f"There is no room for {fallen.name} to get up.")
        pile = table.known.loot.get(figure_id)
        revive(table, fallen)
        if pile and pile.picked_over:
            table.known.loot[figure_id] = pile
    _size_of(table, figure_id)
    figure = _in_play(table, figure_id)
    if state := rules.card(table, figure).harm_at(left):
        _log(table, "rules that", figure, f"is {state}")
    else:
        _log(table, f"sets the {rules.book.harm_name} of", figure, f"to {left}")
    rules.set_health(table, figure, left)


def _open(table: Table[F], door_id: int, wide: bool) -> None:
    door = table.board.doors.get(door_id)
    if door is None:
        raise Refusal("There is no such door.")
    state = table.door_states[door.index]
    if state == OPEN or not (wide or state == SECRET):
        raise Refusal(f"That {door.name} is {'open already' if wide else 'no secret'}.")
    unseen = table.known.seen.isdisjoint(door.tiles)
    _log(table, f"opens a {door.name}" if wide else "reveals a secret door", private=unseen)
    (open_by_itself if wide else reveal)(table, door)
