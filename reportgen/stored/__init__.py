"""Results on disk: reading one of any release, and finding the earlier editions."""
