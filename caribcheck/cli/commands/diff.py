import json
from typing import Annotated, Any

import typer

from caribcheck.cli.console import JsonOption, cli, print_result
from caribcheck.core.workspace import Workspace

_MAX_ROWS_SHOWN = 20


@cli.command("diff")
def diff_releases(
    context: typer.Context,
    old_version: Annotated[str, typer.Argument(metavar="A", help="A release, such as corpus-v1.")],
    new_version: Annotated[str | None, typer.Argument(metavar="B", help="Default: the latest.")] = None,
    use_pool: Annotated[bool, typer.Option("--pool", help="Compare the private pools.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Show the rows that were added, removed, relabelled or edited between two releases."""
    from caribcheck.core.records.diff import count_changes, diff_records, format_changes
    from caribcheck.storage.releases import resolve_release_tag
    from caribcheck.storage.withdrawn_rows import read_redacted_release

    workspace = Workspace.open(context.obj)
    tags = [resolve_release_tag(workspace, version) for version in (old_version, new_version)]
    changes = format_changes(diff_records(*(read_redacted_release(workspace, tag, use_pool) for tag in tags)))
    counts = count_changes(changes)
    if not as_json:
        print(f"{tags[0]} to {tags[1]}:", ", ".join(f"{count:,} {change}" for change, count in counts.items()))
    for change_type, row_count in counts.items():
        rows = changes[changes["change"] == change_type][: None if as_json else _MAX_ROWS_SHOWN]
        for row in json.loads(rows.to_json(orient="records")):
            prefixes = {"removed": ["old"], "relabelled": ["old", "new"]}.get(change_type, ["new"])
            label_change = " -> ".join(_format_label(row, prefix) for prefix in prefixes)
            text_change = " -> ".join(filter(None, [row["old_text"], row["text"] or row["url"]]))
            print_result(row, f"{change_type:<11}{row['id']}  {label_change}  {text_change}", as_json)
        if row_count > len(rows):
            print(f"{change_type:<11}and {row_count - len(rows):,} more; --json lists them all")


def _format_label(row: dict[str, Any], prefix: str) -> str:
    from caribcheck.core.records.schema import LABEL_NAMES

    label_name = row[f"{prefix}_verdict"] or LABEL_NAMES.get(row[f"{prefix}_label"], "no label")
    return f"{label_name} ({basis})" if (basis := row[f"{prefix}_label_basis"]) else str(label_name)
