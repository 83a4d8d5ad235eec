"""Sample websites of fictional, model-written outlets and fact-checkers."""
