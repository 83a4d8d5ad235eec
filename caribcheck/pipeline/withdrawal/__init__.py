"""Records tombstones with the content that they cover."""
