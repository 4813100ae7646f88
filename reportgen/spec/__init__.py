"""The spec: its models, and loading it with located errors."""
