"""What a stocking came to, in figures and in words."""

from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from designer.analysis.simulate.tally import Difficulty, Share, Tally, difficulty, percent
from designer.generation.stocking.order import GENTLE, Order
from designer.model.dungeon import Dungeon
from designer.model.things import Chest, Monster, Trap
from designer.text import counted, listed

_MOST_RETREATS = 0.5
"""A dungeon is neither easy nor fair if more of its parties than this turn back, for any cause."""
_LEEWAY = 0.25
"""A length that is within this share of what was asked is near enough."""


class Odds(NamedTuple):
    danger: Share
    any_death: Share
    driven_off: Share
    retreats: Share
    """For any cause."""

    @staticmethod
    def of(tallies: Sequence[Tally]) -> "Odds":
        """Of several rooms, the chance of each in any, for a party that comes fresh to each."""
        rooms = [(t.danger, t.any_death, t.driven_off, t.share("retreat")) for t in tallies]
        spared = (prod(1 - share.value for share in same) for same in zip(*rooms, strict=True))
        runs = tallies[0].runs
        return Odds(*(Share(round((1 - chance) * runs), runs) for chance in spared))

    @property
    def rating(self) -> Difficulty | None:
        """`None` if the danger is low only because most parties cannot go on."""
        word = difficulty(self.danger.value)
        return None if word in GENTLE and self.retreats.value > _MOST_RETREATS else word


class Evening(NamedTuple):
    rooms: tuple[int, ...]
    """By number."""
    odds: Odds
    minutes: int


class Stocked(NamedTuple):
    dungeon: Dungeon
    order: Order
    odds: Odds
    """For a great dungeon, those of all its evenings' runs together."""
    remarks: tuple[str, ...]
    minutes: int | None = None
    """At the table. `None` if only some rooms were stocked."""
    evenings: tuple[Evening, ...] = ()
    """Those of a great dungeon. Any other has none."""

    @property
    def landed(self) -> bool:
        return self.odds.rating == self.order.difficulty

    @property
    def on_time(self) -> bool:
        """The minutes asked of a great dungeon may be those of the whole, or of each evening."""
        asked = self.order.minutes
        if not (asked and self.minutes):
            return True
        lengths = self.minutes, self.minutes / (len(self.evenings) or 1)
        return any(abs(length - asked) <= _LEEWAY * asked for length in lengths)

    @property
    def report(self) -> str:
        words = (self._additions(), *self._sittings(), *self._danger(), *self._length())
        return " ".join((*words, *self.remarks))

    def _additions(self) -> str:
        before = self.order.trial.dungeon
        added = [
            counted(new, kind.__name__.lower())
            for kind in (Monster, Trap, Chest)
            if (new := sum(t.id >= before.next_id for _, t in self.dungeon.all(kind)))
        ]
        added += ["wandering monsters"] * (self.dungeon.wanderers != before.wanderers)
        return f"Added {listed(added) if added else 'nothing'}."

    def _sittings(self) -> list[str]:
        if not (evenings := self.evenings):
            return []
        rooms = round(sum(len(evening.rooms) for evening in evenings) / len(evenings))
        words = (
            f"It is too big for one sitting, so it was stocked and judged as {len(evenings)} "
            f"evenings of about {rooms} rooms, with a rested party for each."
        )
        if any(b.rooms[0] < a.rooms[-1] for a, b in pairwise(evenings)):
            return [words]
        return [words, f"They start at rooms {listed(str(e.rooms[0]) for e in evenings)}."]

    def _danger(self) -> list[str]:
        odds, (low, high), wanted = self.odds, self.odds.danger.interval, self.order.difficulty
        where = "delves" if self.order.rooms is None else "tries at what was stocked"
        words = [
            f"The danger {'of an evening ' * bool(self.evenings)}was {percent(odds.danger)} in "
            f"{odds.danger.of} {where} (the true chance is likely {low:.0%} to {high:.0%})"
            f"{f', which is {odds.rating}' * bool(odds.rating)}.",
            f"A hero died in {odds.any_death.value:.0%}, and the party was driven off in "
            f"{odds.driven_off.value:.0%}.",
        ]
        if not odds.rating:
            words.append(
                f"It cannot be rated, because {odds.retreats.value:.0%} of parties turned back. "
                "Look for a lock, a secret door or a gap that stops them, or too long a walk for "
                "their light."
            )
        elif not self.landed:
            words.append(f"That misses {wanted}, and is the nearest that was found.")
        elif missed := [e for e in self.evenings if e.odds.rating != wanted]:
            misses = (f"{percent(e.odds.danger)} from room {e.rooms[0]}" for e in missed)
            words.append(f"{counted(len(missed), 'evening')} missed {wanted}: {listed(misses)}.")
        return words

    def _length(self) -> list[str]:
        if not self.minutes:
            return []
        each, asked = round(self.minutes / (len(self.evenings) or 1)), self.order.minutes
        words = [
            f"{'An evening' if self.evenings else 'It'} takes about {each} minutes at the table."
        ]
        if asked and not self.on_time:
            fix = (
                "Fewer rooms or levels would shorten"
                if each > asked
                else "More rooms would lengthen"
            )
            words.append(
                f"That is the nearest to {counted(asked, 'minute')} that was found. {fix} it."
            )
        return words
