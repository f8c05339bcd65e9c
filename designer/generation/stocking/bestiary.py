"""Which of a game's monsters a party can be given to fight, and what each is worth."""

from collections.abc import Collection, Sequence
from copy import copy
from functools import lru_cache
from pickle import dumps, loads
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import JsonValue, ValidationError

from designer.analysis.simulate.trial import Trial
from designer.engine.core.figure import MONSTERS, Figure
from designer.engine.core.state import Table
from designer.generation.party_abilities import bare_hall
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile
from designer.model.errors import Refusal
from designer.model.things import Monster
from designer.rulesets import catalogue

CLASSES = {"weak": 0.6, "middling": 1.2, "strong": 2.4, "mighty": 5.4}
"""The might of a monster that its game has not measured, by its words of `Entry.like`."""
NOTCHES = range(-2, 9)
_MOST_GROWTH = 7
"""No notch makes a monster more than this many times the might of its kind."""


class Breed(NamedTuple):
    """A kind of monster, perhaps with its stats raised or lowered."""

    entry: Entry
    might: float
    boxes: int
    """How much harm it can take, in a game that counts it."""
    overrides: tuple[tuple[str, JsonValue], ...] = ()
    notches: int = 0

    def worn_by(self, monster: Monster) -> Monster:
        profile = Profile(entry=self.entry.id, overrides=dict(self.overrides))
        return monster.with_profile(self.entry.rules, "monster", profile).but(size=self.entry.size)

    def draft(self) -> Monster:
        return self.worn_by(Monster(id=1, at=(0, 0)))

    def is_like(self, words: Collection[str]) -> bool:
        return any(word in words for word in self.entry.like)


def bestiary_for(trial: Trial, gentle: bool) -> "Bestiary":
    """It is remembered, since a preview asks again at every change of the map."""
    own = trial.dungeon
    terms = Dungeon(rules=own.rules, house_rules=own.house_rules, party=own.party)
    terms = terms.model_copy(update={"tables": own.tables, "entries": own.entries})
    bare = Trial(terms, trial.party, trial.tactics, trial.house_rules).without_pictures()
    return _bestiary(dumps(bare), gentle)


@lru_cache(maxsize=16)
def _bestiary(trial: bytes, gentle: bool) -> "Bestiary":
    return Bestiary(loads(trial), gentle)


class Bestiary:
    def __init__(self, trial: Trial, gentle: bool) -> None:
        """To be `gentle`, it leaves out whatever only one of the heroes could hurt."""
        self._trial, self._gentle, self._game = trial, gentle, catalogue(trial.dungeon)
        self.yardstick = self._game.rules.yardstick
        self._fair: dict[tuple[str, int], bool] = {}
        self._ladders: dict[str, list[Breed]] = {}
        kinds = (e for e in self._game.library.of("monster") if not e.harmless)
        breeds = [self.breed(kind) for kind in kinds if CLASSES.keys() & kind.like]
        self.kinds = sorted(breeds, key=lambda breed: breed.might)
        """All that may be stocked, the weakest first."""
        if not any(map(self.is_fair_game, self.kinds)):
            raise Refusal("this party would fight none of the game’s monsters. Try a stronger one.")

    def breed(self, kind: Entry) -> Breed:
        guess = next((CLASSES[word] for word in kind.like if word in CLASSES), CLASSES["weak"])
        boxes = self._game.rules.summary(self._game.entry_stats(kind)).boxes
        return Breed(kind, self.yardstick.might.get(kind.id, guess), boxes)

    def placed(self, monster: Monster) -> Breed:
        """What one that is on the map already is worth."""
        breed = self.breed(self._game.entry(monster, "monster"))
        return breed._replace(boxes=self._game.summary(monster, "monster").boxes)

    def dwellers(self, words: Collection[str]) -> list[Breed]:
        """Weakest first. With too few small ones of their own, they borrow some."""
        own = [kind for kind in self.kinds if kind.is_like(words) and self.is_fair_game(kind)]
        small = [kind for kind in self.kinds if kind.entry.size == (1, 1)]
        # The living and the undead do not mix if that can be helped, and a wizard is no filler.
        small.sort(
            key=lambda k: (k.is_like(["undead"]) != ("undead" in words), k.is_like(["caster"]))
        )
        for word in ("weak", "middling"):
            if not any(kind.is_like([word]) and kind in small for kind in own):
                others = (k for k in small if k.is_like([word]) and self.is_fair_game(k))
                own += filter(None, [next(others, None)])
        own = own or list(filter(self.is_fair_game, self.kinds))
        return sorted(own, key=lambda breed: breed.might)

    def ladder(self, kind: Breed) -> Sequence[Breed]:
        """The kind at every notch that its stats can take, the weakest first."""
        if kind.entry.id not in self._ladders:
            down, up = (self._notched(kind, way) for way in (-1, 1))
            self._ladders[kind.entry.id] = [*reversed(down), kind, *up]
        return self._ladders[kind.entry.id]

    def _notched(self, kind: Breed, way: int) -> list[Breed]:
        """Upwards, its staying power and its attack take turns. Downwards, its attack goes."""
        rules, usual = self._game.rules, self._game.entry_stats(kind.entry)
        stats, changed, rungs = usual, dict[str, JsonValue](), list[Breed]()
        names = rules.fighting_stats[:2]
        names = tuple(n for n in names if getattr(usual, n) or not self.yardstick.zero_is_none)
        if way < 0 and not self.yardstick.zero_is_none:
            names = names[1:]
        for name in names * len(NOTCHES):
            notches, now = way * (len(rungs) + 1), getattr(stats, name)
            scale = _scale(type(stats).model_fields[name].annotation, now)
            grows = name == rules.fighting_stats[0] and isinstance(now, int)
            at = scale.index(now) + way * (max(round(getattr(usual, name) / 4), 1) if grows else 1)
            if notches not in NOTCHES or self.yardstick.notch**notches > _MOST_GROWTH:
                break
            if not self.yardstick.zero_is_none <= at < len(scale):
                continue
            try:
                stats = stats.but(**{name: scale[at]})
            except ValidationError:
                continue
            changed[name], might = scale[at], kind.might * self.yardstick.notch**notches
            boxes = rules.summary(stats).boxes
            rungs.append(Breed(kind.entry, might, boxes, tuple(changed.items()), notches))
        return rungs

    def is_fair_game(self, breed: Breed) -> bool:
        """Whether this party could hurt it and would stand up to it."""
        key = breed.entry.id, breed.notches
        if key not in self._fair:
            table = bare_hall(self._trial, breed.draft())
            rules, (recruit,) = table.delve.rules, table.board.monsters.values()
            figure = table.figures.get(recruit.id) or rules.figure(table, recruit, MONSTERS)
            self._fair[key] = (
                not rules.tactics.invulnerable(table, figure, set())
                and rules.tactics.will_fight(table, figure)
                and not (self._gentle and _hangs_on_one_hero(table, figure))
            )
        return self._fair[key]


def _scale(annotation: object, now: Any) -> Sequence[Any]:
    """The values of a stat, from worst to best."""
    return get_args(annotation) if get_origin(annotation) is Literal else range(min(now, 0), 10_000)


def _hangs_on_one_hero(table: Table, monster: Figure) -> bool:
    for hero in table.party if len(table.party) > 1 else ():
        rest = copy(table)
        rest.party = [other for other in table.party if other is not hero]
        rest.heroes = [other for other in table.heroes if other is not hero]
        if table.delve.rules.tactics.invulnerable(rest, monster, set()):
            return True
    return False
