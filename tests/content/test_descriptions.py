import re
import unicodedata
from random import Random

import pytest

from designer.content.descriptions import built_in_grammars, describe
from designer.content.grammar import Grammar, read_grammar
from designer.content.grammar_script import BadGrammar
from designer.model.errors import BadFile
from tests.formats.damage import damaged

TEXT = 'room_any ::= Café nl It’s é_smell"."\né_smell ::= “smoky”\nnl ::= "\n"\n'


def first(_):
    return 0


@pytest.mark.parametrize("path", built_in_grammars(), ids=lambda path: path.stem)
def test_a_built_in_grammar_writes_varied_whole_sentences(path):
    grammar, pick = read_grammar(path), Random(1).randrange
    rooms = [describe(grammar, pick, squares) for squares in (4, 30, 90) for _ in range(200)]
    assert grammar.remarks() == []
    assert len({room.name for room in rooms}) > 30
    for name, text, _ in rooms:
        assert re.fullmatch(r"[A-Z][^_\n]+", name)
        assert re.fullmatch(r"[A-Z][^_\n]+\.", text)
        assert not re.search(r" [.,]|  |\. [a-z]", text)


def test_the_start_goes_by_size_and_falls_back():
    sized = Grammar("room_any ::= any\nroom_small ::= small\nroom_large ::= large")
    texts = [describe(sized, first, squares).text for squares in (12, 13, 59, 60)]
    assert texts == ["small", "any", "any", "large"]
    assert describe(Grammar("bnf ::= Plain."), first, 4)[:2] == ("", "Plain.")
    with pytest.raises(BadGrammar, match="room_any is needed"):
        describe(Grammar("hall ::= x"), first, 4)
    with pytest.raises(BadGrammar, match=r"Line 1: .*no text at all"):
        describe(Grammar('room_any ::= ""'), first, 4)


def test_it_avoids_a_name_that_is_taken_and_suits_one_that_is_given():
    grammar = Grammar('room_any ::= Den "\n" Beds. | Old Kitchen "\n" Pots.')
    for seed in range(10):
        pick = Random(seed).randrange
        assert describe(grammar, pick, 20, taken={"Old Kitchen"}).text == "Beds."
        assert describe(grammar, pick, 20, called="The kitchen").text == "Pots."


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", " \t\n").encode(),
        TEXT.replace(" ", "\u00a0").encode(),
        TEXT.replace("nl", "\u200bnl", 1).encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.rstrip().encode() + b"\x1a",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (file := tmp_path / "mine.grammar").write_bytes(data)
    assert describe(read_grammar(file), first, 20)[:2] == ("Café", "It’s “smoky”.")


def test_a_bad_file_is_named_with_its_line(tmp_path):
    (file := tmp_path / "mine.grammar").write_text('a note\nroom_any ::= "oops')
    with pytest.raises(BadFile, match=r"mine\.grammar: line 2: A double quote"):
        read_grammar(file)


def test_the_words_that_the_app_looks_for_may_be_in_any_letter_case():
    grammar = Grammar("Option ::= DEBUG = 1\nROOM_ANY ::= A damp cellar.\nBnf ::= Hello.")
    assert (grammar.debug, grammar.remarks()) == (True, [])
    assert describe(grammar, lambda _: 0, 20).text == "A damp cellar."
    assert grammar.tell(lambda _: 0).text == "Hello."


def test_a_damaged_grammar_describes_or_is_refused(tmp_path):
    path, random, refused = tmp_path / "torn.grammar", Random(1), 0
    for _ in range(200):
        path.write_bytes(damaged(f"option ::= debug = 1\n{TEXT}nl ::= a | nl".encode(), random))
        try:
            grammar = read_grammar(path)
            assert all(remark.line > 0 for remark in grammar.remarks())
            describe(grammar, random.randrange, 30)
        except (BadFile, BadGrammar):
            refused += 1
    assert 0 < refused < 200
