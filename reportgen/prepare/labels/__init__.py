"""From the texts of the truth and the answers to classes, or to sets of labels."""
