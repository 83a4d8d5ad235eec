import json
from typing import Annotated

import typer

from caribcheck.cli.console import cli, lock_workspace

cluster_app = typer.Typer(no_args_is_help=True, help="Commands for Docker Compose services and Airflow tasks.")
cli.add_typer(cluster_app, name="cluster")

UrlArgument = Annotated[str, typer.Argument(metavar="URL", help="The S3 server's public URL.")]
ManifestArgument = Annotated[str, typer.Argument(metavar="TICKET", help="The previous step's job manifest.")]


@cluster_app.command("prepare")
def prepare_cluster(context: typer.Context, reader_url: UrlArgument) -> None:
    """Create the workspace, and its remotes on the S3 server at AWS_ENDPOINT_URL, if they are missing."""
    from caribcheck.pipeline.deployment import prepare_deployment

    for line in prepare_deployment(context.obj, reader_url):
        print(line)


@cluster_app.command("hand-over")
def submit_training_job(context: typer.Context) -> None:
    """Upload training inputs to the private remote, and print a job manifest (TICKET) if training is stale."""
    from caribcheck.pipeline.remote_training import submit_job

    with lock_workspace(context) as workspace:
        if manifest := submit_job(workspace):
            print(manifest.model_dump_json())


@cluster_app.command("train")
def run_training_job(context: typer.Context, manifest_json: ManifestArgument) -> None:
    """Train and evaluate in a worker's workspace, upload the outputs, and print the job manifest with them added."""
    from caribcheck.pipeline.remote_training import JobManifest, run_job

    with lock_workspace(context) as workspace:
        print(run_job(workspace, JobManifest.from_json(manifest_json)).model_dump_json())


@cluster_app.command("take-back")
def collect_training_results(context: typer.Context, manifest_json: ManifestArgument) -> None:
    """Download a job's outputs, and mark `train` and `evaluate` as up to date."""
    from caribcheck.pipeline.remote_training import JobManifest, collect_results

    with lock_workspace(context) as workspace:
        print(json.dumps(collect_results(workspace, JobManifest.from_json(manifest_json))))
