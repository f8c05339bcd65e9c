"""Names for heroes who have none."""

from collections.abc import Sequence

_NAMES = (
    "Freya", "Falk", "Fenn", "Wendel", "Wren", "Wilma", "Tamsin", "Tobin", "Tove",
    "Piran", "Petra", "Pell", "Elowen", "Emrys", "Eira", "Durn", "Dagna", "Dorrit",
    "Hob", "Hazel", "Hamo", "Ansel", "Bryn", "Corin", "Maud", "Sorrel", "Rook", "Linnet",
)  # fmt: skip


def hero_names(kinds: Sequence[str]) -> list[str]:
    """Each starts with its kind's letter where it can, so that a log is easy to follow."""
    unused, names = list(_NAMES), []
    for number, kind in enumerate(kinds, 1):
        if not unused:
            names.append(f"{kind} {number}")
            continue
        names.append(next((name for name in unused if name[0] == kind[0].upper()), unused[-1]))
        unused.remove(names[-1])
    return names


def one_of_many(name: str, nth: int) -> str:
    """What to add to a name that several share: Goblin 1, Goblin 2; or Goblin 3a, Goblin 3b."""
    if not name[-1].isdigit():
        return f" {nth + 1}"
    return chr(ord("a") + nth) if nth < 26 else f"-{nth + 1}"
