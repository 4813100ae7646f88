"""Tables and pictures that page one and the sections put together."""
