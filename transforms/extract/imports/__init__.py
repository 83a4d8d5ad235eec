"""Reads users' files of claims."""
