"""Finds the Git tag of the current model."""

from caribcheck.core.workspace import PROMOTION, Workspace
from caribcheck.storage.git import MODEL_TAG_PREFIX, Git


def get_current_model_tag(workspace: Workspace) -> str | None:
    """Returns the current model's tag: the newest, unless it was rolled back. None if no model is promoted."""
    git = Git(workspace.root)
    tags = git.list_tags(MODEL_TAG_PREFIX)
    last_decision = git.read_json("HEAD", PROMOTION) if tags else {}
    # Ignore a promotion that was interrupted before it created its tag.
    preferred_tags = (last_decision.get("current"), last_decision.get("replaced"), *tags[-1:])
    return next((tag for tag in preferred_tags if tag in tags), None)
