"""What never comes about: events, clues, reserves and handouts."""

from collections.abc import Iterator

from designer.analysis.check.findings import Finding, Severity
from designer.analysis.check.flood import flood
from designer.analysis.check.ledger import GOLD, asked_by, moved_by
from designer.analysis.check.outlook import Outlook
from designer.analysis.check.plot import Deed
from designer.analysis.check.wording import called, place_of
from designer.drawing.events.names import Names
from designer.engine.rules.causes import heroes_for
from designer.model.events import CHOSEN, WITH_SUBJECT, Condition, Event
from designer.text import capitalised


def event_faults(outlook: Outlook, broken: set[int]) -> Iterator[Finding]:
    """A fault is told only where it starts. Those that are `broken` have been told already."""
    for deed in outlook.plot.events.values():
        if deed.thing.id in broken:
            continue
        design = outlook.board.events[deed.thing.id].design
        if fault := _late_clue(outlook, deed, design) or _dead(outlook, deed, design):
            kind, words = fault
            bars = deed not in outlook.passed and outlook.bars_the_goal(deed)
            severity: Severity = "error" if bars else "warning"
            yield Finding.at(deed.thing.tiles[0], kind, severity, capitalised(words), design.id)
        elif deed in outlook.passed and (words := _left_to_luck(outlook, design)):
            yield Finding.at(deed.thing.tiles[0], "needs-luck", "warning", words, design.id)
    yield from _reserves(outlook)
    yield from _handouts(outlook)


def _is_reached(outlook: Outlook, places: frozenset[int] | None) -> bool:
    return places is None or not outlook.hope.places.isdisjoint(places)


def _late_clue(outlook: Outlook, deed: Deed, design: Event) -> tuple[str, str] | None:
    hope, plot = outlook.hope, outlook.plot
    if not (design.clue and _is_reached(outlook, deed.places) and hope.allows(deed.need)):
        return None
    if flood(plot, plot.start, without=deed).allows(deed.clue):
        return None
    late = outlook.given(deed).allows(deed.clue)
    fault = "cannot be found until the riddle is solved" if late else "can never be found"
    clue = _named(outlook.names(design.id), design.clue)
    return "late-clue", f"The clue to {called(design, 'this riddle')}, {clue}, {fault}."


def _named(names: Names, condition: Condition) -> str:
    match condition.kind:
        case "gold":
            return f"{condition.gold:,} gold"
        case "item":
            return names.item(condition.item)
        case "key":
            return names.key(condition.key)
        case "handout":
            return names.handout(condition.handout)
    return names.thing(condition.target)


def _dead(outlook: Outlook, deed: Deed, design: Event) -> tuple[str, str] | None:
    search, name = outlook.search, called(design)
    never = f"{name} can never {'work' if design.when in ('use', 'examine') else 'happen'}"
    if deed in outlook.passed:
        nodes = search.nodes.values() if search.complete and deed not in search.passed else ()
        missed = design.when in ("open", "fall", "take")
        if any(
            (missed or not deed.cue & ~node.state.facts)
            and (deed.places is None or not node.around.isdisjoint(deed.places))
            for node in nodes
        ):
            why = "whichever way the party goes, its conditions are never all true at once"
            return "never-happens", f"{never}: {why}."
        return None
    more, names = outlook.given(deed), outlook.names(design.id)
    opens = more.places - outlook.hope.places and any(each is deed for each, _ in more.done)
    own = _opened_by(outlook, deed) if opens else ""
    subject = _subject(outlook, design)
    if own and not _is_reached(outlook, deed.places):
        if outlook.opened_by(deed).isdisjoint(deed.places or ()):
            return "lever-behind-gate", f"{name} can only be reached after it has already happened."
        return "lever-behind-gate", f"{name} is {own}, so the party can never get to it."
    if own and subject and not _is_reached(outlook, subject):
        words = f"{name} waits for {names.thing(design.subject)}, {own}."
        return "lever-behind-gate", words
    if why := _why_not(outlook, deed, design, own):
        return "never-happens", f"{never}: {why}."
    return None


def _subject(outlook: Outlook, design: Event) -> frozenset[int] | None:
    """Where the monster, door or treasure is that sets it off."""
    board, subject = outlook.board, design.subject or 0
    thing = board.monsters.get(subject) or board.doors.get(subject) or board.loot.get(subject)
    return outlook.stage.by(thing) if thing and design.when in WITH_SUBJECT else None


def _opened_by(outlook: Outlook, deed: Deed) -> str:
    """As in “behind the gate that it opens”."""
    events = (outlook.board.events[one] for one in (deed.thing.id, *deed.outcomes[0].then))
    for result in (result for event in events for result in event.design.success):
        if result.do in ("open", "reveal") and (
            door := outlook.board.doors.get(result.target or 0)
        ):
            return f"behind the {door.name} that it {result.do}s"
        if result.do == "terrain":
            return f"beyond the {result.ground.replace('-', ' ')} that it lays"
        if result.do == "teleport":
            return "in a place that only its own teleport leads to"
    return "beyond the way that it opens"


