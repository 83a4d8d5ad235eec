"""Retrieves passages from archived articles, and classifies their stance on a claim."""
