"""The slices, periods and clusters that rows fall into."""
