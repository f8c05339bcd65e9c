"""What has been typed for a roll of real dice: its faces one by one, or their total."""

from typing import NamedTuple

from designer.model.errors import Refusal
from designer.rulebook.dice import DieWanted
from designer.text import signed

SIGNS = "−0+"
"""The keys for faces 1, 2 and 3 of a die that is marked with signs."""


class TypedDice(NamedTuple):
    faces: tuple[int, ...] = ()
    """Each from 1 up, as `Dice.roll` gives them."""
    digits: str = ""
    """The start of a number that may be longer, such as the 1 of 12, or a minus."""
    by_total: bool = False
    """The user would rather give totals. It lasts from roll to roll."""

    @property
    def begun(self) -> bool:
        return bool(self.faces or self.digits)

    def takes_total(self, wanted: DieWanted) -> bool:
        return self.by_total and wanted.summed and wanted.count > 1

    def numbers(self, wanted: DieWanted) -> dict[int, str]:
        """All that could be given next, each with its caption."""
        count, sides = wanted.count, wanted.sides
        if not self.takes_total(wanted):
            return {n: SIGNS[n - 1] if wanted.signs else str(n) for n in range(1, sides + 1)}
        if wanted.signs:
            return {n: signed(n) if n else "0" for n in range(-count, count + 1)}
        return {n: str(n) for n in range(count, count * sides + 1)}

    def cleared(self) -> "TypedDice":
        return TypedDice(by_total=self.by_total)

    def shortened(self) -> "TypedDice":
        if self.digits:
            return self._replace(digits=self.digits[:-1])
        return self._replace(faces=self.faces[:-1])

    def with_number(self, wanted: DieWanted, number: int) -> "TypedDice":
        """A total is shared out evenly between the dice."""
        if not self.takes_total(wanted):
            return self._replace(faces=(*self.faces, number), digits="")
        each, over = divmod(number + 2 * wanted.count * wanted.signs, wanted.count)
        return self._replace(faces=tuple(each + (n < over) for n in range(wanted.count)), digits="")

    def with_key(self, wanted: DieWanted, key: str) -> "TypedDice":
        """A digit or a sign. A number counts as soon as no longer one starts like it."""
        if wanted.signs and not self.takes_total(wanted) and key in SIGNS:
            return self.with_number(wanted, SIGNS.index(key) + 1)
        if wanted.signs and key in "−+":
            return self._replace(digits=key)
        typed = self._replace(digits=self.digits + key)
        numbers = map(str, self.numbers(wanted))
        if any(n != typed.digits and n.startswith(typed.digits) for n in numbers):
            return typed
        return typed.entered(wanted)

    def entered(self, wanted: DieWanted) -> "TypedDice":
        """With its digits taken as a whole number."""
        numbers, text = self.numbers(wanted), self.digits.replace("−", "-")
        if text.lstrip("+-").isdigit() and int(text) in numbers:
            return self.with_number(wanted, int(text))
        first, *_, last = numbers.values()
        if self.takes_total(wanted):
            raise Refusal(f"{self.digits} is not a total from {first} to {last}.")
        faces = "−, 0 or +" if wanted.signs else f"1 to {last}"
        total = " For a total, press T first." * (wanted.summed and wanted.count > 1)
        raise Refusal(f"That die shows {faces}, and not {self.digits}.{total}")
