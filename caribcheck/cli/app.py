"""The CLI application and its entry point."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from caribcheck import __version__
from caribcheck.cli.console import cli
from caribcheck.core.error_messages import classify_error, format_expected_error
from caribcheck.core.errors import ERROR_EXIT_CODE
from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.processes import ERROR_FILE_VARIABLE, configure_logging, prepare_environment
from caribcheck.rendering.terminal import strip_control_characters

# The modules of caribcheck.cli.commands, in the order of `--help`.
_COMMAND_MODULES = (
    *("init", "run", "airflow", "stage", "status", "check", "serve", "predict", "rumours", "crawl", "extract"),
    *("sources", "import_", "review", "withdraw", "diff", "export", "rollback", "remotes", "push", "restore"),
    *("prune", "purge", "cluster", "experiment", "topics", "language", "label", "translate"),
)
for module_name in _COMMAND_MODULES:
    import_module(f"caribcheck.cli.commands.{module_name}")

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.add_typer(cli)


class _OrderedGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [name.removesuffix("_") for name in _COMMAND_MODULES]


def _exit_with_version(is_requested: bool) -> None:
    if is_requested:
        print("caribcheck", __version__)
        sys.exit()


@app.callback(cls=_OrderedGroup)
def _set_global_options(
    context: typer.Context,
    workspace_dir: Annotated[Path, typer.Option("-C", metavar="DIR", help="The workspace directory.")] = Path(),
    _: Annotated[bool, typer.Option("--version", callback=_exit_with_version, help="Print the version.")] = False,
) -> None:
    """Build a versioned corpus of true and false claims from the Caribbean, and train detectors on it."""
    context.obj = workspace_dir.expanduser()
    if (workspace := Workspace(context.obj.resolve())).exists():
        from caribcheck.storage.ignore_rules import install_ignore_rules  # `--help` does not need it.

        install_ignore_rules(workspace)


def main() -> None:
    error_file = os.environ.pop(ERROR_FILE_VARIABLE, None)  # Removed so that nested commands do not write to it.
    prepare_environment()
    # The locale's encoding may not cover the crawled text.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    configure_logging()
    gc.set_threshold(200_000)  # Imports and large tables allocate many objects and few reference cycles.
    atexit.register(gc.freeze)  # Skips the garbage collection at exit, which takes tenths of a second.
    _exit_with_version(sys.argv[1:] == ["--version"])  # Bypasses Typer's parsing, which imports pydantic.
    try:
        app(prog_name="caribcheck")
    except Exception as error:
        if not (message := format_expected_error(error)):
            raise
        print("caribcheck:", *strip_control_characters(message).split(), file=sys.stderr)
        if error_file:
            with suppress(OSError):
                Path(error_file).write_text(classify_error(error).__name__)
        sys.exit(ERROR_EXIT_CODE)
