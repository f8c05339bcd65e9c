"""Procedures that every game shares."""
