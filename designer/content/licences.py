"""The licences of the software, fonts and icons that come with the app."""

import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from designer.content.folders import data_folder

GATHERED = "licences"
"""The folder among the bundle's resources that has a text file for each."""
QT = "Qt and PySide6"
QT_PACKAGES = ("pyside6-essentials", "shiboken6")
FONT_PACKAGES = {
    "fontpkg-inter": "Inter (font)",
    "font-source-serif-pro": "Source Serif Pro (font)",
    "manimgx-fonts": "Noto Emoji (font)",
}
OTHER_PACKAGES = (
    *("annotated-doc", "annotated-types", "chardet", "charset-normalizer", "colorama"),
    *("et-xmlfile", "fontpkg", "fonttools", "icu4py", "markdown-it-py", "mdurl", "numpy"),
    *("openpyxl", "packaging", "pillow", "platformdirs", "pydantic", "pydantic-core", "pygments"),
    *("pypdfium2", "python-bidi", "qtawesome", "qtpy", "reportlab", "rich", "rl-accel", "shapely"),
    *("shellingham", "typer", "typing-extensions", "typing-inspection", "uharfbuzz"),
)

_LICENCE_FILE = re.compile(r"(?i)dist-info/licenses/|(licen[cs]e|copying|notice)[^/]*$")
_CODE = (".py", ".pyc", ".pyi", ".so", ".pyd")
_QT = """\
Qt, PySide6 and Shiboken6 are copyright The Qt Company Ltd and others. They are
used unchanged, under version 3 of the GNU Lesser General Public License. It
follows, with the GNU General Public License that it builds on. They are
separate library files, which you may replace.

Their source code is at https://download.qt.io/official_releases/
The notices of the code that Qt itself includes are at
https://doc.qt.io/qt-6/licenses-used-in-qt.html"""
_MATERIAL = "Material Design Icons, by Pictogrammers, is under the Apache License, version 2.0."
_AWESOME = (
    "Font Awesome Free is copyright Fonticons, Inc. (https://fontawesome.com), with Reserved Font\n"
    "Name “Font Awesome”. Its font is under the SIL Open Font License, version 1.1."
)


def licences() -> dict[str, str]:
    """Each text, by the name of what it covers."""
    if (folder := data_folder("resources") / GATHERED).is_dir():
        return {file.stem: _read(file) for file in sorted(folder.glob("*.txt"))}
    return dict(_from_packages())


def _from_packages() -> Iterator[tuple[str, str]]:
    # Qt and the icons come without their texts, so other packages' copies stand in.
    gnu = _files("python-bidi")
    yield QT, _joined(_QT, gnu["COPYING.LESSER"], gnu["COPYING"])
    apache = next(text for name, text in _files("pypdfium2").items() if "Apache-2.0" in name)
    yield "Material Design Icons", _joined(_MATERIAL, apache)
    inter = _files("fontpkg-inter")["LICENSE"]
    yield "Font Awesome (icons)", _joined(_AWESOME, inter[inter.index("SIL OPEN FONT LICENSE") :])
    yield "Python", _python()
    for package in (*FONT_PACKAGES, *OTHER_PACKAGES):
        # Some are installed only on Windows.
        with suppress(PackageNotFoundError):
            yield FONT_PACKAGES.get(package, package), _of_package(package)


def _of_package(package: str) -> str:
    about = distribution(package).metadata
    texts = [f"{name}\n\n{text}" for name, text in _files(package).items()]
    terms = next(
        (about[key] for key in ("License-Expression", "License") if key in about), "unknown"
    )
    missing = f"Its package has no licence text. Its licence is {terms}."
    return _joined(f"{about['Name']} {about['Version']}", *(texts or [missing]))


def _files(package: str) -> dict[str, str]:
    """Each different licence text in a package, by its file's name."""
    names: dict[str, str] = {}
    for file in distribution(package).files or ():
        if _LICENCE_FILE.search(file.as_posix()) and file.suffix not in _CODE:
            name = file.as_posix().rpartition(".dist-info/")[2].removeprefix("licenses/")
            with suppress(OSError):
                names.setdefault(_read(Path(str(file.locate()))), name)
    return {name: text for text, name in names.items()}


def _python() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (file := Path(folder, "LICENSE.txt")).is_file():
            return _read(file)
    return "Python’s licence is at https://docs.python.org/3/license.html"


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def _joined(*texts: str) -> str:
    return f"\n\n{'-' * 72}\n\n".join(text.strip("\n") for text in texts) + "\n"
