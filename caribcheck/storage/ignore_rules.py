"""Installs the allowlist's ignore rules in a repository, without changing its working tree."""

import os
import re
from contextlib import suppress

from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.storage.allowlist import format_ignore_rules
from caribcheck.storage.git import Git

_BEGIN, _END = b"# BEGIN caribcheck\n", b"# END caribcheck\n"
_BLOCK = re.compile(re.escape(_BEGIN) + b".*?" + re.escape(_END), re.DOTALL)


def install_ignore_rules(workspace: Workspace) -> None:
    """Unless .gitignore has the rules, writes them to .git/info/exclude, where the user's own rules override them."""
    git, rules = Git(workspace.root), format_ignore_rules().encode()
    # A read-only workspace, or another user's, must stay usable. Pushes are filtered regardless of these rules.
    with suppress(OSError, CaribcheckError):
        exclude_path, gitignore_path = git.git_dirs[1] / "info/exclude", workspace / ".gitignore"
        gitignore, old_content = (
            path.read_bytes() if path.exists() else b"" for path in (gitignore_path, exclude_path)
        )
        if rules in gitignore or rules in old_content:
            return
        # DVC ranks the user's global ignore file above info/exclude, and fails if `*.lock` or `data/` is in it.
        git.run_command("config", "--local", "core.excludesFile", os.devnull)
        with write_atomically(exclude_path) as temp_path:
            temp_path.write_bytes(_BEGIN + rules + _END + _BLOCK.sub(b"", old_content))
