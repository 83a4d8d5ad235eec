"""A synthetic Git history, with a release and a model decision on each day."""

import json
import subprocess
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from caribcheck.core.workspace import METRICS, PROMOTION, RELEASE

REJECTION_REASON = "its kappa may be chance"


def add_history(root: Path, day_count: int, end_time: datetime) -> None:
    """Day N has 100 N rows and a PR-AUC of 0.6 + N / 10,000. The model of each odd day is promoted."""
    branch = subprocess.check_output(["git", "symbolic-ref", "HEAD"], cwd=root, text=True).strip()
    stream = f"reset {branch}\nfrom {branch}^0\n"
    for day in range(1, day_count + 1):
        committer = f"caribcheck <caribcheck@localhost> {(end_time - timedelta(day_count - day)).timestamp():.0f} +0000"
        for tag, files in _generate_commits(day):
            stream += f"commit {branch}\nmark :1\ncommitter {committer}\ndata 0\n"
            for path, content in files.items():
                stream += f"M 644 inline {path}\ndata <<END\n{json.dumps(content, indent=2)}\nEND\n"
            stream += f"tag {tag}\nfrom :1\ntagger {committer}\ndata 0\n" if tag else ""
    subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input=stream, text=True, check=True)
    subprocess.run(["git", "checkout", "--quiet", "HEAD", "--", RELEASE, "reports"], cwd=root, check=True)


def _generate_commits(day: int) -> Iterator[tuple[str | None, dict[str, Any]]]:
    corpus_tag, changes = f"corpus-v{day}", {"added": 100, "removed": 0, "relabelled": 0}
    sizes = {"corpus_rows": 100 * day, "pool_rows": 150 * day, "makeup": {"label": {"false": 10 * day}}}
    yield corpus_tag, {RELEASE: {"format": 1, "tag": corpus_tag, "sample": False, **sizes, "changes": changes}}
    promotion_day = day - 1 + day % 2
    current_tag = f"model-v{(promotion_day + 1) // 2}-corpus-v{promotion_day}"
    tag, rejection_reason = (current_tag, None) if day == promotion_day else (None, REJECTION_REASON)
    decision = {
        "candidate": f"{day:016}",
        "corpus": corpus_tag,
        "tag": tag,
        "why_not": rejection_reason,
        "current": current_tag,
    }
    scores = {"model": {"pr_auc": 0.6 + day / 10_000, "kappa": 0.3}, "surface_only": {"pr_auc": 0.5, "kappa": -0.1}}
    yield tag, {PROMOTION: decision, METRICS: {"unseen_sources": {"n": 10 * day, **scores}}}
