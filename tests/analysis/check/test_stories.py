"""Each fault of a story is found when it is planted, and not when it is mended."""

import pytest

from designer.analysis.check import search
from designer.analysis.check.checker import check
from designer.analysis.check.steps import Opening, steps_of
from designer.analysis.simulate.trial import Trial
from designer.model.terrain import Terrain
from designer.model.things import Trap
from designer.rulesets import GAMES, rulebook
from tests.analysis.check.halls import Halls, ground, happened, locks, opens, teleports

ERROR, WARNING = "error", "warning"
every_game = pytest.mark.parametrize("rules", GAMES)


def found(halls):
    return [(f.kind, f.severity, f.thing) for f in check(Trial(halls.done()))]


def said(halls):
    return " ".join(f.message for f in check(Trial(halls.done()))).replace("\xa0", " ")


def gated(rules="dungeoneer"):
    """Three rooms, with a gate before the last."""
    halls = Halls(3, rules)
    halls.join(1)
    return halls, halls.gate(2)


def joined(rooms=3, rules="dungeoneer"):
    halls = Halls(rooms, rules)
    return halls, [halls.join(room) for room in range(1, rooms)]


@every_game
def test_a_lever_behind_its_own_gate(rules):
    halls, gate = gated(rules)
    assert found(halls) == [("sealed-shut", ERROR, gate)]
    lever = halls.lever(3, opens(gate))
    (finding,) = check(Trial(halls.done()))
    assert (finding.kind, finding.severity, finding.thing) == ("lever-behind-gate", ERROR, lever)
    assert (finding.x, finding.y) == halls.things[lever].at
    assert finding.message.startswith("The lever is behind the portcullis that it opens")
    halls.change(lever, at=halls.spot(1))
    assert found(halls) == []


def test_it_is_only_a_warning_if_the_goal_is_elsewhere():
    halls, gate = gated()
    lever = halls.lever(3, opens(gate))
    halls.goal("reach", halls.rooms[2])
    assert found(halls) == [("lever-behind-gate", WARNING, lever)]


def test_two_levers_behind_each_others_gates():
    halls = Halls(4, across=2)
    east, south = halls.gate(1), halls.gate(1, 3)
    halls.join(3)
    levers = halls.lever(2, opens(south)), halls.lever(3, opens(east))
    assert found(halls) == [("lever-behind-gate", ERROR, lever) for lever in levers]
    assert "The lever can only be reached after it has already happened." in said(halls)


def test_one_of_two_levers_that_work_together_is_behind_the_gate():
    halls, gate = gated()
    far = halls.lever(3)
    halls.lever(1, opens(gate), partner=far)
    assert found(halls) == [("lever-behind-gate", ERROR, far)]
    halls.change(far, at=halls.spot(2))
    assert found(halls) == []


def test_a_bridge_and_a_teleport_lead_somewhere():
    halls = Halls(3)
    gap = halls.span(1, ground=Terrain.LAVA)
    lever = halls.lever(1, ground(gap, "bridge"))
    halls.lever(2, teleports(halls.place(3)))
    halls.lever(3, teleports(halls.place(1)), repeats="always")
    assert found(halls) == []
    halls.change(lever, at=halls.spot(2))
    assert found(halls) == [("lever-behind-gate", ERROR, lever)]


@every_game
@pytest.mark.parametrize(("chance", "severity"), [(0, ERROR), (50, WARNING)])
def test_a_clue_that_comes_too_late(rules, chance, severity):
    halls, gate = gated(rules)
    letter = halls.handout("Rhyme")
    riddle = {"chance": chance, "clue": {"kind": "handout", "handout": letter}}
    door = halls.lever(2, opens(gate), check="riddle", riddle=riddle, repeats="until-passed")
    chest = halls.chest(3, handouts=[letter])
    assert found(halls)[0] == ("late-clue", severity, door)
    assert "the letter “Rhyme”, cannot be found until the riddle is solved" in said(halls)
    halls.change(chest, at=halls.spot(1))
    assert found(halls) == []


@every_game
@pytest.mark.parametrize("trip", ["teleport", "gate", "bridge"])
def test_a_trip_that_strands_the_party(rules, trip):
    halls = Halls(2, rules)
    if trip == "teleport":
        event, back = halls.lever(1, teleports(halls.place(2))), teleports(halls.place(1))
    elif trip == "gate":
        door = halls.join(1)
        event, back = halls.event(2, locks(door), when="entry"), opens(door)
    else:
        span = halls.span(1)
        event, back = (
            halls.event(1, ground(span, "lava"), at=span.at, within=0),
            ground(span, "bridge"),
        )
    assert found(halls) == [("no-way-back", ERROR, event)]
    halls.lever(2, back)
    assert found(halls) == []


