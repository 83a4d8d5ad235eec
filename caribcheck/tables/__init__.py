"""Reads and writes CSV, TSV, XLSX and JSON tables."""
