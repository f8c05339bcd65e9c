"""What the bar under the map says and offers, at each moment of a game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from designer.engine.decisions import Option
from designer.engine.dice import DieWanted
from designer.engine.lines import FUDGE, Phrase, Span, phrase
from designer.engine.table import AnyTable
from designer.ui.dialogs import messages
from designer.ui.play.asking import ask_numbers
from designer.ui.play.battlemap import Battlemap
from designer.ui.play.offers import Aim, Offers, is_final
from designer.ui.play.prompt import Answer
from designer.ui.play.sitting import Sitting

Question = tuple[Phrase, list[Answer], str]
"""The words, the buttons, and a hint for the status bar."""

_MOST_FACES = 9
_FUDGE_FACES = ("− Minus", "Blank", "+ Plus")
_STOPPED = Span("Stopped. ", stressed=True)
_OVERRULE = "Right-click or drag to overrule"


class Questions:
    def __init__(
        self,
        parent: QWidget,
        sitting: Sitting,
        battlemap: Battlemap,
        aimed: Callable[[], None],
        peek: Callable[[], None],
    ) -> None:
        self._parent, self._sitting, self._battlemap = parent, sitting, battlemap
        self._aimed, self._peek = aimed, peek

    def now(self, table: AnyTable) -> Question:
        sitting, offers = self._sitting, self._battlemap.offers
        if sitting.wanted:
            return self._for_die(table, sitting.wanted)
        if offers:
            return self._for_aim(offers, offers.aim) if offers.aiming else self._for_choice(offers)
        if sitting.asking:
            return self._for_unseen(sitting.by_hand(sitting.asking.figure))
        # A key meant for a hero's next choice must not halt the monsters instead.
        stop = Answer("Stop", sitting.stop, keyed=False)
        return phrase("The tactics are playing."), [stop], "Esc stops at once"

    def aim(self, aim: Aim | None) -> None:
        if offers := self._battlemap.offers:
            offers.aim = aim
            self._aimed()

    def _for_choice(self, offers: Offers) -> Question:
        sitting, words = self._sitting, self._battlemap.scenery.masked(offers.decision.prompt())
        listed = [
            Answer(caption, partial(self._choose, offers, option), option)
            for caption, option in offers.buttons()
        ]
        listed = [a._replace(keyed=not self._rash(offers, a.option)) for a in listed]
        aims = () if offers.must_aim else offers.aims
        spells = [Answer(f"{offers.aim_caption(aim)}…", partial(self.aim, aim)) for aim in aims]
        answers = [*listed[:1], *spells, *listed[1:]]
        if not sitting.by_hand(offers.decision.figure):
            words = phrase(_STOPPED, *words)
            answers.insert(0, Answer("Play on", sitting.play_on))
        where = "a violet square" if offers.must_aim else "a square, a figure or a marked thing"
        hints = [f"Click {where}"] if any(option.tiles for option in offers.on_map) else []
        hints += ["1–9 press the buttons", *[_OVERRULE] * offers.decision.between_actions]
        return words, answers, "  ·  ".join(hints)

    def _for_unseen(self, by_hand: bool) -> Question:
        words = phrase("The Overfiend has a choice to make, behind the screen.")
        peek = Answer("Switch to the Overfiend’s view", self._peek)
        if by_hand:
            return words, [Answer("Let the tactics choose", self._pass_on), peek], ""
        return phrase(_STOPPED, *words), [Answer("Play on", self._sitting.play_on), peek], ""

    def _for_aim(self, offers: Offers, aim: Aim | None) -> Question:
        assert aim
        words = phrase(Span(offers.aim_caption(aim), stressed=True), ": pick a violet square.")
        return words, [Answer("Cancel", partial(self.aim, None))], "Esc cancels"

    def _for_die(self, table: AnyTable, wanted: DieWanted) -> Question:
        scenery, give = self._battlemap.scenery, self._sitting.give
        roller = table.figures.get(wanted.figure)
        die = Span("Fudge die" if wanted.sides == FUDGE else f"D{wanted.sides}", stressed=True)
        if roller and not scenery.shows(roller):
            words = phrase("Roll a ", die, " for the Overfiend.")
        else:
            who = (" for ", roller or wanted.who) if wanted.who else ()
            words = phrase("Roll a ", die, *who, f" ({wanted.why})." if wanted.why else ".")
        if wanted.sides > _MOST_FACES:
            faces = [Answer("Type its face…", partial(self._type_face, wanted.sides))]
        else:
            numbers = [str(face) for face in range(1, wanted.sides + 1)]
            captions = _FUDGE_FACES if wanted.sides == FUDGE else numbers
            faces = [Answer(c, partial(give, n), even=True) for n, c in enumerate(captions, 1)]
        answers = [*faces, Answer("Roll it for me", partial(give, None))]
        return phrase(*words, " What does it show?"), answers, "Click the face, or press its key"

    def _type_face(self, sides: int) -> None:
        for face in ask_numbers(
            self._parent, f"D{sides}", "What does it show?", range(1, sides + 1)
        ):
            self._sitting.give(face)

    def _pass_on(self) -> None:
        if decision := self._sitting.asking:
            self._sitting.choose(decision.advice())

    @staticmethod
    def _rash(offers: Offers, option: Option | None) -> bool:
        return bool(option and is_final(option.choice) and option.choice != offers.advice)

    def _choose(self, offers: Offers, option: Option) -> None:
        if self._rash(offers, option):
            text = "The tactics would carry on. Rewind can take it back afterwards."
            if messages.ask(self._parent, f"{option.label}?", text, "Yes", "Carry on") != "Yes":
                return
        self._sitting.choose(option.choice)
