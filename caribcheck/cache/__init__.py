"""Disposable caches: per item, per row, per file and per built artifact."""
