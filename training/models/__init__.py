"""One module per family of detectors. The `registry` module maps model names to them."""
