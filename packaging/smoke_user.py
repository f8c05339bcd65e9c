"""Somebody with an empty folder, an empty home and no Python on the PATH."""

import os
import subprocess
from pathlib import Path
from zipfile import ZipFile

PATIENCE = 300
"""Seconds, for any one thing."""

_SHEETS = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


class Failure(Exception):
    pass


def expect(truth: object, that: str) -> None:
    if not truth:
        raise Failure(f"expected that {that}")


class User:
    def __init__(self, program: Path, scratch: Path) -> None:
        self.program = program
        self.folder, self.home, self.path = (scratch / name for name in ("work", "home", "bin"))
        for folder in (self.folder, self.home, self.path):
            folder.mkdir()
        own = ("PYTHON", "QT_", "XDG_", "LD_", "VIRTUAL_ENV", "DBUS_")
        self.variables = {
            **{name: value for name, value in os.environ.items() if not name.startswith(own)},
            **dict.fromkeys(("HOME", "OVERFIEND_HOME", "XDG_RUNTIME_DIR"), str(self.home)),
            "XDG_DATA_HOME": str(self.home / "share"),
            "PATH": str(self.path),
        }
        self.home.chmod(0o700)
        nearby = (found for up in program.parents[:2] for found in up.rglob("designer/_data"))
        if not (data := next(nearby, None)):
            raise SystemExit(f"{program} has no data installed with it.")
        self.data: Path = data
        self.samples = sorted(map(str, self.data.glob("sample_dungeons/*.dungeon")))

    def run(self, *words: str, status: int = 0, program: str = "") -> str:
        """What Overfiend, or another program, writes on standard output."""
        done = subprocess.run(
            [program or self.program, *words],
            cwd=self.folder,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
        )
        if done.returncode != status or "Traceback" in done.stderr:
            said = done.stderr or done.stdout
            raise Failure(f"{' '.join(words)} gave status {done.returncode}:\n{said}")
        return done.stdout

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def write_workbook(self, name: str, csv: str) -> None:
        """The least that makes an xlsx file."""
        cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
        rows = "".join(f"<row>{''.join(map(cell, row.split(',')))}</row>" for row in csv.split())
        parts = {
            "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
            '<Override PartName="/xl/workbook.xml" ContentType="application/'
            'vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>',
            "xl/workbook.xml": f'<workbook xmlns="{_SHEETS}" xmlns:r="{_OFFICE}"><sheets>'
            '<sheet name="Beasts" sheetId="1" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_PACKAGE}/relationships">'
            f'<Relationship Id="a" Type="{_OFFICE}/worksheet" Target="a.xml"/></Relationships>',
            "xl/a.xml": f'<worksheet xmlns="{_SHEETS}"><sheetData>{rows}</sheetData></worksheet>',
        }
        with ZipFile(self.folder / name, "w") as workbook:
            for part, text in parts.items():
                workbook.writestr(part, text)
