"""Encodes creole text with the trained student models."""
