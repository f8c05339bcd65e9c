"""Whether the adventure can be finished, and which steps can spoil it."""

from collections.abc import Iterator

from designer.analysis.check.barriers import square_of
from designer.analysis.check.findings import Finding, Severity
from designer.analysis.check.flood import flood
from designer.analysis.check.outlook import Outlook
from designer.analysis.check.plot import Aim, Deed, Need, Outcome, Passage
from designer.analysis.check.search import Slip
from designer.analysis.check.wording import called, goal_called, place_of
from designer.engine.board.features import Door, Feature, Stairway, Trap
from designer.text import capitalised


def slip_faults(outlook: Outlook) -> Iterator[Finding]:
    """One for each door, stairs or event: the worst that is found."""
    found: dict[int, tuple[tuple[bool, ...], Finding]] = {}
    for slip in outlook.search.slips():
        if not (blamed := _blamed(outlook, slip)):
            continue
        thing, kind, words = blamed
        needed = kind == "no-way-back" and _is_needed(outlook, slip)
        rank = needed, kind == "no-way-back", slip.strands, not slip.hasty
        if thing.id not in found or found[thing.id][0] < rank:
            severity: Severity = "error" if needed else "warning"
            tile = square_of(outlook.board, thing)
            found[thing.id] = rank, Finding.at(tile, kind, severity, words, thing.id)
    return (finding for _, finding in found.values())


def _is_needed(outlook: Outlook, slip: Slip) -> bool:
    """Whether the party is bound to make this trip, if it is to meet its goals."""
    plot, search = outlook.plot, outlook.search
    if not search.impossible:
        return False
    beyond, safe = flood(plot, slip.sequel.state), 0
    for node in search.homeward:
        safe |= node.state.facts
    return beyond.allows(plot.victory) or bool(beyond.facts & plot.victory.facts & ~safe)


def _blamed(outlook: Outlook, slip: Slip) -> tuple[Feature, str, str] | None:
    events = [pair for pair in slip.sequel.played if pair[0].kind == "event"]
    if not events:
        return (
            _way_blamed(slip)
            if isinstance(slip.move.what, Passage)
            else _deed_blamed(outlook, slip)
        )
    deed, outcome = max(reversed(events), key=lambda pair: (not pair[1].passed, _bites(*pair)))
    design = outlook.board.events[deed.thing.id].design
    fate = "the party cannot get out" if slip.strands else "the adventure cannot be won"
    if not outcome.passed and design.check == "none":
        who = outlook.names(design.id).thing(design.subject)
        return deed.thing, "one-chance", f"If {who} falls without first being badly hurt, {fate}."
    if not outcome.passed:
        riddle = design.check == "riddle"
        if deed.one_try:
            failure = "a wrong answer" if riddle else "a failed roll"
            words = f"{called(design)} allows only one try. After {failure}, {fate}."
            return deed.thing, "one-chance", capitalised(words)
        cause = f"{'a wrong answer to' if riddle else 'a failed roll at'} {called(design)}"
    else:
        cause = f"{called(design)} {_effect(outlook, deed, outcome)}"
    if slip.hasty or not (slip.strands and outlook.search.impossible):
        fate = (
            "the party may be stranded"
            if slip.strands
            else "the adventure may become impossible to win"
        )
    fate += " if it has left something undone" * (slip.hasty and slip.strands)
    words = f"After {cause}, {fate}."
    return deed.thing, "no-way-back" if slip.strands else "goal-lost", words


def _bites(deed: Deed, outcome: Outcome) -> bool:
    spends = any(amount < 0 for _, amount in outcome.gains)
    return outcome.lands is not None or bool(outcome.clears & ~deed.cue) or spends


def _effect(outlook: Outlook, deed: Deed, outcome: Outcome) -> str:
    names = outlook.names(deed.thing.id)
    if outcome.lands is not None:
        return "teleports the heroes"
    for result in outlook.board.events[deed.thing.id].design.success:
        if result.do in ("shut", "lock"):
            return f"{result.do}s {names.thing(result.target)}"
        if result.do == "terrain" and outcome.clears & ~deed.cue:
            return "takes the ground away"
        if result.do == "side" and result.side == "gone":
            return f"sends {names.thing(result.target)} away"
        if result.do == "take":
            return "takes its price"
    return "happens"


