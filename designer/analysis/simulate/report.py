"""A simulation's results with their names, for the screen, the page and the command line."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from designer.analysis.simulate.fate import DEATH, FateWords
from designer.analysis.simulate.minutes import USUAL_PACE, Minutes, Pace
from designer.analysis.simulate.tally import ENDINGS, PASSAGES, Difficulty, Share, Tally, difficulty
from designer.analysis.simulate.trial import run_seed
from designer.engine.board.goal import Goal
from designer.engine.board.grid import level_of
from designer.engine.delve import Delve

DRAGS = 10
"""A fight of more turns than this, on average, tries a child's patience."""


class RoomOdds(NamedTuple):
    id: int
    level: int
    number: int
    name: str
    reached: Share
    danger: Share
    any_death: Share
    driven_off: Share
    """These three are shares of the parties that get there."""
    deaths: int
    harm: float
    """Lost by the whole party, each time that it gets there."""
    fight_turns: float
    """Each time that there is a fight."""
    fought: Share
    fate: FateWords = DEATH

    @classmethod
    def of(cls, tally: Tally, room: int, level: int, number: int, name: str) -> "RoomOdds":
        return cls(
            room,
            level,
            number,
            name,
            Share(tally.visits[room], tally.runs),
            Share(tally.room_dangerous[room], tally.visits[room]),
            Share(tally.room_fatal[room], tally.visits[room]),
            Share(tally.room_routs[room], tally.visits[room]),
            tally.room_deaths[room],
            tally.harm[room] / max(tally.visits[room], 1),
            tally.fight_turns[room] / max(tally.fights[room], 1),
            Share(tally.fights[room], tally.visits[room]),
            tally.fate,
        )

    @property
    def often_fought(self) -> bool:
        """Not just now and then, with something that wandered in."""
        return self.fought.value > 0.25

    @property
    def drags(self) -> bool:
        return self.often_fought and self.fight_turns > DRAGS


class HeroOdds(NamedTuple):
    name: str
    kind: str
    dies: Share
    id: int
    spotlight: float
    """This hero's share of the party's deeds."""
    gold: float
    items: float
    """Both are what it brings home from an average delve."""


@dataclass(frozen=True)
class Report:
    delve: Delve[Any]
    seed: int
    tally: Tally
    pace: Pace = USUAL_PACE

    @property
    def minutes(self) -> Minutes:
        return self.tally.minutes(self.pace)

    @property
    def difficulty(self) -> Difficulty:
        return difficulty(self.tally.danger.value)

    @property
    def explored(self) -> float:
        """The mean share of the rooms that were entered. All, where only one is at stake."""
        rooms = len(self.delve.board.rooms)
        if self.delve.room is not None or not rooms:
            return 1.0
        return self.tally.mean(self.tally.entered) / rooms

    def heroes(self) -> list[HeroOdds]:
        tally, proper = self.tally, [h for h in self.delve.party if h.entry.role == "hero"]
        spotlight = tally.spotlight(hero.id for hero in proper)
        return [
            HeroOdds(
                hero.name,
                hero.entry.name,
                Share(tally.by_hero[hero.name], tally.runs),
                hero.id,
                spotlight[hero.id],
                tally.mean(tally.hero_gold[hero.id]),
                tally.mean(sum(n for (_, who), n in tally.hero_items.items() if who == hero.id)),
            )
            for hero in proper
        ]

    def goals(self) -> list[tuple[Goal, Share]]:
        """How often each is met."""
        tally = self.tally
        return [(goal, Share(tally.goals[goal.id], tally.runs)) for goal in self.delve.goals]

    def causes(self) -> list[tuple[str, int]]:
        """The worst first."""
        return sorted(self.tally.by_cause.items(), key=lambda cause: (-cause[1], cause[0]))

    def rooms(self) -> list[RoomOdds]:
        rooms = (r for r in self.delve.board.rooms.values() if self.delve.room in (None, r.id))
        odds = (
            RoomOdds.of(self.tally, r.id, level_of(r.tiles[0]) + 1, r.number, r.name) for r in rooms
        )
        return sorted(odds, key=lambda room: (room.level, room.number))

    def passages(self) -> RoomOdds:
        """All outside the rooms. A visit is counted only if something happens, but all go there."""
        tally, odds = self.tally, RoomOdds.of(self.tally, PASSAGES, 0, 0, "Passages")
        return odds._replace(
            reached=Share(tally.runs, tally.runs),
            danger=Share(odds.danger.some, tally.runs),
            any_death=Share(odds.any_death.some, tally.runs),
            driven_off=Share(odds.driven_off.some, tally.runs),
            harm=tally.mean(tally.harm[PASSAGES]),
            fought=Share(odds.fought.some, tally.runs),
        )

    def seed_of(self, run: int | None) -> int | None:
        return None if run is None else run_seed(self.seed, run)

    def as_json(self) -> dict[str, object]:
        """A knockout is no death here, so the two have keys of their own."""
        tally, delve = self.tally, self.delve
        kills, spares = not delve.knocks_out, delve.knocks_out
        any_death = Share(tally.fatal * kills, tally.runs)
        return {
            "runs": tally.runs,
            "seed": self.seed,
            "rules": delve.rules.book.id,
            "tactics": delve.tactics,
            "house_rules": sorted(delve.house_rules),
            "outcomes": {ending: tally.endings[ending] for ending in ENDINGS},
            "outcome_intervals": {ending: tally.share(ending).interval for ending in ENDINGS},
            "goals": [
                {"kind": g.kind, "words": g.words, "optional": g.optional, "met": met.value}
                for g, met in self.goals()
            ],
            "danger": tally.danger.value,
            "danger_interval": tally.danger.interval,
            "driven_off": tally.driven_off.value,
            "any_death": any_death.value,
            "any_death_interval": any_death.interval,
            "any_knockout": tally.any_death.value * spares,
            "difficulty": self.difficulty,
            "minutes": self.minutes._asdict(),
            "mean_turns": tally.mean(tally.turns),
            "mean_deaths": tally.mean(tally.deaths) * kills,
            "mean_gold": tally.mean(tally.gold),
            "mean_explored": self.explored,
            "heroes": [
                {
                    "name": hero.name,
                    "kind": hero.kind,
                    "deaths": hero.dies.some * kills,
                    "knockouts": hero.dies.some * spares,
                    "spotlight": hero.spotlight,
                    "mean_gold": hero.gold,
                }
                for hero in self.heroes()
            ],
            "causes": dict(self.causes()),
            "typical_seed": self.seed_of(tally.typical()),
            "disaster_seed": self.seed_of(tally.disaster()),
            "rooms": [
                {
                    "level": room.level,
                    "number": room.number,
                    "name": room.name,
                    "visits": room.reached.some,
                    "deaths": room.deaths * kills,
                    "knockouts": room.deaths * spares,
                    "danger": room.danger.value,
                    "any_death": room.any_death.value * kills,
                    "mean_harm": room.harm,
                    "mean_fight_turns": room.fight_turns,
                }
                for room in self.rooms()
            ],
            "deaths_outside_rooms": self.passages().deaths * kills,
        }
