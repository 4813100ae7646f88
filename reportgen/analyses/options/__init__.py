"""Other ways to decide: judging one, and the spec that says it."""
