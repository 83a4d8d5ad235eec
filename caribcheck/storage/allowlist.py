"""The one list of paths that may be published through Git.

Commits, pushes, ignore rules and the checks of output paths all derive from it. Paths are exact, so a file that a user
saves beside a listed one is private by default.
"""

from collections.abc import Iterator
from pathlib import PurePosixPath

from caribcheck.core.workspace import (
    CANDIDATE_CARD,
    METRICS,
    MODEL_CARD,
    PLOTS,
    PROMOTION,
    PROVENANCE_FILES,
    RELEASE,
)
from caribcheck.storage.git import Git
from caribcheck.storage.pointers import TRACKED_PATHS
from caribcheck.storage.remote_config import DVC_CONFIG

# A multi-valued key of the repository's Git configuration. Each value is one more path to publish.
PUBLISH_KEY = "caribcheck.publish"
PLOT_FILES = tuple(f"{PLOTS}/{name}.csv" for name in ("loss", "model", "surface_only"))
_CHART_NAMES = ("label", "label_basis", "language", "length", "source", "territories")
BUILTIN_PATHS = frozenset(
    (
        *(".gitignore", ".dvcignore", DVC_CONFIG, "data/README.md", "README.md", "LICENSE", "CITATION.cff"),
        *PROVENANCE_FILES,
        *(f"{path}.dvc" for path in TRACKED_PATHS),
        *(RELEASE, "data/corpus/README.md", "data/corpus/croissant.json"),
        *(f"data/corpus/charts/{name}.svg" for name in _CHART_NAMES),
        *(METRICS, PROMOTION, MODEL_CARD, CANDIDATE_CARD, "reports/yardstick.json", *PLOT_FILES),
    )
)


def read_allowlist(git: Git) -> frozenset[str]:
    """Returns the built-in paths and those that the user has added under `PUBLISH_KEY`."""
    values = git.try_command("config", "--local", "--get-all", PUBLISH_KEY) or ""
    return BUILTIN_PATHS | {PurePosixPath(value).as_posix() for value in values.splitlines()}


def format_ignore_rules() -> str:
    """Returns gitignore rules that ignore every path except `BUILTIN_PATHS`."""
    return "".join(f"{rule}\n" for rule in _iter_ignore_rules())


def _iter_ignore_rules() -> Iterator[str]:
    yield "# Every path is ignored unless it is listed, because most files in a workspace contain private text."
    yield "# To commit a file of your own, add a line such as `!/notes.md` to the end of .gitignore."
    yield "/*"
    # Git does not search an ignored directory, so each parent is included, and then its content is ignored.
    # `?*` instead of `*`, which DVC also matches against the directory itself.
    for directory in sorted({parent for path in BUILTIN_PATHS for parent in PurePosixPath(path).parents[:-1]}):
        yield from (f"!/{directory}/", f"/{directory}/?*")
    yield from (f"!/{path}" for path in sorted(BUILTIN_PATHS))
