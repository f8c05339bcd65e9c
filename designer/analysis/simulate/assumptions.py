"""What the odds take for granted about the players, and what else is known before any run."""

from typing import Any, NamedTuple

from designer.engine.core.players import ASSUMED, MIXED, TEMPER_WORDS, Players
from designer.engine.delve import Delve, lay_table
from designer.model.dungeon import Dungeon
from designer.model.things import Monster
from designer.rulebook.dice import Dice
from designer.rulesets import catalogue
from designer.text import counted, listed

KIT_VARIES = "Spell cards or supplies vary from delve to delve"
_DRAWS = 4
_NAMED = 3


class Study(NamedTuple):
    open_kit: bool
    """The party leaves spell cards or supplies to be drawn."""
    behind_secrets: frozenset[int]


def study(delve: Delve[Any]) -> Study:
    """It is cached, since it is slow for a huge dungeon."""
    return delve.recall(_study)


def _study(delve: Delve[Any]) -> Study:
    table = lay_table(delve, 1, players=Players())
    logged = len(table.log)
    for draw in range(_DRAWS):
        delve.rules.treasure.outfit(table, Dice(f"{draw}/outfit"))
    return Study(len(table.log) > logged, delve.goal.behind_secrets)


def kit_varies(delve: Delve[Any]) -> bool:
    return delve.tactics == MIXED and study(delve).open_kit


def assumed(delve: Delve[Any]) -> str:
    """In a few sentences."""
    if delve.tactics == MIXED:
        sentences = [ASSUMED]
        if not (delve.chosen or delve.rules.book.lone):
            sentences.append("Half march in the best order.")
    else:
        temper = TEMPER_WORDS[delve.tactics]
        sentences = [f"Every delve has the same {temper} players, who make no slips."]
    if kit_varies(delve):
        sentences.append(f"{KIT_VARIES}. Choose them at the inn for your own party’s odds.")
    elif study(delve).open_kit:
        sentences.append("They take the usual spell cards and supplies. Others can move the odds.")
    return " ".join(filter(None, (*sentences, _unrested(delve), unsimulated(delve.dungeon))))


def is_great(delve: Delve[Any]) -> bool:
    """Whether it would take several evenings."""
    return delve.room is None and len(delve.board.rooms) > delve.rules.book.yardstick.most_rooms


def _unrested(delve: Delve[Any]) -> str:
    return is_great(delve) * (
        "This dungeon takes several evenings, but these odds are for one trip through all of it. "
        "Stocking judges it an evening at a time, with a rested party for each, which is safer."
    )


def unsimulated(dungeon: Dungeon) -> str:
    """A sentence on the monsters that have special rules, if any has."""
    ruled = [monster for _, monster in dungeon.all(Monster) if monster.special_rule.strip()]
    if not ruled:
        return ""
    names = [*map(catalogue(dungeon).name, ruled[:_NAMED])]
    names += [counted(len(ruled) - _NAMED, "other")] * (len(ruled) > _NAMED)
    if len(ruled) == 1:
        return f"The special rule of {names[0]} is not simulated."
    return f"The special rules of {listed(names)} are not simulated."