def _way_blamed(slip: Slip) -> tuple[Feature, str, str] | None:
    match way := slip.move.what.thing:
        case Door() if way.wrong_side:
            deed = f"takes the one-way {way.name} here"
        case Stairway():
            deed = f"takes the {way.name} here"
        case Trap():
            deed = "falls down this pit"
        case _:
            return None
    deed += " too soon" * slip.hasty
    if slip.strands:
        return way, "no-way-back", f"A party that {deed} cannot get back, or find another way out."
    return way, "goal-lost", f"A party that {deed} cannot get back to finish the adventure."


def _deed_blamed(outlook: Outlook, slip: Slip) -> tuple[Feature, str, str] | None:
    """Whoever attacks somebody who is at peace has chosen how the story ends."""
    deed = slip.sequel.played[0][0]
    design = outlook.cast.designs.get(deed.thing.id)
    if deed.kind == "defeat" and design and design.attitude == "hostile":
        cause = f"{deed.thing.name} falls"
    elif deed.kind == "take":
        cause = "this treasure is taken"
    else:
        return None
    fate = "the party cannot get out" if slip.strands else "the adventure cannot be won"
    kind = "no-way-back" if slip.strands else "goal-lost"
    return deed.thing, kind, f"If {cause} too soon, {fate}."


def goal_faults(outlook: Outlook, explained: bool) -> Iterator[Finding]:
    """`explained` says that an error has already told why the adventure cannot be finished."""
    search, findings = outlook.search, list(_prisoners(outlook))
    told = {finding.thing for finding in findings}
    for aim in outlook.plot.aims:
        goal = aim.goal
        if (goal.optional or not explained) and goal.target not in told:
            findings += [] if outlook.can_leave_with(aim.need) else [_unmet(outlook, aim)]
    yield from findings
    tile = place_of(outlook.board)
    if search.impossible:
        if not (explained or any(finding.severity == "error" for finding in findings)):
            words = (
                "The adventure cannot be finished: no order of play meets every goal and gets out."
            )
            yield Finding.at(tile, "goal-impossible", "error", words)
    elif not search.won:
        words = "The checker could not decide whether this adventure can be finished: there are "
        words += "too many orders in which things could happen. Try it in Balance or Play."
        yield Finding.at(tile, "undecided", "warning", words)
    elif not search.settled:
        words = "This adventure can be finished, but the checker could not decide whether some "
        words += "order of events spoils it: there are too many to try them all."
        yield Finding.at(tile, "undecided", "warning", words)


def _unmet(outlook: Outlook, aim: Aim) -> Finding:
    goal, board = aim.goal, outlook.board
    design = board.dungeon.goal(goal.id) or goal.design
    if not outlook.hope.allows(aim.need):
        why = "what it needs is out of the party’s reach"
    elif any(aim.need.met(*node.state[1:]) for node in outlook.search.nodes.values()):
        why = "a party that does what it asks cannot get out again"
    else:
        why = "whichever way the party goes, something stops it"
    words = capitalised(f"{goal_called(board.dungeon, design, goal.words)} cannot be met: {why}.")
    severity: Severity = "warning" if goal.optional else "error"
    return Finding.at(place_of(board, design), "goal-impossible", severity, words, goal.id)


def _prisoners(outlook: Outlook) -> Iterator[Finding]:
    """Captives, and anybody else who is to be rescued."""
    cast, hope = outlook.cast, outlook.hope
    rescues = {aim.goal.target: aim for aim in outlook.plot.aims if aim.goal.kind == "rescue"}
    for token, design in cast.designs.items():
        if not (aim := rescues.get(token)) and design.attitude != "captive":
            continue
        need = aim.need if aim else Need(outlook.ledger.fact("yields", token))
        if outlook.can_leave_with(need):
            continue
        spawn = outlook.board.monsters[token]
        if hope.allows(need):
            why = "no way leads both to them and out again"
        elif not (outlook.gets_to(spawn) and hope.allows(cast.standing(token))):
            why = "the party cannot get to them"
        elif cast.results_on(token, "side"):
            why = "no event that can happen makes them join the party"
        else:
            why = "they will not come along. Make them a captive or friendly"
        severity: Severity = "error" if aim and not aim.goal.optional else "warning"
        words = f"{spawn.name} can never walk out: {why}."
        yield Finding.at(spawn.tiles[0], "trapped-prisoner", severity, words, token)
