import json
from collections import Counter
from fractions import Fraction
from math import prod

import pytest

from designer.content.grammar import Grammar
from designer.content.text import read_text
from designer.engine.result import result_of
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.dice import Dice
from designer.rulesets.kazuhiko.book.book import BOOK
from designer.rulesets.kazuhiko.book.characters import read_sheet, script
from tests.engine.scenes import do, labels, log, rule
from tests.rulesets.kazuhiko.scenes import begin, hero, meet, party, rooms

LOW = {2: Fraction(1, 3), 3: Fraction(1, 2), 4: Fraction(1, 6)}
HIGH = {4: Fraction(1, 7), 5: Fraction(2, 7), 6: Fraction(3, 7), 7: Fraction(1, 7)}


def every_telling(grammar):
    """Each way through it, with its exact chance."""
    waiting = [()]
    while waiting:
        start, picks, counts = waiting.pop(), [], []

        def pick(count, start=start, picks=picks, counts=counts):
            if len(picks) >= len(start):
                waiting.extend((*picks, other) for other in range(1, count))
            picks.append(start[len(picks)] if len(picks) < len(start) else 0)
            counts.append(count)
            return picks[-1]

        yield grammar.tell(pick), Fraction(1, prod(counts))


def characters(tellings):
    odds = Counter()
    for telling, chance in tellings:
        s = read_sheet(telling.text)
        odds[s.kin, s.life, s.strength, s.will, s.luck] += chance
    return odds


def inn():
    return BOOK.inn(Catalogue(BOOK, rooms()))


@rule("KZ-15", "KZ-16", "KZ-17", "KZ-18", "KZ-19", "KZ-22")
def test_our_script_gives_each_character_its_exact_chance():
    expected = {("cat", 9, 1, 1, 3): Fraction(1, 8), ("troll", 3, 3, 3, 0): Fraction(1, 8)}
    for life in LOW:
        for low in LOW:
            for high in HIGH:
                chance = Fraction(3, 8) * LOW[life] * LOW[low] * HIGH[high]
                expected["human", life, high, low, 0] = expected["elf", life, low, high, 0] = chance
    assert characters(every_telling(script())) == expected


def test_the_rulebooks_own_page_runs_as_printed(shared):
    grammar = Grammar(read_text(shared / "rules/rulebooks/kazuhiko.txt"))
    rows = json.loads(read_text(shared / "rules/odds.json"))["kazuhiko"]["characters"]
    expected = {
        (r["race"].split()[-1].lower(), r["life"], r["strength"], r["will"], r.get("luck", 0)): (
            Fraction(r["chance"]["exact"])
        )
        for r in rows
    }
    tellings = list(every_telling(grammar))
    assert characters(tellings) == expected == characters(every_telling(script()))
    assert (grammar.remarks(), grammar.debug) == ([], False)
    for telling, _ in tellings:
        assert (len(telling.links), telling.text.count("\n\n")) == (1, 2)
        assert " \n" not in telling.text
        assert "\n " not in telling.text


@rule("KZ-19", "KZ-22")
@pytest.mark.parametrize("kin", ["cat", "troll"])
def test_the_library_agrees_with_the_script(kin):
    stats = inn().stats(party(kin).members[0])
    assert stats == read_sheet(script().tell(lambda _: 0, f"a_{kin}").text)


@rule("KZ-24")
def test_a_stranger_finds_out_who_they_are_by_touching_the_stone():
    game = begin("...", "stranger")
    assert labels(game) == ["Touch the stone"]
    game.table.hidden_dice.load([1, 2, 6, 1, 7])
    do(game, "Touch the stone", "Go on through")
    ann = hero(game)
    assert (ann.kin, ann.life, ann.scores) == ("elf", 4, {"strength": 2, "will": 7})
    assert "Life: 4, Strength: 2, Will: 7" in log(game)
    assert inn().homecoming(result_of(game.table)).party.members[0].entry == "elf"


@rule("KZ-25")
def test_the_script_gives_a_character_a_blank_line_and_the_entrance():
    sheet, entrance = script().tell(lambda _: 0).text.split("\n\n")
    assert sheet.splitlines()[1:] == ["Life: 2", "Strength: 4", "Will: 2"]
    assert "A half-painted sign" in entrance


def test_the_inn_rolls_any_kin_for_a_stranger_and_only_scores_for_an_elf():
    def rolled(kind, seed):
        entry = BOOK.library.get("hero", kind)
        return inn().joined(Party(rules="kazuhiko"), entry, Dice(str(seed))).members[0]

    strangers = [rolled("stranger", seed) for seed in range(60)]
    assert {m.entry for m in strangers} == {"human", "elf", "cat", "troll"}
    assert all(inn().stats(m).kin == m.entry for m in strangers)
    assert {inn().stats(rolled("elf", seed)).will for seed in range(60)} == {4, 5, 6, 7}


def test_the_inn_takes_no_second_hero_and_says_what_cannot_be_carried():
    with pytest.raises(Refusal, match="one hero alone"):
        inn().recruits(party())[0].offers[0].take(Dice("any"))
    (fault,) = inn().faults(party("cat", ("key", "sword")), 0)
    assert fault == "Ann keeps nothing but keys, and will leave behind: Sword."


@rule("KZ-13", "KZ-20")
def test_banked_points_come_home_and_can_be_spent_there_but_luck_is_gone():
    game = meet(".h.", "cat", banked_will=18)
    do(game, "Fight Ghost by will", "Let it stand", dice=(1, 6))
    do(game, "Fight Ghost by will", "Add 1", dice=(3, 1, 1))
    home = inn().homecoming(result_of(game.table)).party
    strength, _, will, luck = inn().counters(home, 0)[0].offers
    assert strength.why_not == "Ann must bank 20 more strength."
    after = [inn().stats(offer.take(Dice("any")).members[0]) for offer in (will, luck)]
    assert [(s.life, s.will, s.luck, s.banked_will) for s in after] == [(9, 2, 2, 1), (9, 1, 3, 1)]
