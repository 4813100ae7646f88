"""From the numbers that a model wrote to its scores and its decisions."""
