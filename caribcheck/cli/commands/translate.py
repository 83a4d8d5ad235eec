import typer

from caribcheck.cli.console import FileOption, JsonOption, cli, format_tsv_row, print_result
from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace


@cli.command("translate")
def translate_file(context: typer.Context, file: FileOption, as_json: JsonOption = False) -> None:
    """Translate to English with the workspace's translators."""
    import pandas as pd

    from caribcheck.core.params import load_params
    from caribcheck.core.text.normalize import clean_text
    from caribcheck.nlp.language_id.detector import detect_languages
    from caribcheck.tables.reader import read_texts
    from caribcheck.transforms.translate.pinned import translate_with_pinned_models

    workspace = Workspace.open(context.obj)
    params = load_params(workspace)
    texts = [clean_text(text) for text in read_texts(file)]
    languages = [detection.language for detection in detect_languages(texts)]
    items = pd.DataFrame({"text": texts, "language": languages}, dtype=object)
    items, stats = translate_with_pinned_models(items, workspace, params)
    for row in items.drop(columns="text").to_dict("records"):
        result = {key: None if pd.isna(value) else value for key, value in row.items()}
        print_result(result, format_tsv_row(row["language"], result["text_en"] or ""), as_json)
    for note, count in stats.notes.items():
        log.info("%s %s", f"{count:,}", note)
