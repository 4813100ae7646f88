"""`reportgen diff` and `verify`: what differs between two specs, or two results."""
