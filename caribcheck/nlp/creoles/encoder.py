"""Encodes texts of known language: with a student model for a creole, and with the teacher model otherwise."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from caribcheck.core.atomic_io import read_json
from caribcheck.core.config import read_yaml_mapping
from caribcheck.core.progress import log
from caribcheck.core.workspace import PIPELINE_LOCK, Workspace
from caribcheck.nlp.creoles.glossary import load_glossary
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.creoles.student import StudentEncoder
from caribcheck.nlp.inference.model_ids import is_same_model
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.inference.vectors import Vectors

# The stage writes this file last. It holds the teacher's model id, the students' languages and their id.
STUDENTS_METADATA_FILE = "students.json"


class WorkspaceEncoder:
    """All vectors are in the teacher's space. If the `creoles` stage has no output, only the teacher is used."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self._name, self._directory = name, workspace.get_stage_dir("creoles")
        self._lock_file = workspace / PIPELINE_LOCK
        self.teacher = SentenceEncoder(name, workspace.get_cache_path("vectors"))

    @property
    def student_version(self) -> str | None:
        """An id that changes whenever the vectors of creole texts do, or None without students."""
        return self._version_and_students[0]

    def encode(self, texts: Sequence[str], languages: Sequence[str | None]) -> Vectors:
        rows_by_student = defaultdict(list)
        for row, (_, language) in enumerate(zip(texts, languages, strict=True)):
            rows_by_student[self._get_student(language)].append(row)
        if not any(rows_by_student):
            return self.teacher.encode(texts)
        batches = []
        for student, indices in rows_by_student.items():
            subset = [texts[row] for row in indices]
            if student:
                glosses = list(map(load_glossary(student.language).gloss_text, subset))
                batches.append(student.encode(subset, self.teacher.encode(glosses)))
            else:
                batches.append(self.teacher.encode(subset))
        return np.concatenate(batches)[np.argsort(np.concatenate(list(rows_by_student.values())))]

    def has_student(self, language: str | None) -> bool:
        return language in self._version_and_students[1]

    def gloss(self, text: str, language: str | None) -> str | None:
        """Returns a word-by-word English gloss for matching, or None if `language` is no creole. Never display it."""
        return load_glossary(language).gloss_text(text) if language in CREOLES else None

    def _get_student(self, language: str | None) -> StudentEncoder | None:
        return self._students.get(language) if language in CREOLES else None

    @cached_property
    def _students(self) -> dict[str, StudentEncoder]:
        """Warns if dvc.lock lists students that are missing, as in a clone: `dvc pull` does not fetch them."""
        if not self._directory.exists() and self._lock_file.exists():
            outputs = read_yaml_mapping(self._lock_file).get("stages", {}).get("creoles", {}).get("outs", [])
            if any(output.get("nfiles") for output in outputs):
                log.warning("Creole models are missing, which lowers accuracy: use `caribcheck run --only creoles`")
        return self._version_and_students[1]

    @cached_property
    def _version_and_students(self) -> tuple[str | None, dict[str, StudentEncoder]]:
        """Reads all files at once. They may be missing, because DVC deletes them when it reruns the stage."""
        try:
            metadata = read_json(self._directory / STUDENTS_METADATA_FILE)
            if "teacher" not in metadata or not is_same_model(metadata["teacher"], self._name):
                return None, {}
            languages = metadata["languages"]
            students = {code: StudentEncoder(code, (self._directory / code).read_bytes()) for code in languages}
            return metadata["id"], students
        except FileNotFoundError:
            return None, {}
