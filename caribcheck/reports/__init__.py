"""Run summaries, status, data and model cards, and exports."""
