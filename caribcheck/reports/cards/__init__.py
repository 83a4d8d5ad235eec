"""The data card with its charts and Croissant metadata, and the model card."""
