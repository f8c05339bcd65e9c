import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.engine.core.words import Span, Written, phrase
from designer.model.dungeon import Dungeon
from designer.model.events import Event, Riddle
from designer.model.handouts import Handout
from designer.model.markup import (
    Paragraph,
    Reference,
    Run,
    literal,
    marked_up,
    paragraphs,
    plain,
    references,
    without_references,
)
from designer.model.prose import prose_in, rewritten

PIECES = ["a", " ", "*", "⟦", "⟧", "b", "|", "⟦b⟧", "⟦/i⟧", "⟦-⟧", "⟦⟦⟧", "⟦room 3|x⟧", "é"]
TYPED = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@pytest.mark.parametrize(
    "text", ["**a** _b_ *c*", "- one\n* two\n1. three", "<b>x</b> &amp;", "[a](b) [[c]] ⟦d⟧ \\*"]
)
def test_what_anybody_types_is_no_mark(text):
    assert plain(text) == literal(text) == marked_up(paragraphs(text)) == text
    assert not any(p.listing or r.bold or r.italic for p in paragraphs(text) for r in p.runs)


def test_styles_lists_and_references_come_out_as_plain_words():
    text = "⟦b⟧Go⟦/b⟧ to ⟦room 7|room 2⟧.\n⟦-⟧⟦i⟧Rope⟦/i⟧\n⟦#⟧Up\n⟦#⟧Down\n\n⟦#⟧Again"
    assert plain(text) == "Go to room 2.\n• Rope\n1. Up\n2. Down\n\n1. Again"
    assert references(text) == [Reference("room", "7", "room 2")]
    assert marked_up(paragraphs(text)) == text
    assert without_references(text).startswith("⟦b⟧Go⟦/b⟧ to room 2.")


def test_a_style_that_is_left_open_ends_with_its_line():
    first, second = paragraphs("⟦b⟧one\ntwo")
    assert (first.runs, second.runs) == ((Run("one", bold=True),), (Run("two"),))


def test_a_name_cannot_break_out_of_its_reference():
    assert plain(Reference("monster", "4", "A⟧⟦b⟧|\nB").mark) == "A][b]| B"


@given(TYPED)
def test_any_text_can_be_kept_as_typed(text):
    assert plain(literal(text)) == text


@given(st.lists(st.builds(Run, TYPED, st.booleans(), st.booleans(), st.none()), max_size=4))
def test_what_is_written_is_read_back_letter_for_letter(runs):
    def letters(some):
        return [(letter, run.face) for run in some for letter in run.text]

    (read,) = paragraphs(marked_up([Paragraph(tuple(runs), "bullet")]))
    assert (letters(read.runs), read.listing) == (letters(runs), "bullet")


def test_prose_is_found_at_any_depth_and_names_are_not_prose():
    event = Event(id=2, at=(0, 0), name="n", notes="a", riddle=Riddle(question="b", answer="c"))
    assert sorted(prose_in(rewritten(event, str.upper))) == ["A", "B"]
    assert rewritten(event, str.lower) is event
    dungeon = Dungeon(title="t", background="a", handouts=[Handout(id=2, text="b")])
    assert sorted(prose_in(rewritten(dungeon, str.upper))) == ["A", "B"]


def test_the_log_has_the_styles_and_only_the_words_of_a_reference():
    assert phrase(Written(" A\n⟦b⟧big⟦/b⟧  ⟦monster 9|Ogre⟧ \n⟦-⟧roars")) == (
        *(Span("A"), Span(" "), Span("big", face="bold"), Span(" "), Span("Ogre"), Span("")),
        *(Span("\n"), Span("• "), Span("roars")),
    )
    assert not Written("⟦b⟧ ⟦/b⟧")