def _why_not(outlook: Outlook, deed: Deed, design: Event, own: str) -> str:
    """Empty if it is only out of reach, for then what bars the way is to blame."""
    hope, names, subject = outlook.hope, outlook.names(design.id), _subject(outlook, design)
    if deed.places == frozenset() and design.when not in WITH_SUBJECT:
        return "nobody can stand near enough to it"
    if _comes_after_itself(outlook, design):
        return "it waits for itself, so nothing ever starts it"
    if not (_is_reached(outlook, deed.places) and _is_reached(outlook, subject)):
        return ""
    if design.only_for and not heroes_for(outlook.table, outlook.board.events[design.id]):
        return f"it is only for “{design.only_for}”, who is not in the party"
    for condition in design.only_if:
        if not hope.allows(outlook.ledger.need(condition)):
            return _unmet(outlook, names, condition, own)
    cast, fact = outlook.cast, outlook.ledger.fact
    if design.subject in cast.designs and design.when in WITH_SUBJECT:
        who = names.thing(design.subject)
        if not hope.facts & fact("present", design.subject):
            return ""
        if design.when == "talk" and not hope.allows(deed.need):
            return f"{who} is hostile, and will not talk"
        if design.when == "fall":
            return f"nothing can harm {who}"
    if design.check == "riddle" and hope.allows(deed.need) and not design.riddle.chance:
        return "its chance of being solved is 0%"
    return ""


def _comes_after_itself(outlook: Outlook, design: Event) -> bool:
    event, seen = outlook.board.events.get(design.id), set[int]()
    while event and event.design.when == "after" and event.id not in seen:
        seen.add(event.id)
        event = outlook.board.events.get(event.design.subject or 0)
    return event is not None and event.id == design.id == min(seen, default=0)


def _unmet(outlook: Outlook, names: Names, condition: Condition, own: str) -> str:
    what = _named(names, condition)
    match condition.kind:
        case "gold":
            most = outlook.hope.purse[outlook.ledger.tokens[GOLD]]
            found = f"at most {most:,}" if most else "none"
            return f"it needs {what}, and the party can find {found} before then"
        case "happened":
            return f"it depends on {what}, which cannot happen first"
        case "alive" if condition.negated:
            return f"it waits for the fall of {what}, whom the party cannot defeat first"
        case "alive":
            return f"it depends on {what}, whom this party never meets"
    return f"it needs {what}, which {f'is {own}' if own else 'the party cannot find'}"


def _left_to_luck(outlook: Outlook, design: Event) -> str:
    """It needs what only a kind roll for treasure, or wandering monsters, could bring."""
    board, ledger = outlook.board, outlook.ledger
    for condition in design.only_if:
        if condition.negated or condition.kind not in ("gold", "item"):
            continue
        token, amount = asked_by(condition) or (GOLD, 0)
        events = (event.design for event in board.events.values())
        gifts = [
            n if event.repeats == "once" else amount
            for event in events
            for result in event.results
            for moved, n in moved_by(result)
            if result.do == "give" and moved == token
        ]
        if token == GOLD:
            gifts += (ledger.most_gold(loot.gold, None) for loot in board.loot.values())
            gifts += (
                ledger.most_gold(m.loot.gold, m.stats) for m in board.monsters.values() if m.loot
            )
        else:
            gifts += (
                condition.item in (loot.items or ()) for loot in outlook.stage.ways.all_loot()
            )
            gifts.append(condition.item in ledger.belongings)
        if sum(gifts) < amount:
            what = _named(outlook.names(design.id), condition)
            verb = "asks for" if design.when in CHOSEN else "needs"
            return f"{capitalised(called(design))} {verb} {what}, which only luck could bring."
    return ""


def _reserves(outlook: Outlook) -> Iterator[Finding]:
    for token, design in outlook.cast.designs.items():
        if design.stance == "reserve" and not outlook.cast.results_on(token, "bring"):
            spawn, fact = outlook.board.monsters[token], outlook.cast.brought(token)
            words = f"{spawn.name} is in reserve, and no event brings it in."
            severity: Severity = "error" if outlook.bars_the_goal(fact) else "warning"
            yield Finding.at(spawn.tiles[0], "never-brought-in", severity, words, token)


def _handouts(outlook: Outlook) -> Iterator[Finding]:
    board = outlook.board
    for handout in board.dungeon.handouts:
        if outlook.hope.facts & (fact := outlook.ledger.fact("handout", handout.id)):
            continue
        givers = [d for d in outlook.plot.deeds if any(o.sets & fact for o in d.outcomes)]
        why = (
            "the party can never get it" if givers else "no treasure holds it and no event shows it"
        )
        words = f"{capitalised(handout.name)} is never found: {why}."
        tile = givers[0].thing.tiles[0] if givers else place_of(board)
        yield Finding.at(tile, "never-found", "warning", words, handout.id)