@pytest.mark.parametrize(("width", "severity"), [(3, WARNING), (4, ERROR)])
def test_a_ladder_might_save_a_party_from_a_narrow_chasm(width, severity):
    halls = Halls(2)
    span = halls.span(1)
    halls.chest(1, items=["ladder"])
    falls = {**ground(span.but(at=(5, 1)), "chasm"), "size": (width, 1)}
    event = halls.event(2, falls, when="entry")
    assert found(halls) == [("no-way-back", severity, event)]


def test_a_pit_with_no_way_out():
    halls = Halls(2)
    pit = halls.put(Trap, at=halls.spot(1), pit=True, leads_to=halls.place(2))
    halls.goal("reach", halls.rooms[1])
    assert found(halls) == [("no-way-back", WARNING, pit)]
    halls.join(1)
    assert found(halls) == []


def test_a_party_in_a_hurry_is_stranded_without_the_key_from_a_side_room():
    halls = Halls(4, across=3)
    halls.lever(1, opens(halls.gate(1)))
    halls.join(1, 4)
    halls.chest(4, keys=["iron"])
    door = halls.join(2)
    trap = halls.event(3, locks(door), when="entry")
    halls.lever(3, opens(door), only_if=[{"kind": "key", "key": "Iron"}])
    assert found(halls) == [("no-way-back", WARNING, trap)]
    assert "if it has left something undone" in said(halls)


def test_a_gate_that_drops_after_a_while():
    halls, gate = gated()
    lever = halls.lever(2, opens(gate), repeats="always")
    timer = halls.event(2, {"do": "shut", "target": gate}, when="after", subject=lever, turns=5)
    assert found(halls) == [("no-way-back", WARNING, timer)]
    halls.lever(3, opens(gate), repeats="always")
    assert found(halls) == []


@every_game
def test_a_prisoner_who_cannot_walk_out(rules):
    halls, gate = gated(rules)
    pim = halls.monster(3, attitude="captive", name="Pim")
    halls.goal("rescue", pim)
    assert ("trapped-prisoner", ERROR, pim) in found(halls)
    halls.lever(2, opens(gate))
    assert found(halls) == []
    halls.event(3, locks(gate), when="entry")
    assert "Pim can never walk out: no way leads both to them and out again." in said(halls)


def test_somebody_who_will_not_come_along_cannot_be_rescued():
    halls, _ = joined()
    pim = halls.monster(3, attitude="neutral")
    halls.goal("rescue", pim)
    assert found(halls) == [("trapped-prisoner", ERROR, pim)]
    halls.event(3, {"do": "side", "target": pim, "side": "party"}, when="talk", subject=pim)
    assert found(halls) == []


def toll(halls, room, gate, gold):
    price = {"only_if": [{"kind": "gold", "gold": gold}]}
    return halls.lever(room, {"do": "take", "gold": gold}, opens(gate), name="toll", **price)


@every_game
def test_a_toll_that_nobody_could_pay(rules):
    halls, gate = gated(rules)
    event, purse = toll(halls, 2, gate, 50), halls.chest(3, gold=30)
    halls.chest(1, gold=20)
    assert found(halls) == [("never-happens", ERROR, event)]
    assert "it needs 50 gold, and the party can find at most 20" in said(halls)
    halls.change(purse, at=halls.spot(2))
    assert found(halls) == []


def test_gold_that_is_spent_on_one_toll_cannot_pay_the_next():
    halls = Halls(3)
    halls.chest(1, gold=15)
    toll(halls, 1, halls.gate(1), 10)
    second = toll(halls, 2, halls.gate(2), 10)
    assert {(kind, severity) for kind, severity, _ in found(halls)} == {
        ("goal-impossible", ERROR),
        ("never-happens", WARNING),
    }
    assert ("never-happens", WARNING, second) in found(halls)
    halls.chest(2, gold=5)
    assert found(halls) == []


def test_a_key_that_is_wasted_loses_the_goal():
    halls, gate = gated()
    halls.chest(1, keys=["idol"])
    paid = {"only_if": [{"kind": "key", "key": "idol"}]}
    halls.lever(2, {"do": "take", "key": "idol"}, opens(gate), **paid)
    well = halls.lever(1, {"do": "take", "key": "idol"}, name="well", **paid)
    assert found(halls) == [("goal-lost", WARNING, well)]


@every_game
def test_an_item_must_be_found_first(rules):
    halls, gate = gated(rules)
    item = {"dungeoneer": "weapon-crystal"}.get(rules) or rulebook(rules).library.of("item")[-1].id
    lever = halls.lever(2, opens(gate), only_if=[{"kind": "item", "item": item}])
    assert found(halls) == [("never-happens", ERROR, lever)]
    halls.chest(1, items=[item])
    assert found(halls) == []


