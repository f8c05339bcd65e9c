"""The `::=` language, which is part of this game's rules."""

import pytest

from designer.content.grammar import Grammar
from designer.content.grammar_script import BadGrammar
from tests.engine.scenes import rule

BASE = '\ndash ::= "-"\nnothing ::= ""\ncrlf ::= "\n"\n'


def told(text, *picks):
    left = list(picks)
    return Grammar(text + BASE).tell(lambda _: left.pop(0) if left else 0)


@rule("KZ-26")
def test_each_use_picks_afresh_and_repeats_are_weights():
    assert told("bnf ::= x x x\nx ::= a | b|b", 2, 0, 1).text == "b a b"
    assert len(Grammar("x ::= a | b | b").rules["x"].alternatives) == 3


@rule("KZ-26")
def test_only_a_whole_word_in_the_same_case_expands():
    assert told("bnf ::= x X x. (x) _x_ x's\n  x ::= y").text == "y X x. (x) _x_ x's"


@rule("KZ-27")
@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("a dash b", "a - b"),
        ("a nothing dash nothing b", "a-b"),
        ("a crlf crlf b", "a\n\nb"),
        ('a "nothing | ::=" b', "a nothing | ::= b"),
        ('a dash"." b', "a -. b"),
        ("a maybe b\nmaybe ::= | big", "a b"),
    ],
)
def test_quotes_are_literal_and_spaces_fall_away_beside_breaks_and_empty_strings(words, text):
    assert told(f"bnf ::= {words}").text == text


@rule("KZ-28")
def test_an_option_is_a_setting_and_debug_shows_the_trace():
    rules = "bnf ::= option x\nx ::= y\noption ::= debug = "
    assert (told(rules + "0").text, told(rules + "0").trace) == ("option y", ())
    assert told(rules + "1").trace == ("bnf → option x", "  x → y")


def test_brackets_are_links_unless_quoted():
    telling = told('bnf ::= Go [ x ] or [come back]. "[no]"\nx ::= on')
    assert telling.links == ("on", "come back")
    assert telling.text.endswith("or come back. [no]")


def test_a_later_rule_replaces_an_earlier_and_other_lines_are_comments():
    assert told('bnf ::= x\nx ::= old\na "stray quote\nx ::= new').text == "new"


def test_a_hundred_rules_deep_is_allowed_and_no_more():
    def chain(depth):
        return "bnf ::= r2\n" + "\n".join(f"r{n} ::= r{n + 1}" for n in range(2, depth + 1))

    assert told(chain(100)).text == "r101"
    with pytest.raises(BadGrammar, match="Line 101: “r101” is more than 100 rules deep"):
        told(chain(101))


@pytest.mark.parametrize(("leaf", "cause"), [("word", "20,000 characters"), ('""', "50,000 steps")])
def test_rules_that_multiply_are_stopped(leaf, cause):
    doubling = "\n".join(f"r{n} ::= r{n + 1} r{n + 1}" for n in range(60))
    with pytest.raises(BadGrammar, match=rf"Line \d+: .*{cause}"):
        told(f"bnf ::= r0\n{doubling}\nr60 ::= {leaf}")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('a ::= "x\ny"\nb ::= "open', "Line 3: A double quote"),
        ('a ::= "open\nb ::= c"."\nd ::= e', "Line 1: A double quote"),
        ("\n::= x", "Line 2: A rule needs a name"),
        ("big room ::= x", "Line 1: A rule’s name is one word"),
        ("a ::=\n x | y", "Line 1: “a” needs some words"),
        ("a ::= x b ::= y", "Line 1: There is a second ::="),
        ("a ::= x", "no rule called “bnf”"),
        pytest.param("x" * 500_001, "at most 500,000 characters", id="long"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, fault):
    with pytest.raises(BadGrammar, match=fault):
        Grammar(text).tell(lambda _: 0)


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("b ::= a_smel", "Did you mean a_smell?"),
        ("b ::= a_smell.", 'a_smell"."'),
        ("b ::= a_smell“.”", "curly quotes"),
        ("  | more", "Join it to the last"),
        ("b := c", "write ::= exactly"),
        ("a_smell ::= again", "replaces the “a_smell” on line 1"),
        ("option ::= colour = 1", "is no option"),
        ("option ::= debug = yes", "0 or 1"),
    ],
)
def test_a_likely_slip_gets_a_remark_on_its_line(line, remark):
    (found,) = Grammar(f"a_smell ::= smoke\n{line}").remarks()
    assert (found.line, remark in found.text) == (2, True)


def test_punctuation_stuck_to_any_rules_name_is_remarked_on():
    (remark,) = Grammar("bnf ::= There is a smell.\nsmell ::= stink").remarks()
    assert (remark.line, remark.text.endswith('smell"."')) == (1, True)
    assert not Grammar('bnf ::= It is dark. A smell"."\nsmell ::= stink').remarks()


def test_a_line_dropped_after_a_rule_that_ends_in_a_bar_is_remarked_on():
    (remark,) = Grammar("bnf ::= damp | dry |\n  dusty | cold").remarks()
    assert (remark.line, "ends in a bar" in remark.text) == (2, True)
    assert not Grammar("bnf ::= damp |\nother ::= dry\nA comment").remarks()
