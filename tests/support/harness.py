"""A test harness that runs the CLI, Git and DVC in a workspace as subprocesses."""

import json
import os
import subprocess
from pathlib import Path

import pandas as pd
import yaml
from warcio.archiveiterator import ArchiveIterator

from caribcheck.core.errors import ERROR_EXIT_CODE
from caribcheck.pipeline.workspace_init import initialise_workspace

REPO_ROOT = Path(__file__).parents[2]


def run_command(*command, cwd=None, env=None, ok=True):
    result = subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True
    )
    assert (result.returncode == 0) == ok, result.stdout + result.stderr
    return result


class WorkspaceHarness:
    def __init__(self, root):
        self.root = root

    @classmethod
    def create_workspace(cls, root, sample=False):
        initialise_workspace(root, sample)
        return cls(root) if sample else cls(root).set_params(creoles=[])

    def set_params(self, **overrides):
        params = yaml.safe_load((self.root / "params.yaml").read_text())
        for key, value in overrides.items():
            params[key] = params[key] | value if isinstance(value, dict) and value else value
        (self.root / "params.yaml").write_text(yaml.safe_dump(params))
        return self

    def set_sources(self, **sources):
        (self.root / "sources.yaml").write_text(yaml.safe_dump(sources))
        return self

    def run_cli(self, *arguments, **options):
        return run_command("caribcheck", "-C", self.root, *arguments, **options)

    def run_json(self, *arguments, **options):
        return [json.loads(line) for line in self.run_cli(*arguments, "--json", **options).stdout.splitlines()]

    def run_crawl(self, *arguments, **options):
        return {report["source"]: report for report in self.run_json("crawl", *arguments, **options)}

    def expect_error(self, *arguments, **options):
        """Runs a command that must fail with an expected error, and returns the error line."""
        result = self.run_cli(*arguments, ok=False, **options)
        lines = result.stderr.splitlines()
        assert result.returncode == ERROR_EXIT_CODE and "Traceback" not in result.stderr, result.stderr
        assert [line for line in lines if line.startswith("caribcheck: ")] == lines[-1:]
        return lines[-1]

    def run_git(self, *arguments):
        return run_command("git", *arguments, cwd=self.root).stdout.strip()

    def run_dvc(self, *arguments):
        return run_command("dvc", *arguments, cwd=self.root).stdout

    def read_table(self, path):
        return pd.read_parquet(self.root / path)

    def list_archived_urls(self, source="*"):
        """Returns the URL of every WARC record in write order, using only warcio."""
        urls = []
        for file in sorted(self.root.glob(f"data/raw/crawl/{source}/*")):
            with file.open("rb") as stream:
                urls += [
                    record.rec_headers["WARC-Target-URI"] for record in ArchiveIterator(stream, check_digests="raise")
                ]
        return urls

    def list_article_numbers(self, source="*"):
        """Returns the numbers of a fake site's articles that are in the archive."""
        return sorted(int(url.rstrip("/").rpartition("-")[2]) for url in self.list_archived_urls(source))
