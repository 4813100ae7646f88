"""Which cases to hand to a person: the choice, the advice on test, and its curve."""
