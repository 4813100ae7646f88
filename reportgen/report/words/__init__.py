"""The sentences that page one, the sections and the short forms share."""
