"""Downloads and reads public data sets."""
