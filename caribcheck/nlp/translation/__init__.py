"""Machine translation to English, with Argos or hub models."""
