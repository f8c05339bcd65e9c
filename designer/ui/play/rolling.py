"""Asking for real dice: the bar's words and buttons, and the keys that type them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from designer.engine.core.state import Table
from designer.engine.core.words import Phrase, Span, phrase, plain
from designer.engine.fight.turn import ROLL_TO_MOVE
from designer.model.errors import Refusal
from designer.rulebook.dice import DieWanted
from designer.ui.play.live_game import LiveGame
from designer.ui.play.panels.prompt import Answer, key_of
from designer.ui.play.typed_dice import SIGNS, TypedDice

_BACKSPACE = "mdi6.backspace-outline"
_MOST_BUTTONS = 11
"""More numbers than this are only typed."""
_SAME_KEY = {"-": "−", "=": "+"}
"""On many keyboards a plus is Shift and =."""
_ENDS_A_NUMBER = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Comma


def roll_request(table: Table, wanted: DieWanted) -> Phrase:
    """Whose roll it is, and what for. The players may see it, as no secret roll is asked for."""
    if wanted.signs:
        dice = "a Fudge die" if wanted.count == 1 else f"{wanted.count} Fudge dice"
    else:
        dice = f"a D{wanted.sides}" if wanted.count == 1 else f"{wanted.count}D{wanted.sides}"
    who = table.figures.get(wanted.figure) or wanted.who or "The Overfiend"
    return phrase(who, " rolls ", Span(dice, stressed=True), f" {wanted.why}".rstrip(), ".")


def roll_question(
    live_game: LiveGame, table: Table, wanted: DieWanted
) -> tuple[Phrase, list[Answer], str]:
    typed = live_game.typed
    numbers, by_total = typed.numbers(wanted), typed.takes_total(wanted)
    answers = [
        Answer(caption, partial(_click, live_game, number), keyed=False, even=True)
        for number, caption in numbers.items()
        if len(numbers) <= _MOST_BUTTONS
    ]
    if wanted.summed and wanted.count > 1:
        switch = partial(live_game.enter, TypedDice(by_total=not by_total))
        answers.append(Answer("Faces" if by_total else "Total", switch, key="T"))
    answers.append(Answer("Roll it for me", live_game.roll_for_me, key="R"))
    if live_game.may_take_back_die:
        answers.append(Answer("Take back", live_game.take_back_die, keyed=False, icon=_BACKSPACE))
    keys = "the total" if by_total else "−, 0 or + for each die" if wanted.signs else "each face"
    hint = f"Type {keys}  ·  Backspace takes back a mistake"
    return (*roll_request(table, wanted), *_echo(typed, wanted)), answers, hint


def type_die(live_game: LiveGame, event: QKeyEvent, after_digit: bool) -> bool:
    """Whether the key is one for real dice. While they are in use, every digit is.

    So is an Enter straight after one, which would otherwise click the map.
    """
    key = _SAME_KEY.get(key_of(event), key_of(event))
    if not (live_game.real_dice or live_game.wanted):
        return False
    if event.key() == Qt.Key.Key_Backspace:
        live_game.take_back_die()
    elif event.key() in _ENDS_A_NUMBER and (live_game.wanted or after_digit):
        if live_game.typed.digits:
            _type(live_game, "")
    elif key.isdigit() or (key and key in SIGNS):
        if not event.isAutoRepeat():
            _type(live_game, key)
    else:
        return False
    return True


def _type(live_game: LiveGame, key: str) -> None:
    """With no key, the number that has been begun is complete."""
    if live_game.asking and live_game.asking.allows(ROLL_TO_MOVE):
        live_game.choose(ROLL_TO_MOVE)
    if not (wanted := live_game.wanted):
        if live_game.asking:
            live_game.refused.emit(
                "There is nothing to roll yet. Click a button, or press its letter."
            )
        return
    typed = live_game.typed
    try:
        live_game.enter(typed.with_key(wanted, key) if key else typed.entered(wanted))
    except Refusal as refusal:
        live_game.enter(typed._replace(digits=""))
        assert live_game.game
        live_game.refused.emit(f"{refusal} {plain(roll_request(live_game.game.table, wanted))}")


def _click(live_game: LiveGame, number: int) -> None:
    if wanted := live_game.wanted:
        live_game.enter(live_game.typed.with_number(wanted, number))


def _echo(typed: TypedDice, wanted: DieWanted) -> Phrase:
    begun = phrase(" ", Span(f"{typed.digits}…", stressed=True)) if typed.digits else ()
    if typed.digits.isdigit() and int(typed.digits) in typed.numbers(wanted):
        begun = phrase(*begun, " Press Enter if that is all.")
    if typed.takes_total(wanted):
        return phrase(" What do the dice add up to?", *begun)
    if not typed.faces:
        return phrase(
            " What does it show?" if wanted.count == 1 else " What does each show?", *begun
        )
    faces = "".join(f"[{typed.numbers(wanted)[face]}] " for face in typed.faces)
    count = f" {len(typed.faces)} of {wanted.count}"
    return phrase("  ", Span(faces, stressed=True), count, *begun)
