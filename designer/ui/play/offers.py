"""A decision's options, sorted into what the map offers and what the buttons do."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from designer.engine.board.grid import Tile, distance, level_of, square_at
from designer.engine.core.choices import Choice, Decision, Option
from designer.engine.explore.actions import ABANDON, START_FIGHT, Leave
from designer.engine.explore.character_actions import ATTACK, FREE, INVITE, TAKE_OFFER, TALK
from designer.engine.fight.turn import ATTACK as BLOW
from designer.model.grid import Box
from designer.text import counted

Aim = tuple[str, int]
"""The verb and amount shared by options that differ only in their square."""
_ANSWERS = TAKE_OFFER.verb, FREE.verb, INVITE.verb


def caption_of(option: Option) -> str:
    return f"{option.label} · {option.odds.chance:.0%}" if option.odds else option.label


def is_final(choice: Choice) -> bool:
    """Whether it takes heroes out of the game."""
    return choice.verb in (Leave.verb, ABANDON.verb)


class Offers:
    """A square that is walked to is a move. Any other, as for a spell, must be aimed first."""

    def __init__(self, decision: Decision[Any], options: Sequence[Option]) -> None:
        self.decision, self.advice = decision, decision.advice()
        self._options = options
        self.others = [option for option in options if option.target != "square"]
        self.moves: list[Option] = []
        self.aims: dict[Aim, list[Option]] = {}
        for option in options:
            if option.target == "square":
                self.aims.setdefault((option.choice.verb, option.choice.amount), []).append(option)
        for aim, squares in list(self.aims.items()):
            if decision.path(squares[0].choice):
                self.moves += self.aims.pop(aim)
        self.must_aim = len(self.aims) == 1 and not (
            self.moves or any(o.tiles and o.target != "amount" for o in self.others)
        )
        self.aim: Aim | None = next(iter(self.aims)) if self.must_aim else None

    @property
    def aiming(self) -> bool:
        """Whether an aim has been picked, and can be put down again."""
        return bool(self.aim and not self.must_aim)

    @property
    def on_map(self) -> list[Option]:
        return self.aims[self.aim] if self.aim else [*self.others, *self.moves]

    def at(self, tile: Tile) -> list[Option]:
        """Everything that could be done to a tile, aimed or not."""
        return [option for option in self._options if tile in option.tiles]

    def plain_blow(self, pointed: Sequence[Option]) -> Option | None:
        """What one click on an enemy alongside means, unless the advice is a spell or the like."""
        beside = {foe.tiles for foe in self.decision.table.foes_beside(self.decision.figure)}
        blows = [o for o in pointed if o.choice.verb == BLOW and o.tiles in beside]
        advised = [option for option in pointed if option.choice == self.advice]
        best = next(iter(advised or blows), None)
        return best if best in blows else None

    def aim_caption(self, aim: Aim) -> str:
        return self.aims[aim][0].label.removesuffix(" here")

    def buttons(self) -> list[tuple[str, Option]]:
        """The advice, answers, what the map cannot offer or dice decide, the rest, and leaving."""
        advised = [option for option in self._options if option.choice == self.advice][:1]
        others = [option for option in self.others if option not in advised]
        others.sort(key=lambda o: (not self.is_an_answer(o), _rank(o)))
        offered = [*advised, *others]
        labels = Counter(option.label for option in offered)
        near = [self._placed(option, labels[option.label] > 1, False) for option in offered]
        alike = Counter(near)
        return [
            (self._placed(option, True, True) if alike[caption] > 1 else caption, option)
            for caption, option in zip(near, offered, strict=True)
        ]

    def is_risky(self, option: Option) -> bool:
        """Whether it attacks somebody at peace, or picks a fight or leaves against the advice."""
        choice = option.choice
        drastic = is_final(choice) or choice.verb == START_FIGHT.verb
        return choice.verb == ATTACK.verb or (drastic and choice != self.advice)

    def is_an_answer(self, option: Option) -> bool:
        """Whether it is a reply to somebody who is at hand, or hearing them out."""
        table, choice = self.decision.table, option.choice
        if choice.verb == TALK.verb:
            heard = table.story.talks.get(choice.target, 0)
            wanted = heard < len(table.spawn(choice.target).says)
        elif choice.verb == ATTACK.verb:
            wanted = table.figures[choice.target].peace == "parley"
        else:
            wanted = choice.verb in _ANSWERS
        return wanted and not self.decision.path(choice)

    def _placed(self, option: Option, has_twin: bool, measured: bool) -> str:
        """With the way to it, if it is far off or could be taken for another."""
        start = self.decision.figure.tile
        if option.target == "square":
            if (aim := (option.choice.verb, option.choice.amount)) in self.aims:
                return f"{self.aim_caption(aim)}, as suggested"
            return f"Suggested move ({_bearing(start, option.tiles)})"
        steps = min((distance(start, tile) for tile in option.tiles), default=0)
        if option.tiles and (has_twin or (steps > 1 and option.target in ("edge", "thing"))):
            way = _bearing(start, option.tiles)
            if measured and level_of(start) == level_of(option.tiles[0]):
                way += f", {counted(steps, 'square')}"
            option = option._replace(label=f"{option.label} ({way})")
        return caption_of(option)


def _rank(option: Option) -> tuple[bool, ...]:
    on_map = option.target != "none" and not option.odds
    return option.target == "amount", is_final(option.choice), on_map


def _bearing(start: Tile, tiles: Sequence[Tile]) -> str:
    if level_of(start) != level_of(tiles[0]):
        return f"level {level_of(tiles[0]) + 1}"
    (x, y), (to_x, to_y) = square_at(start), Box.around(map(square_at, tiles)).centre
    eighths = round(math.atan2(to_x - x - 0.5, y + 0.5 - to_y) / math.tau * 8)
    return ("N", "NE", "E", "SE", "S", "SW", "W", "NW")[eighths % 8]
