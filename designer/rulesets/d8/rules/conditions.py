"""The conditions that the Overfiend can set and clear."""

from designer.engine.core.conditions import Condition, switch
from designer.rulesets.d8.rules.state import D8Table, Fighter

CONDITIONS: tuple[Condition[Fighter, D8Table], ...] = (
    switch("Focused", "focus", 1),
    switch("Warded", "ward", 1),
)
