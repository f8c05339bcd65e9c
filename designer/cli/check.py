"""`overfiend check`."""

import json
from dataclasses import asdict

import typer

from designer.analysis.check.checker import check as findings_in
from designer.cli.files import Source, about, load
from designer.cli.options import Heroes, HouseRules, Tactics, trial_from
from designer.cli.terminal import AsJson

FLAWED = 1


def check(
    file: Source,
    party: Heroes = None,
    tactics: Tactics = "mixed",
    house_rule: HouseRules = None,
    as_json: AsJson = False,
) -> None:
    """List design problems. Those dismissed in the app are left out."""
    dungeon = load(file)
    with about(file):
        found = findings_in(trial_from(dungeon, party, tactics, house_rule))
    findings = [finding for finding in found if finding.key not in dungeon.dismissed]
    if as_json:
        print(
            json.dumps(
                {"findings": list(map(asdict, findings)), "dismissed": len(found) - len(findings)}
            )
        )
    else:
        for f in findings:
            print(f"{f.severity}: level {f.level}, square {f.x}, {f.y}: {f.message} [{f.kind}]")
        if not findings:
            print("Nothing is amiss.")
    if any(finding.severity == "error" for finding in findings):
        raise typer.Exit(FLAWED)
