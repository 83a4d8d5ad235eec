from typing import Annotated

import typer

from caribcheck.cli.console import JsonOption, OptionalFileOption, cli, format_tsv_row, print_result, read_input_texts
from caribcheck.core.workspace import Workspace


@cli.command("predict")
def predict_claims(
    context: typer.Context,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="A claim.")] = None,
    file: OptionalFileOption = None,
    use_candidate: Annotated[
        bool, typer.Option("--candidate", help="Use the last trained model, even if it was not promoted.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Print the current detector's risk that a claim is false. The score is for triage, and is not a verdict."""
    from caribcheck.checking.prediction import predict_risks, require_detector

    workspace = Workspace.open(context.obj)
    texts = read_input_texts(text, file)
    detector = require_detector(workspace, use_candidate)
    for input_text, prediction in zip(texts, predict_risks(detector, texts), strict=True):
        risk = "-" if prediction["risk"] is None else f"{prediction['risk']:.2f}"
        flag = "flagged" if prediction["flagged"] else "not flagged"
        print_result(prediction, format_tsv_row(risk, flag, input_text), as_json)
