"""All that is found out about a map before anything is put on it."""

from dataclasses import replace
from functools import cached_property
from random import Random

from designer.analysis.simulate.tally import BANDS
from designer.analysis.simulate.trial import Trial
from designer.generation.stocking.access import Pens, cut_off, in_sight_of_entrance
from designer.generation.stocking.bestiary import Breed, bestiary_for
from designer.generation.stocking.order import Order
from designer.generation.stocking.sites import Site, empty_sites, halls_beyond, made_playable
from designer.generation.theme_format import DungeonTheme
from designer.generation.themes import theme_called, theme_to_suit
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Square
from designer.model.party import Party
from designer.model.things import Room
from designer.rulebook.inn import party_of
from designer.rulesets import catalogue
from designer.text import counted, listed

_MOST_NAMED = 8


class Survey:
    def __init__(self, order: Order) -> None:
        self.order, self.whole = order, order.rooms is None
        dungeon, self.remarks, self._within = made_playable(
            order.trial.dungeon, entrance=self.whole
        )
        self.dungeon = _meant_for(dungeon, order.trial)
        self.sites = empty_sites(dungeon, order.rooms, self._within, order.beats)
        if not self.sites and not self.whole:
            raise Refusal(
                "none of those rooms is empty, with space to spare. Stock fills only those."
            )
        room = None if self.whole else self.sites[0].room
        delve = replace(order.trial, dungeon=self.dungeon, room=room).delve()
        self.board, self.heroes, self.pens = delve.board, len(delve.party), Pens(delve.board)
        self._watched = in_sight_of_entrance(delve)
        self.bestiary = bestiary_for(order.trial, order.gentle)
        self.likely_threat = self.bestiary.yardstick.threat[list(BANDS).index(order.difficulty)]
        random = Random(f"{order.seed}/haunts")
        self.themes: dict[int, DungeonTheme] = {
            level.id: theme_called(order.theme)
            if order.theme
            else theme_to_suit(level, dungeon.title, random)
            for level in dungeon.levels
        }
        self.dwellers: dict[int, list[Breed]] = {
            level: self.bestiary.dwellers(theme.dwellers) for level, theme in self.themes.items()
        }

    def unwatched(self, site: Site) -> list[Square]:
        """Its free squares that cannot be seen from the entrance."""
        return [square for square in site.free if (site.level, square) not in self._watched]

    def is_watched(self, level: int, square: Square) -> bool:
        return (level, square) in self._watched

    @cached_property
    def sealed(self) -> list[Room]:
        return cut_off(self.dungeon, self._within) if self._within else []

    @property
    def hopeless(self) -> bool:
        """Whether no party could win, however it is stocked."""
        goals = self.dungeon.goals
        return bool(self.sealed) and any(g.kind == "clear" and not g.optional for g in goals)

    def all_remarks(self) -> list[str]:
        """On what was added to the map, and what could not be stocked."""
        remarks, within = list(self.remarks), self._within
        if self.sealed:
            remarks.append(_skipped(self.sealed, self.hopeless))
        elif within and (halls := halls_beyond(self.dungeon, within)):
            remarks.append(f"No way leads to {counted(halls, 'unnumbered room')}.")
        if not self.sites:
            remarks.append(f"No {'other ' * bool(self.sealed)}room was empty, with space to spare.")
        elif not any(map(self.unwatched, self.sites)):
            remarks.append(
                "All the empty floor can be seen from the entrance, so no monster was put there. "
                "A wall or a door would give them somewhere to wait."
            )
        return remarks


def _skipped(rooms: list[Room], hopeless: bool) -> str:
    names = [str(room.number) for room in rooms[:_MOST_NAMED]]
    names += [f"{len(rooms) - _MOST_NAMED} more"] * (len(rooms) > _MOST_NAMED)
    which = f"room{'s' * (len(rooms) > 1)} {listed(names)}"
    words = f"No way leads from the entrance to {which}, so nothing was put there."
    return words + " Until one does, the party cannot enter every room and win." * hopeless


def _meant_for(dungeon: Dungeon, trial: Trial) -> Dungeon:
    """It remembers the kinds of hero, so that the checker and Balance mode judge it for them."""
    game = catalogue(dungeon)
    party = trial.party if isinstance(trial.party, Party) else party_of(game, trial.party)
    kinds = tuple(each.entry for each in party.members if each.role == "hero" and not each.dead)
    # A saved party may bring a kind of hero that the dungeon does not have.
    if not (kinds and all(game.library.named("hero", kind) for kind in kinds)):
        return dungeon
    return (
        dungeon if kinds == (dungeon.party or game.rules.usual_party) else dungeon.but(party=kinds)
    )
