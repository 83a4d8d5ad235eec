"""Trains creole student models for the sentence encoder from parallel sentences."""
