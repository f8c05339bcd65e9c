"""The zip archive that holds a Dungeon Scrawl map."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from designer.model.errors import BadFile
from designer.model.limits import MAX_FILE_BYTES

_MAX_MEMBERS = 1000
_MEMBER_MARK = b"PK\x01\x02"
_ENCRYPTED = 1


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def map_in(data: bytes, file: object) -> bytes:
    """Its list of members is checked first, and nothing but the map is ever unpacked."""
    if data.count(_MEMBER_MARK) > _MAX_MEMBERS:
        raise BadFile(file, f"an archive may hold at most {_MAX_MEMBERS:,} files")
    try:
        with ZipFile(BytesIO(data)) as archive:
            member = _the_map(archive.infolist(), file)
            with archive.open(member) as stream:
                # With no size given, all would be inflated before the claimed size was applied.
                return stream.read(member.file_size + 1)
    except BadFile:
        raise
    except Exception:  # The zip and zlib each have many ways to trip.
        raise BadFile(file, "it is a zip archive, but damaged or cut short") from None


def _the_map(members: list[ZipInfo], file: object) -> ZipInfo:
    """Zipped again by hand, it may be in a folder."""
    maps = [member for member in members if member.filename.rpartition("/")[2] == "map"]
    if not maps:
        if any(member.filename.lower().endswith(".ds") for member in members):
            raise BadFile(file, "it is a zip archive. Unpack it, and open the .ds file inside.")
        cause = "it is a zip archive or an office document, with no Dungeon Scrawl map in it"
        raise BadFile(file, cause)
    if len(maps) > 1:
        raise BadFile(file, "the archive holds more than one map")
    [member] = maps
    if member.file_size > MAX_FILE_BYTES:
        size, most = -(-member.file_size // 2**20), MAX_FILE_BYTES // 2**20
        raise BadFile(file, f"its map would unpack to {size:,} MB, and may be at most {most} MB")
    if member.flag_bits & _ENCRYPTED:
        raise BadFile(file, "the archive is locked with a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadFile(file, "the archive is compressed in a way that Dungeon Scrawl does not use")
    return member
