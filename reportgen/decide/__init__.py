"""What the evidence means, and what to do."""
