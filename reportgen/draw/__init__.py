"""`reportgen sample`: which cases to label, and the spec that reads their labels back."""
