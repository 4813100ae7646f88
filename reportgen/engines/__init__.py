"""The only code that sees rows. Engines read them; one Narwhals reduction counts them."""
