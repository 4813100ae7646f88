"""Pure functions of count tables: metrics, intervals, curves, costs and tests."""
