"""The `creoles` stage: copies the student models from the user cache, training them first if necessary."""

import hashlib
import shutil
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from caribcheck.cache.artifact_cache import get_or_build_artifact, is_valid_artifact
from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.core.atomic_io import write_atomically, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import Params
from caribcheck.core.progress import log
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.datasets.parallel_corpora import SentencePair, read_pairs, select_corpora
from caribcheck.nlp.creoles.encoder import STUDENTS_METADATA_FILE
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.transforms.creoles.distillation import STUDENT_VERSION, distill_students


def run_stage(workspace: Workspace, params: Params) -> StageStats | None:
    set_names, teacher = select_corpora(params.creoles), params.duplicates.encoder
    output_dir = workspace.get_stage_dir("creoles")
    output_dir.mkdir(parents=True, exist_ok=True)
    if not set_names:
        return None
    warnings: list[str] = []
    try:
        cache_dir = _get_student_cache_dir(teacher, set_names)
    except CaribcheckError:
        cache_dir = None  # An unavailable teacher is an error only if there are pairs to train on.
    if cache_dir is None or not is_valid_artifact(cache_dir):
        pair_sets, warnings = _load_available_pairs(set_names)
        if warnings:
            workspace.mark_stage_unfinished("creoles")
        if not pair_sets:
            return StageStats(warnings=warnings)
        cache_dir = _get_student_cache_dir(teacher, pair_sets)
        get_or_build_artifact(cache_dir, partial(_train_students, pair_sets, teacher, cache_dir.name))
    for file in sorted(cache_dir.glob("[!.]*"), key=lambda file: file.name == STUDENTS_METADATA_FILE):
        with write_atomically(output_dir / file.name) as temporary_path:
            shutil.copyfile(file, temporary_path)
    stats = StageStats.load_json(cache_dir) or StageStats()
    stats.warnings += warnings
    return stats


def _create_teacher(name: str) -> SentenceEncoder:
    return SentenceEncoder(name, get_user_cache_dir() / "students" / "vectors.sqlite")


def _get_student_cache_dir(teacher: str, set_names: Iterable[str]) -> Path:
    """Returns the directory that caches the students for all workspaces on this machine."""
    cache_key = " ".join((_create_teacher(teacher).get_cache_version(), f"v{STUDENT_VERSION}", *set_names))
    return get_user_cache_dir() / "students" / hashlib.sha256(cache_key.encode()).hexdigest()[:16]


def _load_available_pairs(set_names: Iterable[str]) -> tuple[dict[str, list[SentencePair]], list[str]]:
    pair_sets, errors = {}, {}
    for name in set_names:
        try:
            pair_sets[name] = read_pairs(name)
        except CaribcheckError as error:
            errors[name] = error
    if not errors:
        return pair_sets, []
    effect = f"trained without {', '.join(errors)}"
    if not pair_sets:
        effect = "not trained, so creole messages are matched through the glossaries alone"
    return pair_sets, [f"the creole models were {effect}. The next run retries. Cause: {next(iter(errors.values()))}"]


def _train_students(pair_sets: Mapping[str, list[SentencePair]], teacher: str, cache_key: str, directory: Path) -> None:
    log.info("  training the creole student models (once per machine)")
    pairs = [pair for set_pairs in pair_sets.values() for pair in set_pairs if pair.language in CREOLES]
    students = distill_students(pairs, encoder := _create_teacher(teacher))
    for language, model_bytes in students.items():
        (directory / language).write_bytes(model_bytes)
    counts = Counter(f"in {pair.language}" for pair in pairs)
    StageStats(kept=len(pairs), notes=dict(counts.most_common())).save_json(directory)
    student_id = hashlib.sha256(b"".join((cache_key.encode(), *students.values()))).hexdigest()[:16]
    metadata = {"teacher": str(encoder.model), "languages": list(students), "id": student_id}
    write_json(directory / STUDENTS_METADATA_FILE, metadata)
