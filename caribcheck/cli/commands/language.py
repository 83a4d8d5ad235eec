from collections.abc import Iterator

from caribcheck.cli.console import FileOption, FormattedResult, JsonOption, cli, print_batch_results


@cli.command("language")
def show_languages(file: FileOption, as_json: JsonOption = False) -> None:
    """Detect the language of each text."""
    from caribcheck.nlp.language_id.detector import detect_languages

    def detect_batch(texts: list[str]) -> Iterator[FormattedResult]:
        for text, detection in zip(texts, detect_languages(texts), strict=True):
            result = {"language": detection.language, "confidence": round(detection.confidence, 4)}
            yield result, f"{detection.language:<4}{detection.confidence:.2f}  {text}"

    print_batch_results(detect_batch, file, as_json)
