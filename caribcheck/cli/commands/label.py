from pathlib import Path
from tempfile import TemporaryDirectory

from caribcheck.cli.console import FileOption, JsonOption, cli, print_result, read_input_texts


@cli.command("label")
def show_labels(file: FileOption, as_json: JsonOption = False) -> None:
    """Show how each headline would be labelled at an outlet whose news is presumed real."""
    from caribcheck.core.records.schema import LABEL_NAMES
    from caribcheck.core.text.normalize import clean_text
    from caribcheck.nlp.inference.model_ids import ENCODER
    from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
    from caribcheck.transforms.label.stage import label_outlet_headlines

    headlines = list(map(clean_text, read_input_texts(None, file)))
    # The headlines may be private, so their vectors are not kept.
    with TemporaryDirectory() as cache_directory:
        results = label_outlet_headlines(headlines, SentenceEncoder(ENCODER, Path(cache_directory, "vectors.sqlite")))
    for claim, _, label, basis, review_reason, _ in results:
        outcome = "review" if review_reason else "no label" if label is None else LABEL_NAMES[label]
        result = {"claim": claim, "label": label, "label_basis": basis, "needs_review": bool(review_reason)}
        print_result(result, f"{outcome:<10}{claim}", as_json)
