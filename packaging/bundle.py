"""Building the stand-alone app with PyInstaller. `run.py bundle` runs this."""

import glob
import platform
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, get_args

from environment import ROOT, say

from designer import __version__
from designer.content.fonts import Face, emoji_file, interface_file, serif_file
from designer.content.licences import GATHERED, licences
from designer.desktop.icon_files import icon_set
from designer.drawing.icons import ICON_FONTS
from designer.formats import SUFFIX

WORK, DIST = ROOT / "build" / "bundle", ROOT / "dist"

UNUSED_MODULES = [
    *("_distutils_hack", "pkg_resources", "setuptools", "readline", "tkinter", "pydoc_data"),
    *("numpy.f2py", "PIL.ImageQt", "PIL.ImageTk", "pydantic.mypy"),
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "Qml", "Quick", "Sql", "Svg", "Test")),
]
UNUSED_PLUGINS = re.compile(
    r"/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|q(eglfs|gtk3|linuxfb|minimalegl|pdf|tvirtualkeyboardplugin|vkkhrdisplay|vnc)\b"
)
"""Each would bring in libraries of its own: the whole of GTK, for one."""

_UTI = "overfiend.dungeon"
INFO_PLIST = {
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Overfiend dungeon",
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": "overfiend.icns",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_UTI],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _UTI,
            "UTTypeDescription": "Overfiend dungeon",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": [SUFFIX.lstrip(".")]},
        }
    ],
    "NSHighResolutionCapable": True,
}
_FONT_PACKAGES = ("font_source_serif_pro", "fontpkg_inter", "manimgx_fonts", "qtawesome")
"""Only their files are used, so no import leads to them."""


