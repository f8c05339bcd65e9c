"""What the prompt bar asks before a delve, and after one."""

from functools import partial

from designer.engine.core.state import Table
from designer.engine.core.words import Phrase, Span, phrase
from designer.engine.rules.goal import Outcome
from designer.ui.play.endings import INTERRUPTED, UNEXPLORED, UNKEPT, ending_of, obstacle_advice
from designer.ui.play.lifecycle import Lifecycle
from designer.ui.play.panels.notice import Notice
from designer.ui.play.panels.prompt import Answer
from designer.ui.play.party_picker import PartyPicker
from designer.ui.play.rulings.design_changes import DesignChanges


def before_delve(
    lifecycle: Lifecycle,
    picker: PartyPicker,
    design_changes: DesignChanges,
    notice: Notice,
    for_party: bool,
) -> tuple[Phrase, list[Answer]]:
    """Whatever needs more words than the bar has goes on the `notice`."""
    words, answers = "Add at least one hero to the party.", []
    if obstacle := lifecycle.obstacle():
        words = obstacle_advice(lifecycle.design, picker.saved)
        notice.announce("Not ready to play", obstacle, words)
    elif picker.party:
        words = "Send the party in by the entrance, or right-click a room to test its encounter."
        if for_party:
            words = "Send the party in by the entrance."
            notice.announce(*UNEXPLORED)
        caption = "Begin the delve"
        if picker.going_back.left:
            caption, words = "Go back in", "The dungeon is as the party left it."
            notice.hide()
        answers.append(Answer(caption, lifecycle.begin_delve))
    if lifecycle.outdated:
        title, text, caption = UNKEPT if lifecycle.outdated.game.outcome else INTERRUPTED
        if not lifecycle.outdated.game.outcome:
            text, takes = design_changes.for_interrupted()
            take = Answer("Take the change into the game", design_changes.carry_on)
            words = "Your game is waiting." if takes and not obstacle else words
            answers[:0] = [take] * takes
        if not obstacle:
            notice.announce(title, text)
        answers.append(Answer(caption, lifecycle.carry_on))
    return phrase(words), answers


def after_delve(
    lifecycle: Lifecycle, table: Table, outcome: Outcome
) -> tuple[Phrase, list[Answer]]:
    title, words = outcome.title, ending_of(table, outcome)
    answers = [
        Answer("Play again", partial(lifecycle.again, same_dice=False)),
        Answer("Again with the same seed", partial(lifecycle.again, same_dice=True)),
        Answer("Change the party", lifecycle.start_over),
    ]
    if not table.delve.room:
        answers.insert(0 if table.delve.chosen else 3, Answer("Keep this result…", lifecycle.keep))
    # Whoever was drumming on a number key must not sweep the result away unread.
    unkeyed = [answer._replace(keyed=False) for answer in answers]
    words += " Keep the result to take it to the inn." * lifecycle.unkept
    return phrase(Span(f"{title}. ", stressed=True), words), unkeyed
