import re

from designer.content import licences as module
from designer.content.folders import data_folder
from designer.content.licences import FONT_PACKAGES, OTHER_PACKAGES, QT_PACKAGES, licences


def test_every_pinned_package_is_listed():
    pins = (data_folder("resources").parent / "packaging" / "requirements.txt").read_text("ascii")
    assert set(re.findall(r"(?m)^([\w-]+)==", pins)) == {
        *QT_PACKAGES,
        *FONT_PACKAGES,
        *OTHER_PACKAGES,
    }


def test_qt_the_fonts_and_the_icons_have_their_whole_texts():
    texts = licences()
    for title in ("GNU LESSER GENERAL PUBLIC LICENSE", "END OF TERMS AND CONDITIONS"):
        assert title in texts["Qt and PySide6"]
    assert "Grant of Patent License" in texts["Material Design Icons"]
    for name in (*FONT_PACKAGES.values(), "Font Awesome (icons)"):
        assert "PERMISSION & CONDITIONS" in texts[name]
    assert "Inter" not in texts["Font Awesome (icons)"]
    assert {name for name, text in texts.items() if "has no licence text" in text} <= {"fontpkg"}


def test_the_bundle_reads_those_that_were_gathered_for_it(tmp_path, monkeypatch):
    (tmp_path / module.GATHERED).mkdir()
    (tmp_path / module.GATHERED / "Python.txt").write_text("Share it.")
    monkeypatch.setattr(module, "data_folder", lambda _: tmp_path)
    assert licences() == {"Python": "Share it."}
