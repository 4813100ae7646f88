"""The counts behind `discover`."""
