"""Compares caribcheck with the stock tools: `make bench`."""
