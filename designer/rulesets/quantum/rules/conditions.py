"""The conditions that the Overfiend can set and clear. Most end with the fight."""

from designer.engine.core.conditions import Condition, switch
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable

CONDITIONS: tuple[Condition[Fighter, QuantumTable], ...] = (
    switch("Asleep", "asleep", suits=lambda table, figure: figure.is_monster or table.in_fight),
    switch("Dazed", "dazed"),
    switch("Blessed", "blessed"),
    switch("Maimed", "maimed", 1, lambda table, figure: figure in table.party),
)
