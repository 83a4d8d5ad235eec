from functools import partial
from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, cli, print_result
from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace

_UrlOption = partial(typer.Option, metavar="URL")


@cli.command("remotes")
def configure_remotes(
    context: typer.Context,
    public_url: Annotated[str | None, _UrlOption("--public", help="For the corpus: a directory, or s3://…")] = None,
    private_url: Annotated[str | None, _UrlOption("--private", help="For the archive, pool and models.")] = None,
    git_url: Annotated[str | None, _UrlOption("--git", help="The Git repository that releases are pushed to.")] = None,
    endpoint_url: Annotated[str | None, _UrlOption("--endpoint", help="The S3 endpoint, if not Amazon S3.")] = None,
    read_url: Annotated[str | None, _UrlOption("--read-at", help="The public remote's HTTP URL, for readers.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show the remotes, or change them and copy all earlier versions to the new ones."""
    from caribcheck.storage.git_push import get_push_status
    from caribcheck.storage.remote_setup import get_remote_urls, set_remotes

    workspace = Workspace.open(context.obj)
    requested_urls = (public_url, private_url, git_url, endpoint_url, read_url)
    if any(url is not None for url in requested_urls):
        with workspace.acquire_lock():
            for line in set_remotes(workspace, *requested_urls):
                log.info("%s", line)
    status = get_push_status(workspace)
    remote_urls = get_remote_urls(workspace) | {"git": status.remote}
    lines = [f"{name:<9}{url or 'none: set one with --git'}" for name, url in remote_urls.items()]
    if status.unpushed:
        lines.append(f"Not pushed: {', '.join(status.unpushed)}" + (f" ({status.error})" if status.error else ""))
    print_result(remote_urls | {"unpushed": status.unpushed, "push_error": status.error}, "\n".join(lines), as_json)
