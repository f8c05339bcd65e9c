"""What the bar under the map says and offers, at each moment of a game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from designer.engine.core.choices import Option
from designer.engine.core.state import Table
from designer.engine.core.words import Phrase, Span, phrase
from designer.engine.fight.turn import ALL_STAY, ROLL_TO_MOVE
from designer.engine.rules.riddles import RIGHT, WRONG, RiddleQuestion
from designer.model.events import Riddle
from designer.ui.generating.riddles import ask_for_answer
from designer.ui.play.confirming import confirm_and_choose
from designer.ui.play.live_game import LiveGame
from designer.ui.play.map.pointer import MapPointer
from designer.ui.play.offers import Aim, Offers
from designer.ui.play.panels.prompt import Answer
from designer.ui.play.rolling import roll_question
from designer.ui.play.scouting import scouting_answers

Question = tuple[Phrase, list[Answer], str]
"""The words, the buttons, and a hint for the status bar."""

_STOPPED = Span("Stopped. ", stressed=True)
_RULING = "Right-click or drag to change anything (a ruling)"


def _comes_early(offers: Offers, option: Option) -> bool:
    return option.choice in (ALL_STAY, ROLL_TO_MOVE) or offers.is_an_answer(option)


class Questions:
    def __init__(
        self,
        parent: QWidget,
        live_game: LiveGame,
        map_pointer: MapPointer,
        aimed: Callable[[], None],
    ) -> None:
        self._parent, self._live_game, self._map_pointer = parent, live_game, map_pointer
        self._aimed = aimed

    def now(self, table: Table) -> Question:
        live_game, offers = self._live_game, self._map_pointer.offers
        if live_game.wanted:
            words, answers, hint = roll_question(live_game, table, live_game.wanted)
            return self._map_pointer.map_view.masked(words), answers, hint
        if offers:
            return self._for_aim(offers, offers.aim) if offers.aiming else self._for_choice(offers)
        # A key meant for a hero's next choice must not halt the monsters instead.
        stop = Answer("Stop", live_game.stop, keyed=False)
        return phrase("The computer is playing."), [stop], "Esc stops at once"

    def aim(self, aim: Aim | None) -> None:
        if offers := self._map_pointer.offers:
            offers.aim = aim
            self._aimed()

    def _for_choice(self, offers: Offers) -> Question:
        live_game, words = (
            self._live_game,
            self._map_pointer.map_view.masked(offers.decision.prompt()),
        )
        listed = [self._answer(offers, caption, option) for caption, option in offers.buttons()]
        if riddle := self._unjudged_riddle(offers):
            others = (a for a in listed if not (a.option and a.option.choice in (RIGHT, WRONG)))
            typed = Answer("Answer it…", partial(self._answer_riddle, riddle))
            listed = [typed, *others]
        aims = () if offers.must_aim else offers.aims
        spells = [Answer(f"{offers.aim_caption(aim)}…", partial(self.aim, aim)) for aim in aims]
        scouting = scouting_answers(self._parent, live_game)
        rest = sorted([*spells, *scouting, *listed[1:]], key=lambda answer: not answer.spoken)
        rest.sort(key=lambda answer: not (answer.option and answer.option.choice == ALL_STAY))
        answers = [*listed[:1], *(answer._replace(leads=False) for answer in rest)]
        answers.sort(key=lambda answer: answer.risky)
        if not live_game.by_hand(offers.decision.figure):
            words = phrase(_STOPPED, *words)
            answers.insert(0, Answer("Play on", live_game.play_on))
        where = "a purple square" if offers.must_aim else "a square, a figure or a marked thing"
        hints = [f"Click {where}"] if any(option.tiles for option in offers.on_map) else []
        hints.append(
            "Letters press the buttons" if live_game.real_dice else "1–9 press the buttons"
        )
        hints += ["Backspace takes back a die"] * live_game.may_take_back_die
        hints += [_RULING] * offers.decision.between_actions
        return words, answers, "  ·  ".join(hints)

    def _unjudged_riddle(self, offers: Offers) -> Riddle | None:
        """The one that is being asked, if there is no Overfiend to know its answer."""
        decision, view = offers.decision, self._map_pointer.map_view
        riddle = decision.topic if isinstance(decision, RiddleQuestion) else None
        alone = view.for_party and decision.table.delve.dungeon.origin.surprise
        return riddle if isinstance(riddle, Riddle) and alone and riddle.answer.strip() else None

    def _answer_riddle(self, riddle: Riddle) -> None:
        if choice := ask_for_answer(self._parent, riddle):
            self._live_game.choose(choice)

    def _answer(self, offers: Offers, caption: str, option: Option) -> Answer:
        choose = partial(confirm_and_choose, self._parent, self._live_game, option)
        risky, suggested = offers.is_risky(option), option.choice == offers.advice
        return Answer(
            f"{caption}, as suggested" if risky and suggested else caption,
            choose,
            option,
            keyed=not risky,
            spoken=_comes_early(offers, option) or (risky and suggested),
            risky=risky,
        )

    def _for_aim(self, offers: Offers, aim: Aim | None) -> Question:
        assert aim
        words = phrase(Span(offers.aim_caption(aim), stressed=True), ": pick a purple square.")
        return words, [Answer("Cancel", partial(self.aim, None))], "Esc cancels"
