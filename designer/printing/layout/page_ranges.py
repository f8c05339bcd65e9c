"""Pages asked for as "1-3, 7, 10-"."""

import re

from designer.model.errors import Refusal


def page_numbers(typed: str, count: int) -> list[int]:
    """In order, each once. Nothing typed means all of them."""
    pieces = re.sub(r"\s*[-–—]\s*", "-", typed).replace(",", " ").split()
    numbers: set[int] = set()
    for piece in pieces or ["1-"]:
        found = re.fullmatch(r"([0-9]{1,9})?(-)?([0-9]{1,9})?", piece)
        if not found or piece == "-" or (found[3] and not found[2]):
            raise Refusal(f"“{piece[:20]}” is not a page or a range. Try 1-3, 7.")
        first = int(found[1] or 1)
        last = int(found[3] or count) if found[2] else first
        for number in (first, last):
            if not 1 <= number <= count:
                pages = f"They go from 1 to {count:,}." if count > 1 else "There is only one."
                raise Refusal(f"There is no page {number}. {pages}")
        if first > last:
            raise Refusal(f"The range {piece} runs backwards. Try {last}-{first}.")
        numbers.update(range(first, last + 1))
    return sorted(numbers)
