"""The page that an owner acts on."""
