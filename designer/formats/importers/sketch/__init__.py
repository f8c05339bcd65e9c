"""Maps that are typed as text."""
