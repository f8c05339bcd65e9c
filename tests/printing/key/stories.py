"""A small adventure with one of everything that the key has to tie together."""

from designer.model.numbers import Headcount
from tests.analysis.check.halls import Halls, opens


def monastery(rules="dungeoneer"):
    halls = Halls(6, rules, across=3)
    halls.join(1)
    halls.lever(2, opens(halls.gate(2)), success_text="Chains rattle.")
    letter = halls.handout("To the Prior")
    halls.chest(3, handouts=[letter])
    riddle = {
        "question": "What has a tongue and no mouth?",
        "answer": "A bell",
        "chance": 0,
        "clue": {"kind": "handout", "handout": letter},
    }
    face = {"prop": "stone-face", "check": "riddle", "riddle": riddle, "repeats": "until-passed"}
    halls.lever(1, opens(halls.join(1, 4, sealed=True)), **face)
    nib = halls.monster(
        4, name="Nib", attitude="parley", want="To be paid.", says="Halt!\nGold first."
    )
    halls.event(
        4,
        {"do": "take", "gold": 10},
        {"do": "side", "target": nib, "side": "neutral"},
        {"do": "give", "key": "Iron key"},
        when="talk",
        subject=nib,
        action="Pay the toll",
        only_if=[{"kind": "gold", "gold": 10}],
        success_text="He bites it. “On you go.”",
    )
    halls.chest(2, gold=20)
    halls.join(4, locked=True, key="iron key")
    abbot = halls.monster(5, name="The Abbot", morale="surrenders", keys=["Supper Bell"])
    guard = halls.monster(5, stance="reserve", number=1)
    halls.monster(5, number=2, headcount=Headcount(least_party=4))
    halls.event(1, {"do": "bring", "target": guard}, when="hurt", subject=abbot)
    fall = halls.event(5, opens(halls.gate(5)), when="fall", subject=abbot)
    halls.event(5, {"do": "heal"}, when="after", subject=fall, turns=2)
    pim = halls.monster(6, name="Pim", attitude="captive", want="to go home", says="Help!")
    halls.goal("rescue", pim)
    halls.goal("bring", key="Supper Bell", optional=True)
    return halls.done()
