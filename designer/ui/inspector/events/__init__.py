"""The form of an event, and its rows in the forms of other things."""
