"""What figures say: their wants, their lines, and the words of their offers."""

from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Written


def speak(table: Table, speaker: Figure, text: str) -> None:
    """Text that has quotation marks of its own is told as it stands."""
    if any(mark in text for mark in '“"'):
        table.say(Written(text), tone="notable")
    else:
        table.say(speaker, ":", Written(f"“{text.strip()}”"), tone="notable", private=False)


def talk(table: Table, speaker: Figure) -> None:
    """It tells what it wants, the first time, and says its next line. Then it starts over.

    One who has stopped barring the way leaves out its first line, which was its challenge.
    """
    spawn, times = table.spawn(speaker.id), table.story.talks.get(speaker.id, 0)
    table.story.talks[speaker.id] = times + 1
    challenge = int(bool(times) and spawn.attitude == "parley" and speaker.peace != "parley")
    if lines := spawn.says[challenge:]:
        speak(table, speaker, lines[(times - challenge) % len(lines)])
    elif spawn.says:
        table.say(speaker, "has nothing more to say", private=False)
    if spawn.want and not (times and spawn.says):
        table.say(speaker, f"wants {spawn.want}", private=False)
    elif not spawn.says:
        table.say(speaker, "waits to hear what the party has to say", private=False)
