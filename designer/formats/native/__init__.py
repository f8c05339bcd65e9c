"""Overfiend's own files: dungeons, parties, libraries, saved games and recovery copies."""
