"""A small released workspace for the server's tests. The rows are model-written."""

import shutil
from functools import cache

from caribcheck.core.records.content_hashes import compute_content_hash
from caribcheck.core.workspace import Workspace
from tests.support.candidates import release_rows
from tests.support.harness import WorkspaceHarness
from tests.support.synthetic_pool import PRESUMED_REAL, make_claim

HOAX = "Drinking garlic water cures dengue"
DENIAL, CLAIM = "Ministry denies plan to close schools in Jamaica", "Schools in Jamaica will close"
OUTDATED_CLAIM = "A hurricane will hit Jamaica tomorrow"
MARKUP = '<script>document.title="run"</script><img src=x> "bananas" spread the flu'
TOKEN = "a-token-for-the-tests"
_NEEDS_REVIEW = {"verdict": None, "label": None, "label_basis": None, "needs_review": True}
ROWS = [
    make_claim(0, HOAX),
    make_claim(1, DENIAL, **_NEEDS_REVIEW, rating=None, why_review="may be a debunk or a denial"),
    make_claim(2, MARKUP, **_NEEDS_REVIEW, rating="<b>Odd</b>", why_review="unknown rating", url="javascript:alert(1)"),
    make_claim(3, "Le marché de Jérémie rouvre", language="fr", territories=["HT"], **PRESUMED_REAL),
    make_claim(30, OUTDATED_CLAIM),
    *(make_claim(index, f"Ferry {index} leaves Kingston at noon", **PRESUMED_REAL) for index in range(4, 30)),
]


def copy_released_workspace(path_factory):
    """Returns a new copy of the released workspace."""
    return Workspace(
        shutil.copytree(
            _build_base_workspace(path_factory.getbasetemp() / "served-original"),
            path_factory.mktemp("served") / "workspace",
        )
    )


@cache
def _build_base_workspace(root):
    WorkspaceHarness.create_workspace(root).set_params(datasets=[])
    return release_rows(root, [row | {"seen": compute_content_hash("", row["text"], "")} for row in ROWS]).root
