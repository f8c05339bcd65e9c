"""Rulings that set and clear conditions, and that put a monster to sleep or in hiding."""

from typing import Any

from designer.engine.board.grid import NOWHERE
from designer.engine.core.conditions import Condition
from designer.engine.core.figure import F, Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.rules.awareness import wakes_for
from designer.engine.rules.rulings.figures import as_it_stands, in_play
from designer.engine.rules.rulings.log import log_ruling, privately, tidied
from designer.model.errors import Refusal

MOST_LETTERS, _MOST_MARKS = 30, 6


def _lie_low(monster: Figure) -> None:
    monster.dormant, monster.last_saw_hero_at = True, NOWHERE


def _fall_asleep(table: Table, monster: Figure) -> None:
    _lie_low(monster)
    monster.asleep = True


def _wake(table: Table, figure: Figure) -> None:
    """Quietly: it rouses nobody else, and fights only once it sees a hero."""
    figure.dormant = figure.asleep = figure.hidden = False


_ASLEEP: Condition[Any, Any] = Condition(
    "Asleep", lambda f: f.asleep, _wake, _fall_asleep, lambda table, f: f.is_monster
)
"""The sleep that a designer places a monster in, for a game that has none of its own."""


def _of_game(table: Table) -> dict[str, Condition[Any, Any]]:
    return {each.name: each for each in (_ASLEEP, *table.delve.rules.conditions)}


def conditions_for(table: Table[F], figure_id: int) -> dict[str, bool]:
    """Those that can be set on a figure or cleared, by name, with whether it has each."""
    table, figure = as_it_stands(table, figure_id)
    return dict.fromkeys(figure.marks, True) | {
        name: bool(each.has(figure))
        for name, each in _of_game(table).items()
        if each.has(figure) or (each.set and not figure.peace and each.suits(table, figure))
    }


def set_condition(table: Table[F], figure_id: int, name: str, on: bool) -> None:
    """One that the game has no rules for only shows on the figure's card."""
    name, offered = tidied(name, MOST_LETTERS), conditions_for(table, figure_id)
    name = next((known for known in offered if known.casefold() == name.casefold()), name)
    view, figure = as_it_stands(table, figure_id)
    if offered.get(name, False) == on:
        raise Refusal(f"{figure.name} is {'already' if on else 'not'} {name}.")
    own = _of_game(table)[name] if name in offered and name not in figure.marks else None
    if on and own is _ASLEEP:
        _check_undisturbed(view, figure)
    if on and not own and len(figure.marks) >= _MOST_MARKS:
        raise Refusal(f"A card has room for {_MOST_MARKS} conditions of your own.")
    figure = in_play(table, figure_id)
    log_ruling(table, "rules that", figure, "is" if on else "is no longer", Span(name))
    if own is None:
        others = tuple(mark for mark in figure.marks if mark != name)
        figure.marks = (*others, name) if on else others
        return
    with privately(table):
        if not on and figure.dormant and name == _ASLEEP.name:
            _wake(table, figure)
        elif not on:
            own.clear(table, figure)
        elif own.set:
            own.set(table, figure)


def hide_monster(table: Table[F], figure_id: int) -> None:
    """It lies in ambush, and springs out as one that was placed so would."""
    view, monster = as_it_stands(table, figure_id)
    if monster not in view.monsters:
        raise Refusal("Only an enemy can lie in hiding.")
    if monster.hidden:
        raise Refusal(f"{monster.name} is hidden already.")
    _check_undisturbed(view, monster)
    monster = in_play(table, figure_id)
    log_ruling(table, "hides", monster, private=True)
    _lie_low(monster)
    monster.hidden, monster.last_seen = True, NOWHERE


def reveal_monster(table: Table[F], figure_id: int) -> None:
    view, monster = as_it_stands(table, figure_id)
    if not (monster.is_monster and monster.hidden):
        raise Refusal(f"{monster.name} is not hidden.")
    monster = in_play(table, figure_id)
    monster.hidden, monster.dormant = False, monster.dormant and monster.asleep
    unseen = all(table.sight(hero).isdisjoint(monster.tiles) for hero in view.heroes)
    log_ruling(table, "reveals", monster, private=unseen)


def _check_undisturbed(table: Table[F], monster: F) -> None:
    for hero in table.heroes:
        in_view = not table.view(hero.tile).isdisjoint(monster.tiles)
        if in_view and wakes_for(table, monster, hero, hero.tile):
            raise Refusal(f"{hero.name} would rouse {monster.name} at once. Move them apart first.")
