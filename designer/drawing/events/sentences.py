"""An event as a person would describe it, for the inspector and the room key.

What goes without saying is left out: a lever is pulled, and works once.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from designer.drawing.direction import isolated
from designer.drawing.events.causes import cause_name
from designer.drawing.events.names import Names, missing
from designer.model.dungeon import Dungeon
from designer.model.entries import Role
from designer.model.events import CHOSEN, Condition, Event, Result
from designer.model.markup import plain, run_on
from designer.model.placed import Placed
from designer.model.things import Chest, Door, Monster
from designer.rulebook.catalogue import Catalogue
from designer.text import capitalised, counted, listed

_SIDES = {
    "hostile": "turns {} against the party",
    "neutral": "makes peace with {}",
    "party": "wins {} over to the party",
    "gone": "sends {} away",
}
_GROUNDS = {"floor": "solid floor", "water": "shallow water", "chasm": "a chasm"}
_TARGETS = {"disarm": "trap", "reveal": "secret", "open": "door", "shut": "door", "lock": "door"}


def event_words(
    dungeon: Dungeon, catalogue: Catalogue, event: Event, *, quoted: bool = False
) -> str:
    """What follows its name. `quoted` adds the texts that are read out, and keeps their marks."""
    words = " ".join(Sentences(dungeon, catalogue, event, quoted=quoted).whole())
    return words if quoted else plain(words)


def keyed_words(
    dungeon: Dungeon, catalogue: Catalogue, event: Event, under: Placed | None = None
) -> tuple[str, str]:
    """Its heading in the room key, and what follows. It may be listed `under` another thing."""
    sentences = Sentences(dungeon, catalogue, event, quoted=True, under=under)
    return sentences.heading(), " ".join(sentences.whole())


def _ended(words: str) -> str:
    """As a sentence. A quotation that ends it brings its own full stop."""
    stopped = plain(words).rstrip("”’\u2069").endswith((".", "!", "?", "…"))
    return capitalised(words) + "." * (not stopped)


def quote(text: str) -> str:
    """In quotation marks, within which its own become single."""
    inner = run_on(text).replace("“", "‘").replace("”", "’")
    return f"“{isolated(inner)}”" if text.strip() else ""


def _gold(gold: int) -> str:
    return f"{gold:,}\xa0gold"


class Sentences:
    def __init__(
        self,
        dungeon: Dungeon,
        catalogue: Catalogue,
        event: Event,
        *,
        quoted: bool = False,
        under: Placed | None = None,
    ) -> None:
        self._event, self._quoted = event, quoted
        self._names = Names(dungeon, catalogue, under or event)
        self._is_offer = event.when == "talk" and under is not None and under.id == event.subject
        self._cause_is_told = False
        self._price = event.price_parts if event.check == "none" else ()
        """Gold that it both asks for and takes, which is said once."""

    def heading(self) -> str:
        """One that has no name is headed by its cause, which `whole` then leaves out."""
        event = self._event
        if self._is_offer and event.action.strip():
            return capitalised(event.action.strip())
        if event.name.strip() or event.prop:
            return event.title
        cause, self._cause_is_told = self._cause(), True
        return capitalised(cause or event.action.strip() or "offer" * self._is_offer or event.title)

    def whole(self) -> Iterator[str]:
        happening, terms = self._happening(), self._terms()
        # An offer is asked for before it is granted.
        first, second = (terms, happening) if self._is_offer else (happening, terms)
        parts = (*first, *second, self._repeats())
        return map(_ended, filter(None, parts))

    def condition(self, condition: Condition) -> str:
        """As in “the party has 10 gold”."""
        names, no = self._names, condition.negated
        if condition.kind == "alive":
            _, foe = names.dungeon.find(condition.target or 0) or (None, None)
            yields = isinstance(foe, Monster) and foe.morale == "surrenders"
            beaten = "has surrendered or fallen" if yields else "has fallen"
            return f"{names.thing(condition.target, 'monster')} {beaten if no else 'lives'}"
        if condition.kind == "happened":
            found = names.dungeon.find(condition.target or 0)
            other = found[1] if found and isinstance(found[1], Event) else None
            deed = "been solved" if other and other.check == "riddle" else "happened"
            if other and other.check == "none":
                deed = {"use": "been used", "examine": "been examined"}.get(other.when, deed)
            return f"{names.thing(condition.target, 'event')} has {'not ' * no}{deed}"
        if condition.kind == "gold":
            return f"the party has {'less than ' * no}{_gold(condition.gold)}"
        return f"the party {'lacks' if no else 'has'} {self._possession(condition)}"

    def result(self, result: Result) -> str:
        """As in “raises the gate to room 3”."""
        names, hero = self._names, "every hero" if self._event.everybody else "the hero"
        target = names.thing(result.target, _TARGETS.get(result.do, "monster"))
        match result.do, result.target:
            case (("open" | "shut" | "lock"), _):
                return f"{self._door_verb(result)} {target}"
            case "reveal", None:
                return f"reveals all that is hidden in {names.room_of(self._event)}"
            case "harm", None:
                return f"hurts {hero}{self._kind('trap')}"
            case "harm", _:
                return f"costs {target} half of their full health"
            case "heal", _:
                return f"heals {target if result.target else hero} fully"
            case "wake", None:
                return f"wakes {names.sleeper(self._event)}"
            case "attack", None:
                return f"gives {names.sleeper(self._event)} a free attack"
            case "attack", _:
                return f"gives {target} a free attack"
            case "wake", _:
                return f"rouses {target}"
            case (("bring" | "side"), _):
                return self._shared_words(result).format(target)
            case "teleport", _:
                return f"teleports the party to {names.place(result.place)}"
            case "terrain", _:
                return self._terrain(result)
            case (("give" | "take"), _):
                return self._exchange(result)
            case "handout", _:
                return f"shows {names.handout(result.handout)}"
            case "goal", _:
                return f"meets {names.goal(result.goal)}"
            case "forewarn", _:
                return f"warns {hero} of the next ambush"
            case "reward", _:
                return f"counts as a deed for {hero}"
        return f"{result.do}s {target}"

    def _happening(self) -> Iterator[str]:
        event, cause = self._event, "" if self._cause_is_told else self._cause()
        if event.when == "talk" and not self._is_offer:
            talker = self._names.thing(event.subject, "character")
            offer = f": {quote(event.action)}" if event.action.strip() else ""
            yield f"comes up in talk with {talker}{offer}"
        if event.check == "none":
            yield self._outcome(cause)
            return
        outcomes = "success", "failure"
        if event.check == "riddle":
            outcomes = "the right answer", "a wrong one"
            yield from self._riddle(cause)
        else:
            who = "every hero" if event.everybody else "the hero"
            roll = f"{who} rolls{self._kind('check', bare=True)}"
            yield f"{cause}, {roll}" if cause else roll
        passed = self._deeds(event.success), self._read(event.success_text)
        failed = self._deeds(event.failure), self._read(event.failure_text)
        if event.check == "riddle" and not any(passed):
            outcomes = "", "a wrong answer"
        for outcome, (deeds, text) in zip(outcomes, (passed, failed), strict=True):
            if deeds or text:
                yield f"{outcome} {deeds}".strip() + f": {text}" * bool(text)

    def _outcome(self, cause: str) -> str:
        """Of an event with no check."""
        event = self._event
        deeds, text = self._deeds(event.success), self._read(event.success_text)
        if deeds:
            return f"{deeds} {cause}".strip() + f": {text}" * bool(text)
        if event.success_text.strip():
            return f"{cause}, " * bool(cause) + (
                f"read: {text}" if text else "its text is read out"
            )
        mattered = self._price or any(event.id in e.links() for e in self._others())
        return f"happens {cause}" * bool(cause) if mattered else f"does nothing {cause}".strip()

    def _cause(self) -> str:
        event, name = self._event, self._names.thing
        match event.when:
            case "approach" if event.within:
                return f"when a hero comes within {counted(event.within, 'square')}"
            case "approach":
                return "when stepped on"
            case "entry":
                return f"when the party enters {self._names.room_of(event)}"
            case "search":
                return f"when {self._names.room_of(event)} is searched"
            case "examine":
                return "when examined"
            case "open":
                return f"when {name(event.subject, 'door')} opens"
            case "fall":
                return f"when {name(event.subject, 'monster')} falls"
            case "hurt":
                return f"when {name(event.subject, 'monster')} is badly hurt"
            case "take":
                return f"when the treasure is taken from {name(event.subject, 'chest')}"
            case "after":
                delay = counted(event.turns, "turn") if event.turns else "straight"
                _, first = self._names.dungeon.find(event.subject or 0) or (None, None)
                if isinstance(first, Event) and not (first.name.strip() or first.prop):
                    return f"{delay} after {cause_name(self._names, first)}"
                return f"{delay} after {name(event.subject, 'event')}"
        return ""

    def _riddle(self, cause: str) -> Iterator[str]:
        riddle = self._event.riddle
        asks = f"asks {quote(riddle.question) or 'for an answer'}"
        yield f"{cause}, {asks}" if cause else asks
        if answer := quote(riddle.answer):
            yield f"the answer is {answer}"
        if clue := riddle.clue:
            if clue.negated or clue.kind in ("gold", "alive"):
                yield f"there is a clue if {self.condition(clue)}"
            else:
                yield f"the clue is {self._possession(clue)}"

    def _terms(self) -> Iterator[str]:
        event, names = self._event, self._names
        if event.only_for:
            yield f"for one hero only: {isolated(event.only_for)}"
        if event.when == "use":
            pair = (e.id for e in self._others() if e.when == "use" and e.partner == event.id)
            if partner := event.partner or next(pair, None):
                yield f"works only together with {names.thing(partner, 'event')}"
        if self._price:
            yield f"costs {_gold(self._price[0].gold)}"
        if conditions := [
            self.condition(each) for each in event.only_if if each not in self._price
        ]:
            yield f"only if {listed(conditions)}"
        if event.only_if and event.when in CHOSEN and (text := self._read(event.unmet_text)):
            yield f"{'if not' if conditions else 'if they cannot pay'}: {text}"

    def _repeats(self) -> str:
        event = self._event
        chosen, checked = event.when in CHOSEN, event.check != "none"
        if event.repeats == "always":
            return "works again and again" if chosen else "happens every time"
        if checked and event.repeats == "until-passed":
            return "they may try again" if chosen else "happens each time, until it is passed"
        return "one try only" * (checked and chosen)

    def _others(self) -> Iterator[Event]:
        return (event for _, event in self._names.dungeon.all(Event) if event.id != self._event.id)

    def _read(self, text: str) -> str:
        return quote(text) if self._quoted else ""

    def _deeds(self, results: Sequence[Result]) -> str:
        """Those who are brought in or change sides together share a verb."""
        deeds: list[str] = []
        for words, run in groupby((r for r in results if r not in self._price), self._shared_words):
            if words:
                whom = listed(self._names.thing(each.target, "monster") for each in run)
                deeds.append(words.format(whom))
            else:
                deeds += map(self.result, run)
        return listed(deeds)

    def _shared_words(self, result: Result) -> str:
        if result.do != "side":
            return "brings in {}" if result.do == "bring" else ""
        frees = result.side == "party" and self._names.is_captive(result.target)
        return "frees {} to come along" if frees else _SIDES[result.side]

    def _possession(self, condition: Condition) -> str:
        match condition.kind:
            case "item":
                return self._names.item(condition.item)
            case "key":
                return self._names.key(condition.key)
            case "handout":
                return self._names.handout(condition.handout)
        return self._names.thing(condition.target, "event")

    def _door_verb(self, result: Result) -> str:
        _, thing = self._names.dungeon.find(result.target or 0) or (None, None)
        if isinstance(thing, Door) and thing.style == "portcullis" and not thing.secret:
            locks = "drops" if thing.sealed else "drops and locks"
            return {"open": "raises", "shut": "drops"}.get(result.do, locks)
        return "unlocks" if isinstance(thing, Chest) else f"{result.do}s"

    def _exchange(self, result: Result) -> str:
        goods = [_gold(result.gold)] if result.gold else []
        goods += [self._names.item(result.item)] if result.item else []
        goods += [self._names.key(result.key)] if result.key.strip() else []
        what = listed(goods) or missing("thing", chosen=False)
        return f"gives the party {what}" if result.do == "give" else f"takes {what}"

    def _terrain(self, result: Result) -> str:
        dungeon, place, box = self._names.dungeon, result.place, result.box
        ground = _GROUNDS.get(result.ground, result.ground.replace("-", " "))
        if not (place and box and dungeon.has_level(place.level)):
            return f"turns {self._names.place(place)} into {ground}"
        level = dungeon.level(place.level)
        floor = [square for square in box.squares() if level.is_floor(square)]
        if not floor:
            return f"turns {missing('place')} into {ground}"
        where = self._names.place(place.but(at=floor[len(floor) // 2]))
        if result.ground == "bridge":
            return f"lays a bridge in {where}"
        if result.ground != "floor" and any(level.terrain(square).crossing for square in floor):
            return f"brings down the bridge in {where}"
        return f"turns {counted(len(floor), 'square')} of {where} into {ground}"

    def _kind(self, role: Role, *, bare: bool = False) -> str:
        """The numbers of its check or its harm, in brackets unless `bare`."""
        catalogue, event = self._names.catalogue, self._event
        if not catalogue.library.of(role):
            return ""
        summary, idle = catalogue.summary(event, role), catalogue.rules.trap_handling
        stats = (s for s in summary.stats if role != "trap" or s.name not in idle)
        traits = (trait.name for trait in summary.traits)
        numbers = ", ".join((*(f"{stat.name}\xa0{stat.value}" for stat in stats), *traits))
        return (
            f" {numbers}"
            if bare and numbers
            else f" ({numbers or catalogue.entry(event, role).name})"
        )
