"""The Overfiend's say over a game. A ruling is a `Choice`, and recorded like any other.

A choice holds two numbers, so any words that a ruling needs follow its verb.
"""

from collections.abc import Callable

from designer.engine.board.grid import Tile
from designer.engine.core.choices import Choice
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.redesign.apply import apply_revision
from designer.engine.redesign.revision import Revision
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.perception import look_about
from designer.engine.rules.rulings import conditions, figures, sides, things, treasure
from designer.engine.rules.rulings.free_rolls import roll_freely
from designer.engine.rules.rulings.log import log_ruling, write_line
from designer.model.errors import Refusal
from designer.rulebook.dice import RealDice

_MARK = "overrule"
"""Saved games hold this before the verb of each ruling."""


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


def set_condition(figure: int, name: str, on: bool = True) -> Choice:
    return Choice(f"{_MARK}:condition:{name}", figure, int(on))


def change_side(figure: int, stand: sides.Stand) -> Choice:
    return Choice(f"{_MARK}:side:{stand}", figure)


def gold(more: int) -> Choice:
    """Less than none takes some away."""
    return Choice(f"{_MARK}:gold", more)


def give_item(hero: int, item: str) -> Choice:
    return Choice(f"{_MARK}:give:{item}", hero)


def take_item(hero: int, item: str) -> Choice:
    return Choice(f"{_MARK}:take:{item}", hero)


def give_key(name: str) -> Choice:
    return Choice(f"{_MARK}:give-key:{name}")


def take_key(name: str) -> Choice:
    return Choice(f"{_MARK}:take-key:{name}")


def give_handout(handout: int) -> Choice:
    return Choice(f"{_MARK}:handout", handout)


def open_door(door: int) -> Choice:
    """Its amount is 0 in games of the first release, whose party knew of it even from afar."""
    return Choice(f"{_MARK}:open", door, 1)


def shut_door(door: int, lock: bool = False) -> Choice:
    return Choice(f"{_MARK}:shut", door, int(lock))


def hide(monster_or_thing: int) -> Choice:
    return Choice(f"{_MARK}:hide", monster_or_thing)


def reveal(monster_or_thing: int) -> Choice:
    return Choice(f"{_MARK}:reveal", monster_or_thing)


def move_prop(prop: int, tile: Tile) -> Choice:
    """Or a chest, or an event that looks like a prop."""
    return Choice(f"{_MARK}:prop", prop, tile)


def fire_event(event: int) -> Choice:
    return Choice(f"{_MARK}:event", event)


def free_roll(typed: str, secret: bool = False) -> Choice:
    return Choice(f"{_MARK}:roll:{typed}", int(secret))


def log_line(text: str, secret: bool = False) -> Choice:
    return Choice(f"{_MARK}:line:{text}", int(secret))


def take_in(revision: Revision) -> Choice:
    return Choice(f"{_MARK}:design:{revision.model_dump_json()}")


def next_die(face: int) -> Choice:
    """After any that are typed in already. A 0 has the app roll that one.

    With a minus, it is a share of a total.
    """
    return Choice(f"{_MARK}:die", face)


def real_dice(which: RealDice) -> Choice:
    return Choice(f"{_MARK}:real-dice", int(which))


def is_ruling(choice: Choice) -> bool:
    return choice.verb.startswith(f"{_MARK}:")


def apply_ruling(table: Table[F], choice: Choice, between_actions: bool) -> bool:
    """True if the pending question must be asked afresh. A bad one changes nothing."""
    kind, _, words = choice.verb.removeprefix(f"{_MARK}:").partition(":")
    _, target, amount = choice
    if kind == "die":
        book = table.delve.rules.book
        if abs(target) > book.most_sides or (target < 0 and not table.dice.real):
            raise Refusal(f"No die in {book.name} has a face of {target}.")
        table.dice.script.insert(0, target)
        if target and not table.dice.real:
            log_ruling(table, f"rolls a {target} for a die to come")
        return False
    if kind == "real-dice":
        if target not in tuple(RealDice):
            raise Refusal("There is no such way of rolling dice.")
        table.dice.real = RealDice(target)
        return False
    if kind in ("roll", "line"):
        (roll_freely if kind == "roll" else write_line)(table, words, bool(target))
        return False
    if not between_actions:
        raise Refusal("An action is under way. Answer this question first.")
    _change(table, kind, words, target, amount)
    for hero in list(table.heroes):
        look_about(table, hero)
    update_sight(table)
    return True


def _change(table: Table[F], kind: str, words: str, target: int, amount: int) -> None:
    is_figure = target in table.figures or target in table.board.monsters
    changes: dict[str, Callable[[], None]] = {
        "move": lambda: figures.move(table, target, amount),
        "monster": lambda: figures.add(table, False, words, target),
        "hero": lambda: figures.add(table, True, words, target),
        "remove": lambda: figures.remove(table, target),
        "health": lambda: figures.set_health(table, target, amount),
        "condition": lambda: conditions.set_condition(table, target, words, bool(amount)),
        "side": lambda: sides.change_side(table, target, words),
        "gold": lambda: treasure.change_gold(table, target),
        "give": lambda: treasure.give_item(table, target, words),
        "take": lambda: treasure.take_item(table, target, words),
        "give-key": lambda: treasure.give_key(table, words),
        "take-key": lambda: treasure.take_key(table, words),
        "handout": lambda: treasure.give_handout(table, target),
        "open": lambda: things.open_door(table, target, bool(amount)),
        "shut": lambda: things.shut(table, target, bool(amount)),
        "hide": lambda: (conditions.hide_monster if is_figure else things.hide)(table, target),
        "reveal": lambda: (conditions.reveal_monster if is_figure else things.show)(table, target),
        "prop": lambda: things.move(table, target, amount),
        "event": lambda: things.fire_event(table, target),
        "design": lambda: apply_revision(table, words),
    }
    if kind not in changes:
        raise Refusal("There is no such ruling.")
    changes[kind]()
