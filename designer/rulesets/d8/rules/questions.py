"""Yes-or-no questions that come up so often that a player may switch them off."""

from collections.abc import Callable, Iterable, Iterator

from designer.engine.core.choices import Choice, Option, Play, Question
from designer.engine.core.words import Phrase
from designer.rulesets.d8.rules.state import D8Table, Fighter

NO = Choice("no")
STOP_ASKING = Choice("stop-asking")


def offer(
    table: D8Table,
    figure: Fighter,
    kind: str,
    prompt: Callable[[], Phrase],
    options: Callable[[], Iterable[Option]],
    topic: object,
    for_initiative: bool = False,
) -> Play[Choice]:
    """Ask a question, unless this `kind` is switched off. Gives `NO` or one of the options."""
    if kind in figure.muted_questions:
        return NO

    def answers() -> Iterator[Option]:
        yield Option(NO, "No")
        yield from options()
        yield Option(STOP_ASKING, "No, and stop asking")

    choice = yield Question(table, figure, prompt, answers, topic, for_initiative=for_initiative)
    if choice == STOP_ASKING:
        figure.muted_questions.append(kind)
        return NO
    return choice
