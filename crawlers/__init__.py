"""Data ingestion: source declarations, spiders, the WARC archive and data sets."""