def own_modules() -> list[str]:
    """Commands and games are imported by name, where PyInstaller cannot follow."""
    files = (file.relative_to(ROOT) for file in sorted((ROOT / "designer").rglob("*.py")))
    return [".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files]


def own_data() -> Iterator[tuple[str, str]]:
    """Each file and its folder in the bundle, which is the same as in the wheel."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for source, target in project["tool"]["hatch"]["build"]["targets"]["wheel"]["sources"].items():
        for file in sorted((ROOT / source).rglob("*.*")):
            if file.is_file() and file.suffix not in (".py", ".pyc"):
                yield str(file), str(target / file.parent.relative_to(ROOT / source))


def fonts() -> Iterator[tuple[str, str]]:
    for file in (interface_file(), *map(serif_file, get_args(Face))):
        yield glob.escape(str(file)), str(file.parent.relative_to(file.parents[2]))
    yield glob.escape(str(emoji_file())), emoji_file().parent.name


def analyse() -> Any:
    from PyInstaller.building.build_main import Analysis
    from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

    pins = (ROOT / "packaging" / "requirements.txt").read_text(encoding="ascii")
    names = {re.sub(r"[_.]", "-", each.name.lower()) for each in distributions()}
    metadata = [pair for name in names if f"\n{name}==" in pins for pair in copy_metadata(name)]
    # chardet reads its models from files, and its compiled modules hide what they import.
    data = [*fonts(), *metadata, *collect_data_files("chardet")]
    hidden = [*_FONT_PACKAGES, *collect_submodules("chardet"), *collect_submodules("icu4py")]
    found = Analysis(
        [str(ROOT / "packaging" / "bundled.py")],
        pathex=[str(ROOT)],
        datas=[*((glob.escape(file), to) for file, to in own_data()), *data],
        hiddenimports=[*own_modules(), *hidden, "_rl_accel"],
        excludes=UNUSED_MODULES,
    )
    found.datas = [each for each in found.datas if "translations" not in Path(each[0]).parts]
    if sys.platform == "linux":
        # This would load Qt before every command, only to tell it what it finds for itself.
        found.scripts = [each for each in found.scripts if each[0] != "pyi_rth_pyside6"]
        _drop_unused_plugins(found)
    found.datas = [each for each in found.datas if not _is_unused_icon_set(Path(each[0]))]
    for file in _gather_licences(found):
        found.datas.append((f"designer/_data/resources/{GATHERED}/{file.name}", str(file), "DATA"))
    return found


def _is_unused_icon_set(file: Path) -> bool:
    in_use = file.name.startswith(tuple(ICON_FONTS.values()))
    return file.parts[:2] == ("qtawesome", "fonts") and not in_use


def _gather_licences(found: Any) -> list[Path]:
    """A text file for each, which About shows."""
    folder = WORK / GATHERED
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in (licences() | _system_licences(found)).items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return sorted(folder.iterdir())


def _system_licences(found: Any) -> dict[str, str]:
    """Those of the libraries that a Linux bundle takes from the system, if it is like Debian."""
    files = [Path(file) for _, file, _ in found.binaries if file.startswith(("/lib", "/usr/lib"))]
    if not files:
        return {}
    if not shutil.which("dpkg-query"):
        say("The system’s own libraries are in the bundle. Add their licences before you share it.")
        return {}
    search = ["dpkg-query", "--search", *(f"*/{file.name}" for file in files)]
    owners = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    notices = (
        Path("/usr/share/doc", name, "copyright") for name in re.findall(r"(?m)^[\w.+-]+", owners)
    )
    texts = {
        file.parent.name: file.read_text("utf-8", "replace") for file in notices if file.is_file()
    }
    # Their notices point to these, and do not repeat them.
    common = sorted(
        file for file in Path("/usr/share/common-licenses").glob("*") if not file.is_symlink()
    )
    return texts | {"common-licenses": "\n\n".join(file.read_text("utf-8") for file in common)}


def _drop_unused_plugins(found: Any) -> None:
    """With the libraries that nothing else needs."""
    from PyInstaller.depend.bindepend import get_imports

    def needs(entries: list[tuple[str, str, str]]) -> set[str]:
        return {Path(name).name for _, file, _ in entries for name, _ in get_imports(file)}

    unused = [e for e in found.binaries if "/plugins/" in e[0] and UNUSED_PLUGINS.search(e[0])]
    theirs = needs(unused)
    kept = [e for e in found.binaries if e not in unused and Path(e[0]).name not in theirs]
    gone = (theirs - needs(kept)) | {Path(e[0]).name for e in unused}
    found.binaries = [e for e in found.binaries if Path(e[0]).name not in gone]
    found.datas = [e for e in found.datas if Path(e[0]).name not in gone]


def assemble() -> None:
    """PyInstaller calls this, through the spec file."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.osx import BUNDLE

    found, icon = analyse(), _icon()
    modules = PYZ(found.pure)
    consoles = {"overfiend": sys.platform != "darwin"}
    if sys.platform == "win32":
        consoles["overfiend-window"] = False
    programs = [
        EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
        for name, console in consoles.items()
    ]
    folder = COLLECT(*programs, found.binaries, found.datas, name="Overfiend")
    if sys.platform == "darwin":
        BUNDLE(
            folder,
            name="Overfiend.app",
            icon=icon,
            version=__version__,
            bundle_identifier="overfiend.designer",
            info_plist=INFO_PLIST,
        )


def _icon() -> str | None:
    """A Linux program holds none: `overfiend desktop` draws those for the menu."""
    if sys.platform == "linux":
        return None
    file = WORK / ("overfiend.icns" if sys.platform == "darwin" else "overfiend.ico")
    file.write_bytes(icon_set("icns" if sys.platform == "darwin" else "ico"))
    return str(file)


def main() -> None:
    from PyInstaller.__main__ import run

    WORK.mkdir(parents=True, exist_ok=True)
    spec = WORK / "overfiend.spec"
    spec.write_text("import bundle\n\nbundle.assemble()\n", encoding="ascii")
    run([str(spec), "--noconfirm", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={DIST}"])
    shutil.copytree(WORK / GATHERED, DIST / "Overfiend" / GATHERED, dirs_exist_ok=True)
    name = f"Overfiend-{__version__}-{platform.system()}-{platform.machine()}"
    # Of the two, only tar keeps symbolic links.
    kind = "zip" if sys.platform == "win32" else "gztar"
    folder = "Overfiend.app" if sys.platform == "darwin" else "Overfiend"
    archive = shutil.make_archive(str(DIST / name), kind, DIST, folder)
    say(f"Built {DIST / folder}, and packed it as {archive}")


if __name__ == "__main__":
    main()
