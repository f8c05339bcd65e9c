"""Reads monsters through the command, as the tests of tables, JSON and stat blocks do."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from designer.cli import main


class Read:
    def __init__(self, text, game="quantum", *options):
        out, err = StringIO(), StringIO()
        with TemporaryDirectory() as folder, redirect_stdout(out), redirect_stderr(err):
            file = Path(folder, "monsters")
            file.write_text(text if isinstance(text, str) else json.dumps(text), "utf-8")
            self.status = main(["monsters", str(file), "--rules", game, "--json", *options])
        result = json.loads(out.getvalue() or "{}")
        self.monsters, self.skipped = result.get("monsters", []), result.get("skipped", [])
        self.said = err.getvalue()

    def pick(self, *keys):
        assert self.status == 0, self.said
        rows = [tuple(monster[key] for key in keys) for monster in self.monsters]
        return rows if len(keys) > 1 else [row[0] for row in rows]

    @property
    def numbers(self):
        """Of Quantum's monsters, when none was skipped."""
        assert self.skipped == []
        return self.pick("name", "hit_dice", "stamina", "defense", "damage")
