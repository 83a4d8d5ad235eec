"""Text and URL normalization that the record schema depends on."""
