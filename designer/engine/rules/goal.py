"""Turning back, and how a game ends."""

from dataclasses import dataclass
from typing import Literal

from designer.engine.core.log import TurnedBack
from designer.engine.core.state import Table
from designer.engine.rules.characters.standing import is_slain
from designer.engine.rules.goal_states import goal_met, state_of
from designer.text import counted

Ending = Literal["victory", "retreat", "wipe", "stalled"]


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    turns: int
    deaths: int
    slain: int
    gold: int
    """Nothing, unless somebody carried it out."""
    rooms_entered: int
    rooms: int
    driven_off: bool
    """It left short of the goal because it was hurt or outmatched."""
    goals: frozenset[int] = frozenset()
    """The ids of those that were met."""
    knockouts: int = 0
    """How many heroes were knocked out, once or more. They are not among the `deaths`."""

    @property
    def title(self) -> str:
        wipe = "The party is knocked out" if self.knockouts else "The party has fallen"
        return {"wipe": wipe}.get(self.ending, self.ending.capitalize())

    @property
    def tally(self) -> str:
        fell, fate = (self.knockouts, "knocked out") if self.knockouts else (self.deaths, "lost")
        lost = f"{fell or 'no'} {'hero' if fell == 1 else 'heroes'} {fate}"
        rooms = f"{self.rooms_entered} of {counted(self.rooms, 'room')}, " if self.rooms else ""
        return (
            f"{counted(self.turns, 'turn')}, {rooms}"
            f"{counted(self.slain, 'monster')} slain, {self.gold:,} gold, {lost}"
        )


def outcome_of(table: Table, stalled: bool) -> Outcome:
    deaths = sum(hero.lost for hero in table.party)
    knockouts = sum(hero.knockouts > 0 for hero in table.party)
    ending: Ending = "retreat"
    home = any(not hero.follower for hero in table.escaped) or encounter_over(table)
    if stalled:
        ending = "stalled"
    elif all(hero.fallen for hero in table.party):
        ending = "wipe"
    elif home and goal_met(table):
        ending = "victory"
    slain = sum(map(is_slain, table.figures.values()))
    gold = table.gold if home else 0
    rooms = (0, 0) if table.delve.approach else (len(table.known.entered), len(table.board.rooms))
    driven_off = ending == "retreat" and table.driven_off and not goal_met(table)
    met = frozenset(goal.id for goal in table.delve.goals if state_of(table, goal) == "met")
    return Outcome(
        ending, table.clock.turn, deaths, slain, gold, *rooms, driven_off, met, knockouts
    )


def encounter_over(table: Table) -> bool:
    """A test of one room ends with its fight. Nobody has to walk home."""
    return table.delve.goal.kind == "encounter" and not table.in_fight and goal_met(table)


def turn_back(table: Table, why: str = "") -> None:
    if not table.retreating:
        table.retreating = True
        table.log.append(TurnedBack(why))


def flee(table: Table, why: str = "") -> None:
    """The party calls a retreat from a fight."""
    table.driven_off, table.feared = True, 0
    turn_back(table, why)


def give_up(table: Table) -> None:
    table.gave_up = True
    table.say(f"{table.the_party} can get no further, and gives up", tone="notable")
