"""What a trigger will do, in the words that the inspector and the room key share."""

from designer.drawing.direction import isolated
from designer.model.entries import Role
from designer.model.things import Effect, Trigger
from designer.rulebook.catalogue import Catalogue
from designer.text import counted

_EFFECTS: dict[Effect, str] = {
    "nothing": "",
    "forewarn": "the next ambush does not surprise that hero",
    "reveal": "all that is hidden in this room is found",
    "wake": "the nearest monster that sleeps or lurks in this room wakes",
    "attack": "the nearest monster that sleeps or lurks in this room strikes at once",
    "harm": "that hero is harmed as by a trap",
    "reward": "that hero is credited with a deed",
}


def trigger_words(catalogue: Catalogue, trigger: Trigger, *, quoted: bool = False) -> str:
    """`quoted` gives the texts to read in full."""

    def result(text: str, effect: Effect) -> str:
        text = " ".join(text.split())
        reading = (f"read “{isolated(text)}”" if quoted else "its text is read out") if text else ""
        joint = ": " if quoted else ", and "
        harm = f" ({_kind(catalogue, trigger, 'trap')})" if effect == "harm" else ""
        words = joint.join(filter(None, (_EFFECTS[effect] + harm, reading))) or "nothing happens"
        return words if words.rstrip("”\u2069").endswith((".", "!", "?")) else f"{words}."

    passed = result(trigger.success_text, trigger.success)
    if not trigger.checked:
        everybody = " That goes for every hero." * trigger.everybody
        return f"{_occasion(trigger)}, {passed}{everybody}"
    who = "every hero" if trigger.everybody else "that hero"
    return (
        f"{_occasion(trigger)}, {who} rolls ({_kind(catalogue, trigger, 'check')}). "
        f"On a pass, {passed} On a fail, {result(trigger.failure_text, trigger.failure)}"
    )


def _occasion(trigger: Trigger) -> str:
    near = f"comes within {counted(trigger.within, 'square')}" if trigger.within else "steps on it"
    deeds = {"entry": "enters this room", "examine": "examines it", "search": "searches this room"}
    return f"The first time a hero {deeds.get(trigger.when, near)}"


def _kind(catalogue: Catalogue, trigger: Trigger, role: Role) -> str:
    name, stats = catalogue.entry(trigger, role).name, catalogue.summary(trigger, role).stats
    numbers = ", ".join(f"{stat.name}\xa0{stat.value}" for stat in stats)
    return f"{name}: {numbers}" if numbers else name
