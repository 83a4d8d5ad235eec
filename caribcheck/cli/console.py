"""The command registry, and the input options and output formatting that commands share."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.rendering.terminal import strip_control_characters
from caribcheck.tables.formulas import FORMULA_PREFIX

# Each module of caribcheck.cli.commands registers its command here.
cli = typer.Typer()

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
_FILE_OPTION = typer.Option("--file", metavar="F", help="One item per line (- is standard input), or a table.")
FileOption = Annotated[Path, _FILE_OPTION]
OptionalFileOption = Annotated[Path | None, _FILE_OPTION]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Only report what would be deleted.")]
DayFirstOption = Annotated[
    bool | None, typer.Option("--day-first/--month-first", help="How to parse a date such as 03/04/2021.")
]
SourceNamesArgument = Annotated[list[str] | None, typer.Argument(metavar="SOURCE", help="Default: all.")]
NEXT_RUN_HINT = "The next `caribcheck run` applies it."
# A result as JSON and as text.
FormattedResult = tuple[dict[str, Any], str]
_BATCH_SIZE = 4096


@contextmanager
def lock_workspace(context: typer.Context) -> Iterator[Workspace]:
    """Yields the workspace that -C selects, while holding its pipeline lock."""
    workspace = Workspace.open(context.obj)
    with workspace.acquire_lock():
        yield workspace


def read_input_texts(text: str | None, file: Path | None) -> list[str]:
    if (text is None) == (file is None):
        raise CaribcheckError("expected either a claim or --file, but not both")
    from caribcheck.tables.reader import read_texts  # Slow to import.

    return read_texts(file) if file else [text or ""]


def print_result(result: dict[str, Any], text: str, as_json: bool) -> None:
    print(json.dumps(result) if as_json else strip_control_characters(text))


def print_batch_results(handler: Callable[[list[str]], Iterable[FormattedResult]], file: Path, as_json: bool) -> None:
    """Applies `process` to batches of the cleaned texts in `file` in parallel, and prints the results in order."""
    from caribcheck.core.parallel import map_parallel, split_into_batches
    from caribcheck.core.text.normalize import clean_text
    from caribcheck.tables.reader import read_texts

    batches = split_into_batches(read_texts(file), _BATCH_SIZE)
    for results in map_parallel(lambda batch: list(handler([clean_text(text) for text in batch])), batches):
        for result, text in results:
            print_result(result, text, as_json)


def format_tsv_row(*cells: str) -> str:
    """Returns a TSV row with formulas escaped. Spreadsheets strip leading quotes on paste, so those are ignored."""
    texts = (" ".join(strip_control_characters(cell).split()) for cell in cells)
    return "\t".join(f"'{text}" if text != "-" and FORMULA_PREFIX.match(text.lstrip('" ')) else text for text in texts)
