"""Which of a game's monsters suit a theme, and roughly what each is worth in a fight."""

from copy import copy
from typing import NamedTuple

from designer.analysis.simulate.trial import Trial
from designer.engine.core.figure import MONSTERS, Figure
from designer.engine.core.state import Table
from designer.generation.party_abilities import bare_hall
from designer.generation.themes import DungeonTheme
from designer.model.entries import Entry, Profile
from designer.model.errors import Refusal
from designer.model.things import Monster
from designer.rulesets import catalogue

_MIGHT = {"weak": 1.0, "middling": 2.0, "strong": 4.0, "mighty": 9.0}
"""Only a first guess. The simulator has the last word."""


class Breed(NamedTuple):
    entry: Entry
    might: float

    def draft(self, rules: str) -> Monster:
        profiles = {rules: {"monster": Profile(entry=self.entry.id)}}
        return Monster(id=1, at=(0, 0), size=self.entry.size).but(profiles=profiles)


def fair_game(trial: Trial, gentle: bool = False) -> list[Breed]:
    """Those that this party could hurt and would stand up to. It would only run from the rest.

    To be `gentle`, it also leaves out those that only one of the heroes could hurt.
    """
    breeds = [
        Breed(entry, _MIGHT[word])
        for entry in catalogue(trial.dungeon).library.of("monster")
        for word in _MIGHT
        if word in entry.like and not entry.harmless
    ]
    fit = [breed for breed in breeds if _would_fight(trial, breed, gentle)]
    if not fit:
        raise Refusal("this party would fight none of the game’s monsters. Try a stronger one.")
    return fit


def dwellers(breeds: list[Breed], theme: DungeonTheme) -> list[Breed]:
    """Weakest first. A theme with no small fry in this game borrows some."""
    own = [breed for breed in breeds if not set(theme.dwellers).isdisjoint(breed.entry.like)]
    weakest = min(breeds, key=lambda breed: breed.might)
    if all(breed.might > weakest.might for breed in own):
        own.append(weakest)
    return sorted(own, key=lambda breed: breed.might)


def stand_ins(breeds: list[Breed], own: list[Breed]) -> list[Breed]:
    """A small monster from outside a theme, where all its own tough ones are large."""
    small = [breed for breed in breeds if breed.entry.size == (1, 1)]
    if any(breed.might > own[0].might for breed in own if breed in small):
        return []
    tougher = [breed for breed in small if breed.might > own[0].might]
    return sorted(tougher, key=lambda breed: ("undead" in breed.entry.like, breed.might))[:1]


def _would_fight(trial: Trial, breed: Breed, gentle: bool) -> bool:
    monster = breed.draft(trial.dungeon.rules)
    table = bare_hall(trial, monster)
    rules, (recruit,) = table.delve.rules, table.board.monsters.values()
    figure = table.figures.get(recruit.id) or rules.figure(table, recruit, MONSTERS)
    if rules.tactics.invulnerable(table, figure, set()) or not rules.tactics.will_fight(
        table, figure
    ):
        return False
    return not (gentle and _hangs_on_one_hero(table, figure))


def _hangs_on_one_hero(table: Table, monster: Figure) -> bool:
    for hero in table.party if len(table.party) > 1 else ():
        rest = copy(table)
        rest.party = [other for other in table.party if other is not hero]
        rest.heroes = [other for other in table.heroes if other is not hero]
        if table.delve.rules.tactics.invulnerable(rest, monster, set()):
            return True
    return False
