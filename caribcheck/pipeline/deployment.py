"""Prepares a container's workspace and the buckets on the S3 server of docker-compose.yml."""

import os
from pathlib import Path

from botocore.exceptions import BotoCoreError, ClientError
from botocore.session import Session

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.workspace_init import initialise_workspace
from caribcheck.storage.remote_config import PRIVATE, PUBLIC, is_inside_workspace, read_remotes_at
from caribcheck.storage.remote_setup import get_remote_urls, set_remotes

_BUCKETS = {PUBLIC: "caribcheck-public", PRIVATE: "caribcheck-private"}


def prepare_deployment(directory: Path, reader_url: str) -> list[str]:
    """Returns messages for the user. Runs at every container start, so it keeps remotes that an operator has set."""
    if not (endpoint := os.environ.get("AWS_ENDPOINT_URL")):
        raise CaribcheckError("AWS_ENDPOINT_URL must be set to the S3 server's URL")
    workspace = Workspace(directory.resolve())
    if not workspace.exists():
        initialise_workspace(directory, sample=False)
    _create_buckets(endpoint)
    read_url = f"{reader_url.rstrip('/')}/{_BUCKETS[PUBLIC]}"
    committed_remotes = read_remotes_at(workspace, ["HEAD"])[0]
    urls = {role: f"s3://{bucket}" for role, bucket in _BUCKETS.items()}
    new_urls = {role: urls[role] for role in urls if is_inside_workspace(workspace, committed_remotes[role]["url"])}
    # A clone has only the public read URL.
    if get_remote_urls(workspace)[PUBLIC] == read_url:
        new_urls[PUBLIC] = urls[PUBLIC]
    if not new_urls:
        return []
    with workspace.acquire_lock():
        # Without a recorded endpoint, a clone would resolve the private bucket's name on Amazon S3.
        return set_remotes(workspace, **new_urls, endpoint=endpoint, read_url=read_url if PUBLIC in new_urls else None)


def _create_buckets(endpoint: str) -> None:
    try:
        client = Session().create_client("s3", endpoint_url=endpoint)
        existing_buckets = {bucket["Name"] for bucket in client.list_buckets()["Buckets"]}
        for bucket in set(_BUCKETS.values()) - existing_buckets:
            client.create_bucket(Bucket=bucket)
    except (BotoCoreError, ClientError) as error:
        raise CaribcheckError(f"cannot create buckets on the S3 server at AWS_ENDPOINT_URL: {error}") from error
