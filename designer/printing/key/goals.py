"""The goals and the endings, as the key gives them."""

from designer.drawing.direction import isolated
from designer.drawing.events.names import key_name
from designer.engine.board.goal import deed_in_words, only_goal_in_words
from designer.model.events import Event
from designer.model.goals import Goal
from designer.model.things import Monster, Prop, Room
from designer.printing.key.survey import Exit
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import Block, titled
from designer.printing.layout.typesetting import Strip, bold, boxed, paragraph, stacked
from designer.text import sentence

_ENDINGS = {
    "victory": "If they win",
    "retreat": "If they turn back",
    "wipe": "If they all fall",
}


def goal_lines(booklet: Booklet) -> list[tuple[str, str]]:
    """A label and a sentence for each goal that will be played."""
    goals, lines = _goals(booklet), []
    for nth, (goal, deed) in enumerate(goals):
        label = "Optional goal" if goal.optional else "Further goal" if nth else "Goal"
        own = isolated(sentence(goal.words.strip())) if goal.words.strip() else ""
        words = only_goal_in_words(goal.kind, deed) if len(goals) == 1 else f"{deed}."
        lines.append((label, f"{own} ({deed}.)" if own else words))
    return lines


def endings_block(booklet: Booklet, width: float) -> Block | None:
    texts = [(when, getattr(booklet.dungeon.endings, name)) for name, when in _ENDINGS.items()]
    for goal, deed in _goals(booklet):
        if words := isolated(goal.words.strip().rstrip(".!")):
            met, missed = (f"If they {verb} the goal “{words}”" for verb in ("meet", "miss"))
        else:
            met, missed = (f"If they {no}{deed[0].lower()}{deed[1:]}" for no in ("", "do not "))
        texts += [(met, goal.met_text), (missed, goal.missed_text)]
    body: list[Strip] = []
    for when, text in texts:
        if box := boxed(text, width):
            body += [stacked([Strip(4), *paragraph([bold(when)], width), Strip(2)], clings=True)]
            body += box
    return titled("Endings", width, body, loose=True) if body else None


def _goals(booklet: Booklet) -> list[tuple[Goal, str]]:
    """As in play, one whose target is gone is dropped, unless it is the main one."""
    (main, deed), *others = ((goal, _deed(booklet, goal)) for goal in booklet.dungeon.goals)
    first = (main, deed) if deed else (Goal(), _deed(booklet, Goal()))
    return [first, *(pair for pair in others if pair[1])]


def _deed(booklet: Booklet, goal: Goal) -> str:
    """Empty if what it is about is gone."""
    what = _subject(booklet, goal)
    if not what and goal.kind != "clear":
        return ""
    return deed_in_words(goal.kind, what, _named(booklet, goal.to))


def _subject(booklet: Booklet, goal: Goal) -> str:
    if goal.kind == "event":
        for _, event in booklet.dungeon.all(Event):
            if any(result.do == "goal" and result.goal == goal.id for result in event.results):
                # An offer has no place of its own, so it goes by whoever it is made to.
                return _named(booklet, (event.when == "talk" and event.subject) or event.id)
        return ""
    if goal.kind == "bring" and not goal.target:
        return key_name(booklet.dungeon, goal.key) if goal.key.strip() else ""
    what = _named(booklet, goal.target)
    return f"the treasure of {what}" if what and goal.kind in ("fetch", "bring") else what


def _named(booklet: Booklet, thing_id: int | None) -> str:
    """With where it is to be found."""
    dungeon = booklet.dungeon
    if not (found := dungeon.find(thing_id) if thing_id else None):
        return ""
    level, thing = found
    where = f" on level\xa0{dungeon.level_number(level.id)}" if len(dungeon.levels) > 1 else ""
    if isinstance(thing, Room):
        name, number = isolated(thing.name.strip()), f"room\xa0{thing.number}"
        return f"{name} ({number}){where}" if name else f"{number}{where}"
    if isinstance(home := booklet.survey(level).home(thing), Exit):
        where = f" near room\xa0{home.room.number}{where}"
    elif home:
        where = f" in room\xa0{home.number}{where}"
    if isinstance(thing, Monster):
        return booklet.names(thing).of(level, thing) + where
    return f"the {isolated(thing.noun) if isinstance(thing, Prop | Event) else thing.type}{where}"
