import pytest

from designer.content.text import decode
from designer.formats.opening import read_file
from designer.model.errors import BadFile


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_script_survives_any_unicode_encoding(encoding):
    text = "title: Склеп 地下\n@....\n"
    assert decode(text.replace("\n", "\r\n").encode(encoding), "map") == (text, ())


@pytest.mark.parametrize(
    ("title", "encoding", "name"),
    [
        ("The “Café” of the Dead", "cp1252", "Windows-1252"),
        ("Склеп старого короля", "cp1251", "Windows-1251"),
        ("Loch pod starą wieżą", "cp1250", "Windows-1250"),
        ("ゴブリンの洞窟", "cp932", "CP932"),
    ],
)
def test_a_code_page_is_read_and_named_in_the_report(tmp_path, title, encoding, name):
    file = tmp_path / "map.txt"
    file.write_text(f"title: {title}\n@....\n", encoding)
    opened = read_file(file)
    assert opened.dungeon.title == title
    assert f"read as {name}." in opened.report[0]


def test_the_only_accent_may_come_late_in_a_long_file():
    text = "plain words\n" * 30_000 + "Café"
    assert decode(text.encode(), "map") == (text, ())


def test_plain_letters_need_no_remark_even_among_terminal_codes():
    assert decode(b"\x1b[1m@..\x1b[0m", "map") == ("\x1b[1m@..\x1b[0m", ())


def test_utf_16_that_was_cut_says_where():
    with pytest.raises(BadFile, match="map: byte 7: its UTF-16 text is damaged or cut short"):
        decode("@..".encode("utf-16")[:-1], "map")
