"""The workspaces and files on which `benchmarks.speed.commands` times the commands."""

import html
import random
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from caribcheck.cache.artifact_cache import INDEX_DIR
from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.pipeline.processes import build_cli_command
from caribcheck.storage.git import Git

if TYPE_CHECKING:
    import pandas as pd

# The item count of each input file.
LARGE_SIZES = {
    "lines.txt": 20_000,
    "claims.txt": 1_000,
    "foreign.txt": 200,
    "rated.csv": 5_000,
    "sheet.csv": 100_000,
    "sheet.xlsx": 100_000,
    "decisions.csv": 10_000,
    "pages": 500,
}
# Topics need more than one claim.
SMALL_SIZES = dict.fromkeys(LARGE_SIZES, 1) | {"rated.csv": 100}
_CLAIMS_FOR_ROUTES, _IDS_FOR_ROUTES = 250, 120


class BenchmarkInput(NamedTuple):
    # Contains the input files, and is the commands' working directory.
    directory: Path
    workspace: Workspace
    row_count: int
    sizes: dict[str, int]
    # The shell-quoted value of each placeholder in braces.
    values: dict[str, str]
    # For the routes: claims that no command uses, and pool row ids.
    claims: list[str]
    ids: list[str]


def build_sample_workspace() -> Workspace:
    """Returns the sample workspace. It is cached, so later calls only update it."""
    workspace = Workspace(get_user_cache_dir() / "benchmarks" / "sample")
    for arguments in (["init", "--sample"], ["run"]):
        subprocess.run(build_cli_command(workspace, *arguments), check=True, stdout=subprocess.DEVNULL)
    return workspace


def prepare_input(source: Workspace, directory: Path, sizes: dict[str, int], commands: Sequence[str]) -> BenchmarkInput:
    from caribcheck.core.params import load_params
    from caribcheck.core.records.schema import read_records
    from caribcheck.crawlers.registry import load_sources_or_builtin
    from caribcheck.storage.model_tags import get_current_model_tag

    workspace = copy_without_remotes(source, directory / "workspace")
    pool = read_records(workspace / POOL_CLAIMS).sample(frac=1, random_state=0)
    rated_rows = pool[pool["verdict"].notna()]
    # Each is similar to a fact-check, which is the slow case: every model runs.
    unindexed_claim, claim, other_claim, *claims = _reword_claims(
        rated_rows[rated_rows["language"] == "en"], 3 + _CLAIMS_FOR_ROUTES, seed=0
    )
    lines = {"lines.txt": pool, "claims.txt": rated_rows, "foreign.txt": pool[pool["language"].isin(["es", "fr"])]}
    for seed, (name, rows) in enumerate(lines.items(), 1):
        (directory / name).write_text("\n".join(_reword_claims(rows, sizes[name], seed)), encoding="utf-8")
    domain = "example" if load_params(workspace).sample else "example.org"
    for seed, name in enumerate(["rated.csv", *(["sheet.csv", "sheet.xlsx"] if "import" in commands else [])]):
        _write_sheet(rated_rows, directory / name, sizes[name], seed, domain)
    pool[["id"]][: sizes["decisions.csv"]].assign(decision="none").to_csv(directory / "decisions.csv", index=False)
    pages = [_write_page(pool, directory, number) for number in range(sizes["pages"])]
    # A second tag on the current model, as a target for `rollback`.
    model_tag = Git(workspace.root).get_next_tag("model-v")
    subprocess.run(
        ["git", "tag", model_tag, f"{get_current_model_tag(workspace)}^{{}}"], cwd=workspace.root, check=True
    )
    # An earlier release tag, as a target for `purge`.
    subprocess.run(["git", "tag", "corpus-v0", "HEAD"], cwd=workspace.root, check=True)
    values = {
        "unindexed_claim": unindexed_claim,
        "claim": claim,
        "other_claim": other_claim,
        "source": next(iter(load_sources_or_builtin(workspace))),
        "row": pool["id"].iloc[-1],
        "model": model_tag,
    }
    quoted_values = {name: shlex.quote(value) for name, value in values.items()} | {"pages": shlex.join(pages)}
    ids = pool["id"][-_IDS_FOR_ROUTES - 1 : -1].tolist()
    return BenchmarkInput(directory, workspace, len(pool), sizes | dict.fromkeys(pages, 1), quoted_values, claims, ids)


def remove_indexes(workspace: Workspace) -> None:
    """Deletes the search index, which restores the state just after a release."""
    shutil.rmtree(workspace / INDEX_DIR, ignore_errors=True)


def copy_without_remotes(source: Workspace, directory: Path) -> Workspace:
    """Copies the workspace without its remotes, so that synthetic reviews cannot reach them."""
    shutil.copytree(source.root, directory, symlinks=True)
    remotes = (f"['remote \"{name}\"']\nurl = ../storage/{name}\n" for name in ("public", "private"))
    (directory / ".dvc" / "config.local").write_text("".join(remotes))
    for name in subprocess.check_output(["git", "remote"], cwd=directory, text=True).split():
        subprocess.run(["git", "remote", "remove", name], cwd=directory, check=True)
    return Workspace(directory)


def _reword_claims(rows: "pd.DataFrame", claim_count: int, seed: int) -> list[str]:
    """Drops one word from each claim, so that it misses the caches and is not an exact duplicate."""
    rng = random.Random(seed)
    texts = [words for text in rows["text"] if len(words := text.split()) > 4]
    samples = [(words, rng.randrange(1, len(words))) for words in rng.choices(texts, k=claim_count)]
    return [" ".join(words[:omitted_index] + words[omitted_index + 1 :]) for words, omitted_index in samples]


def _write_sheet(rated_rows: "pd.DataFrame", path: Path, row_count: int, seed: int, domain: str) -> None:
    from caribcheck.tables.writer import write_spreadsheet

    rows = rated_rows.sample(row_count, replace=True, random_state=seed)[["rating", "published"]]
    links = [f"https://checks.{domain}/{seed}/{index}" for index in range(row_count)]
    write_spreadsheet(rows.assign(claim=_reword_claims(rated_rows, row_count, seed), url=links), path)


def _write_page(pool: "pd.DataFrame", directory: Path, page_index: int) -> str:
    title, *texts = map(html.escape, pool["text"].sample(240, replace=True, random_state=page_index))
    article = "".join(f"<p>{text}</p>" for text in texts[:40])
    menu = "".join(f'<li><a href="/{index}"><span>{text}</span></a></li>' for index, text in enumerate(texts[40:]))
    page = f"<title>{title}</title><nav><ul>{menu}</ul></nav><article><h1>{title}</h1>{article}</article>"
    (directory / f"{page_index}.html").write_text(f'<!doctype html><meta charset="utf-8">{page}', encoding="utf-8")
    return f"{page_index}.html"
