"""Overfiend: draw, stock, play-test and print dungeons."""

__version__ = "0.2.0"
