"""A saved party, to keep between delves or to give to another Overfiend."""

from pathlib import Path

from designer.content.saving import Stamp, write_atomically
from designer.formats.native.envelope import Envelope, Lines, fields_of
from designer.formats.native.pictures import check_pictures, pictures_as_text
from designer.formats.native.validate import check_entries
from designer.formats.reading import faults_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.limits import MAX_NAME
from designer.model.party import Party
from designer.rulesets import catalogue

SUFFIX = ".party"
ENVELOPE = Envelope("party")


def read_party(path: Path | str) -> Party:
    """One that has no name goes by its file's."""
    raw = ENVELOPE.read(path)
    with faults_at(path):
        party = Party.model_validate(raw)
        check_party(party, path)
    return party if party.name.strip() else party.but(name=Path(path).stem[:MAX_NAME])


def save_party(party: Party, path: Path | str, unchanged_since: Stamp | None = None) -> None:
    check_party(party, path)
    contents = {
        "name": party.name,
        "rules": party.rules,
        **fields_of(party, without=("members", "entries", "chronicle", "dungeons", "pictures")),
        "members": Lines(map(fields_of, party.members)),
        "entries": Lines(map(fields_of, party.entries)),
        "chronicle": Lines(map(fields_of, party.chronicle)),
        "dungeons": Lines(map(fields_of, party.dungeons)),
        "pictures": pictures_as_text(party.pictures),
    }
    write_atomically(path, ENVELOPE.wrap(contents, path), unchanged_since)


def check_party(party: Party, file: object) -> None:
    """That its game knows every kind, stat and item. A party that bends the rules is sound."""
    check_entries(party.entries, file)
    check_pictures(party.pictures, file)
    with faults_at(file, "rules"):
        game = catalogue(Dungeon(rules=party.rules, entries=party.entries))
    for index, member in enumerate(party.members):
        with faults_at(file, f"members[{index}]"):
            game.member_stats(member)
            for item in member.items:
                if not item or not game.library.get("item", item):
                    raise Refusal(game.library.unknown("item", item))
