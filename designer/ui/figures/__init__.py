"""The figure maker, and the field of a form that opens it."""
