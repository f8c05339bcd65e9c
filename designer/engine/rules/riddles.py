"""Riddles and passwords. People answer for themselves, and the computer's party by the dice."""

from collections.abc import Iterator

from designer.engine.board.features import Event
from designer.engine.core.choices import Choice, Odds, Option, Play, Question
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.core.words import Written, phrase
from designer.engine.rules.causes import holds
from designer.engine.rules.characters.speech import speak

RIGHT, WRONG, GUESS, LATER = (
    Choice(f"riddle-{verb}") for verb in ("right", "wrong", "dice", "later")
)


def chance_now(table: Table, event: Event) -> int:
    """The percentage of parties that solve it, knowing what this one knows."""
    riddle = event.design.riddle
    has_clue = riddle.clue is not None and holds(table, riddle.clue)
    return max(riddle.chance, riddle.chance_with_clue) if has_clue else riddle.chance


def may_guess(table: Table, event: Event) -> bool:
    """The dice have one try, and one more with the clue, so that the stated chances are true."""
    return chance_now(table, event) > table.story.guessed.get(event.id, 0)


class RiddleQuestion(Question[F, Table[F]]):
    __slots__ = ()

    def advice(self) -> Choice:
        return GUESS if self.allows(GUESS) else LATER


def ask_riddle(table: Table[F], event: Event, hero: F) -> Play[bool | None]:
    """Whether it is solved. `None` if it is left for later."""
    riddle, guessed = event.design.riddle, table.story.guessed
    if question := Written(riddle.question):
        asker = event.design.when == "talk" and table.figures.get(event.design.subject or 0)
        if asker:
            speak(table, asker, riddle.question)
        else:
            table.say(f"The {event.name}", ":", question, tone="notable")
    if answer := riddle.answer.strip():
        table.say(f"The answer is “{answer}”", tone="quiet", private=True)
    before, now = guessed.setdefault(event.id, 0), chance_now(table, event)

    def options() -> Iterator[Option]:
        yield Option(RIGHT, "They get it right")
        yield Option(WRONG, "They get it wrong")
        if now > before:
            odds = Odds((now - before) / (100 - before), "to solve it")
            yield Option(GUESS, "Let the dice decide", odds=odds)
        yield Option(LATER, "Leave it for now")

    words = question or f"The {event.name} waits for an answer."
    choice = yield RiddleQuestion(table, hero, lambda: phrase(words), options, riddle)
    if choice == LATER:
        table.say(f"{table.the_party} leaves it for now")
        return None
    solved = choice == RIGHT
    if choice == GUESS:
        guessed[event.id] = now
        solved = table.hidden_dice.roll(100 - before) <= now - before
    table.say(hero, "gives the right answer" if solved else "gives a wrong answer")
    return solved