def test_an_item_that_only_the_dice_could_give():
    halls, gate = gated()
    lever = halls.lever(2, opens(gate), only_if=[{"kind": "item", "item": "weapon-crystal"}])
    halls.chest(1, items=None)
    assert found(halls) == [("needs-luck", WARNING, lever)]


def test_conditions_that_cannot_all_hold_and_an_event_after_itself():
    halls, _ = joined()
    first = halls.lever(1)
    torn = halls.lever(2, only_if=[happened(first), happened(first, negated=True)])
    assert found(halls) == [("never-happens", WARNING, torn)]
    halls.change(torn, only_if=[], when="after", subject=torn)
    assert found(halls) == [("never-happens", WARNING, torn)]
    assert "waits for itself" in said(halls)


def test_an_event_misses_its_moment_if_its_key_lies_beyond_its_door():
    halls, (door, _) = joined()
    event = halls.event(1, when="open", subject=door, only_if=[{"kind": "key", "key": "iron"}])
    chest = halls.chest(2, keys=["iron"])
    assert found(halls) == [("never-happens", WARNING, event)]
    halls.change(chest, at=halls.spot(1))
    assert found(halls) == []


def test_a_lever_that_works_only_while_a_monster_lives():
    halls, gate = gated()
    goblin = halls.monster(2)
    halls.lever(2, opens(gate), only_if=[{"kind": "alive", "target": goblin}])
    halls.goal("reach", halls.rooms[3])
    assert found(halls) == [("goal-lost", WARNING, goblin)]


def test_a_gate_that_opens_only_for_a_wound():
    halls, gate = gated()
    event = halls.event(2, opens(gate), when="hurt", subject=halls.monster(2))
    assert found(halls) == [("one-chance", WARNING, event)]
    assert "falls without first being badly hurt, the adventure cannot be won" in said(halls)


def test_a_prisoner_who_knows_the_way_in_is_no_help_until_called_out():
    halls, gate = gated()
    pim = halls.monster(3, attitude="captive")
    offer = halls.event(3, opens(gate), when="talk", subject=pim)
    assert ("lever-behind-gate", ERROR, offer) in found(halls)
    halls.lever(1, {"do": "side", "target": pim, "side": "party"})
    assert found(halls) == []


@pytest.mark.parametrize(("style", "errors"), [("portcullis", 0), ("plain", 1)])
def test_a_monster_that_comes_to_the_bars_can_be_shot_through_them(style, errors):
    halls, gate = gated()
    halls.change(gate, style=style)
    goblin = halls.monster(3, stance="wander")
    halls.event(1, opens(gate), when="fall", subject=goblin)
    assert [finding[:2] for finding in found(halls)] == [("lever-behind-gate", ERROR)] * errors


def test_a_reserve_never_brought_in_and_a_handout_never_found():
    halls, _ = joined()
    ogre, letter = halls.monster(3, stance="reserve"), halls.handout("Help")
    assert found(halls) == [("never-found", WARNING, letter), ("never-brought-in", WARNING, ogre)]
    halls.goal("slay", ogre)
    assert found(halls)[0] == ("never-brought-in", ERROR, ogre)
    halls.lever(1, {"do": "bring", "target": ogre}, {"do": "handout", "handout": letter})
    assert found(halls) == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"success": [opens(999)]}, "the door to open"),
        ({"success": [{"do": "lock"}]}, "the door to lock"),
        ({"success": [{"do": "wake", "target": 999}]}, "the monster to wake"),
        ({"success": [{"do": "teleport", "place": {"level": 1, "at": (50, 50)}}]}, "open floor"),
        ({"success": [{"do": "terrain", "place": {"level": 9, "at": (0, 0)}}]}, "the ground"),
        ({"success": [{"do": "give", "item": "no-such-item"}]}, "the item to give"),
        ({"success": [{"do": "handout", "handout": 999}]}, "the handout"),
        ({"success": [{"do": "goal", "goal": 999}]}, "the goal"),
        ({"only_if": [happened(999)]}, "the event that it depends on"),
        ({"when": "fall", "subject": 999}, "the monster whose fall"),
        ({"when": "talk", "subject": 2}, "the character to talk to"),
        ({"partner": 999}, "the other thing"),
        ({"check": "riddle", "riddle": {"clue": {"kind": "handout"}}}, "the handout that is its"),
    ],
)
def test_a_missing_target(fields, words):
    halls, _ = joined()
    lever = halls.lever(1, **fields)
    assert found(halls) == [("missing-target", ERROR, lever)]
    assert f"The lever is missing {words}" in said(halls)


