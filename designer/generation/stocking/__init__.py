"""Putting monsters, traps and treasure on any map, to a difficulty and a length."""

from designer.generation.stocking.length import rooms_for
from designer.generation.stocking.order import Order
from designer.generation.stocking.report import Stocked
from designer.generation.stocking.whole import first_guess, stock, stocking

__all__ = ["Order", "Stocked", "first_guess", "rooms_for", "stock", "stocking"]
