"""What each part of an event may be aimed at."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from designer.model.events import Condition, Event, Result
from designer.model.things import NO_TREASURE, Chest, Door, Monster, Prop, Stairs, Thing, Trap


class Want(NamedTuple):
    """What the user is to pick on the map."""

    prompt: str
    fits: Callable[[Thing], bool] = lambda _: False
    ground: Literal["", "square", "area", "gate", "door"] = ""
    """What a click beside all that fits gives. The last two are hung in a doorway."""
    noun: str = "thing"
    otherwise: str = ""
    """What it means to have no target, if that means anything."""


def _is_door(thing: Thing) -> bool:
    return isinstance(thing, Door)


def _opens(thing: Thing) -> bool:
    return isinstance(thing, Door | Chest) or (isinstance(thing, Prop) and thing.conceals)


def _is_secret(thing: Thing) -> bool:
    match thing:
        case Door():
            return thing.secret
        case Chest() | Stairs():
            return thing.hidden
        case Prop():
            return thing.hidden and _has_treasure(thing)
        case Monster():
            return thing.stance == "ambush"
    return isinstance(thing, Trap)


def _is_trap(thing: Thing) -> bool:
    return isinstance(thing, Trap) or (isinstance(thing, Door | Chest) and thing.trapped)


def _has_treasure(thing: Thing) -> bool:
    return isinstance(thing, Chest | Monster) or (
        isinstance(thing, Prop) and thing.treasure != NO_TREASURE
    )


def _figure(prompt: str, otherwise: str = "") -> Want:
    return Want(prompt, lambda thing: isinstance(thing, Monster), "", "monster", otherwise)


def _event(prompt: str) -> Want:
    return Want(prompt, lambda thing: isinstance(thing, Event), noun="event")


_NEAREST = "The nearest that sleeps or lurks here"
_SUBJECTS = {
    "talk": _figure("who is talked to"),
    "open": Want("the door", _is_door, noun="door"),
    "fall": _figure("the monster that falls"),
    "hurt": _figure("the monster that is hurt"),
    "take": Want("what holds the treasure", _has_treasure, noun="chest"),
    "after": _event("the event that comes first"),
}
_PARTNER = Want(
    "the other thing to be used",
    lambda thing: isinstance(thing, Event) and thing.when == "use",
    noun="event",
    otherwise="Nothing else",
)
_CONDITIONS = {"happened": _event("the event"), "alive": _figure("the monster")}
_RESULTS = {
    "open": Want("a door or a chest, or a passage for a new portcullis", _opens, "gate", "door"),
    "shut": Want("a door, or a passage for a new one", _is_door, "door", "door"),
    "lock": Want("a door, or a passage for a new one", _is_door, "door", "door"),
    "reveal": Want("a secret", _is_secret, "", "secret", "All that is hidden in this room"),
    "disarm": Want("a trap", _is_trap, noun="trap"),
    "teleport": Want("where the party lands", ground="square"),
    "terrain": Want("a bridge or a square, or drag over several", ground="area"),
    "harm": _figure("who is hurt", "The hero"),
    "heal": _figure("who is healed", "The hero"),
    "bring": _figure("the monster to hold in reserve"),
    "wake": _figure("the monster to rouse", _NEAREST),
    "attack": _figure("the monster that strikes", _NEAREST),
    "side": _figure("who changes side"),
}


class Aim(NamedTuple):
    """One part of an event, which may have a target."""

    part: Literal["subject", "partner", "clue", "only_if", "success", "failure"]
    row: int = 0

    def of(self, event: Event) -> Condition | Result | None:
        """`None` for the subject and the partner, and for a row that has gone."""
        if self.part in ("subject", "partner", "clue"):
            return event.riddle.clue if self.part == "clue" else None
        rows: tuple[Condition | Result, ...] = getattr(event, self.part)
        return rows[self.row] if self.row < len(rows) else None

    def want(self, event: Event) -> Want | None:
        """`None` if it has no target."""
        match self.of(event):
            case Condition(kind=kind):
                want = _CONDITIONS.get(kind)
            case Result(do=verb):
                want = _RESULTS.get(verb)
            case _:
                want = {"partner": _PARTNER, "subject": _SUBJECTS.get(event.when)}.get(self.part)
        if want is None or self.part not in ("subject", "partner"):
            return want
        fits = want.fits
        return want._replace(fits=lambda thing: thing.id != event.id and fits(thing))

    def target(self, event: Event) -> int | None:
        row = self.of(event)
        return row.target if row else getattr(event, self.part, None)

    def changed(self, event: Event, **fields: object) -> Event:
        """The event, with these fields of the part changed."""
        if (row := self.of(event)) is None:
            return event.but(**{self.part: fields["target"]})
        return self.replaced(event, row.but(**fields))

    def replaced(self, event: Event, *rows: Condition | Result) -> Event:
        """With no rows, the part is removed. One past the end is added."""
        if self.part == "clue":
            return event.but(riddle=event.riddle.but(clue=next(iter(rows), None)))
        old = getattr(event, self.part)
        return event.but(**{self.part: (*old[: self.row], *rows, *old[self.row + 1 :])})

    def moved_up(self, event: Event) -> Event:
        """The event, with this row before the one above it."""
        rows = list(getattr(event, self.part))
        rows.insert(self.row - 1, rows.pop(self.row))
        return event.but(**{self.part: rows})
