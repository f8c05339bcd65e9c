"""Drawings that are kept as data, made into scenes."""
