"""The `extract` stage: reads items from archived pages and imports."""
