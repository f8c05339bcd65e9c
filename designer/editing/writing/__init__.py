"""The references in prose, and the pictures that go with it."""