@pytest.mark.parametrize("kind", ["slay", "fetch", "reach", "rescue", "escort", "bring", "event"])
def test_a_goal_with_a_missing_target(kind):
    halls, _ = joined()
    goal = halls.goal(kind, 999)
    assert found(halls) == [("missing-target", WARNING, goal)]


def test_goals_that_cannot_be_met():
    halls, _ = joined()
    halls.goal("reach", halls.rooms[3])
    goal = halls.goal("bring", key="idol", to=halls.rooms[1], optional=True)
    assert found(halls) == [("goal-impossible", WARNING, goal)]
    halls.goals[1] = halls.goals[1].but(optional=False)
    assert found(halls) == [("goal-impossible", ERROR, goal)]
    halls.chest(3, keys=["Idol"])
    assert found(halls) == []


def test_a_plate_that_always_throws_the_party_back_bars_the_way():
    halls, _ = joined()
    plate = halls.event(2, teleports(halls.place(1)), at=halls.passage(2, 3)[2], repeats="always")
    assert [finding[:2] for finding in found(halls)] == [("goal-impossible", ERROR)]
    halls.change(plate, only_if=[happened(halls.lever(2), negated=True)])
    assert found(halls) == []


def test_events_that_loop():
    halls, (door, _) = joined()
    slam = halls.event(
        1, {"do": "shut", "target": door}, when="open", subject=door, repeats="always"
    )
    halls.event(1, opens(door), when="after", subject=slam, turns=0, repeats="always")
    assert found(halls) == [("event-loop", WARNING, slam)]
    halls.change(slam, repeats="once")
    assert found(halls) == []


@every_game
@pytest.mark.parametrize("test", ["roll", "riddle"])
def test_one_try_that_can_end_the_adventure(rules, test):
    halls, gate = gated(rules)
    lever = halls.lever(2, opens(gate), check=test)
    assert found(halls) == [("one-chance", WARNING, lever)]
    halls.change(lever, repeats="until-passed")
    assert found(halls) == []
    halls.change(lever, repeats="once", failure=[opens(gate)])
    assert found(halls) == []


def test_a_bargain_deals_with_a_monster_that_nobody_can_hurt():
    halls, _ = joined()
    dragon = halls.monster(3, attitude="parley")
    halls.change(dragon, profiles={"dungeoneer": {"monster": {"entry": "dragon"}}})
    findings = check(Trial(halls.done(), ("Fighter",)))
    assert [(f.kind, f.severity) for f in findings] == [("unbeatable", WARNING)]


def test_it_says_when_it_cannot_decide(monkeypatch):
    halls, doors = joined(6)
    for room, door in enumerate(doors, 2):
        halls.lever(room, locks(door))
        for side in (room - 1, room):
            halls.lever(side, opens(door), only_if=[happened(halls.lever(side))])
    monkeypatch.setattr(search, "MOST_WORK", 2_000)
    assert "can be finished, but the checker could not decide whether some order" in said(halls)
    halls = Halls(3)
    halls.chest(1, gold=15)
    for room in (1, 2):
        toll(halls, room, halls.gate(room), 10)
    monkeypatch.setattr(search, "MOST_WORK", 1)
    assert found(halls) == [("undecided", WARNING, 0)]
    assert "could not decide whether this adventure can be finished" in said(halls)


@every_game
def test_the_order_in_which_things_open_up(rules):
    halls = Halls(4, rules)
    door, gate, last = halls.join(1, locked=True, key="iron"), halls.gate(2), halls.gate(3)
    letter, pim = halls.handout("Rhyme"), halls.monster(4, attitude="captive")
    clue = {"clue": {"kind": "handout", "handout": letter}, "chance": 0}
    riddle = halls.lever(3, opens(last), check="riddle", riddle=clue)
    lever, note = halls.lever(2, opens(gate)), halls.chest(3, handouts=[letter])
    chest, goal = halls.chest(1, keys=["Iron"]), halls.goal("rescue", pim)
    halls.chest(2, gold=5)
    steps, room = steps_of(Trial(halls.done())), halls.rooms
    assert [(step.kind, step.thing, step.room, step.opens) for step in steps] == [
        ("take", chest, room[1], (Opening("door", door, (room[2],)),)),
        ("event", lever, room[2], (Opening("door", gate, (room[3],)),)),
        ("take", note, room[3], (Opening("clue", riddle),)),
        ("event", riddle, room[3], (Opening("door", last, (room[4],)),)),
        ("join", pim, room[4], (Opening("goal", goal),)),
    ]
    assert (steps[0].keys, steps[2].handouts) == (("Iron",), (letter,))
