"""The torch training loop, its checkpoints and its device."""
