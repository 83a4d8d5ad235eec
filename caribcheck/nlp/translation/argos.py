"""The Argos backend. Uses Argos's settings for package and index locations, its package reader and its tokenizers.

`argostranslate.translate` must never be imported: it is slow, pulls in AGPL code and downloads sentence splitters.
Argos's installer imports it, so this module extracts packages itself.
"""

import hashlib
import json
import re
import shutil
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from argostranslate import networking, package, settings
from requests.exceptions import ProxyError

from caribcheck.core.downloads import DownloadError, compute_file_sha256, download_file
from caribcheck.core.progress import log
from caribcheck.core.text.urls import get_host, is_loopback
from caribcheck.core.workspace import TRANSLATORS, is_offline
from caribcheck.nlp.inference.model_ids import split_model_id
from caribcheck.nlp.translation.model import (
    ModelComponents,
    TranslationModel,
    TranslatorRejectedError,
    TranslatorUnavailableError,
)

# Translation reads only the CTranslate2 model and the tokenizer.
_HASHED_FILE_PATTERNS = ("model/*", "*.model")


def get_revision(model_id: str, language: str) -> str:
    """Returns the version in `model_id`, or else the latest installed version, or else the latest in the index."""
    if version := split_model_id(model_id)[1]:
        return version
    if versions := _list_installed_packages(language) or _fetch_index(language):
        return max(versions, key=lambda version: [int(number) for number in re.findall(r"\d+", version)])
    raise TranslatorRejectedError(f"Argos's index has no package from {language} to en")


def load_model(model: TranslationModel, language: str) -> ModelComponents:
    if model.revision not in _list_installed_packages(language):
        _install_package(model, language)
    model_package = _list_installed_packages(language)[model.revision]
    if not hasattr(model_package, "tokenizer"):
        raise TranslatorRejectedError(f"{model_package.package_path} has no tokenizer")
    sha256 = _verify_package(model_package, model)
    prefix = (model_package.target_prefix,) if model_package.target_prefix else ()
    # Keep the saved precision: forced to int8, the Spanish package repeats one word indefinitely.
    tokenizer, directory = model_package.tokenizer, model_package.package_path / "model"
    return ModelComponents(directory, "default", tokenizer.encode, tokenizer.decode, prefix, sha256)


def hash_installed_package(language: str, version: str) -> str | None:
    with suppress(KeyError, OSError, TranslatorUnavailableError):
        return _hash_package(_list_installed_packages(language)[version].package_path)
    return None


def _hash_package(directory: Path) -> str:
    """Hashes the extracted files, because a package that Argos installed has no archive. The index has no hashes."""
    files = sorted(file for pattern in _HASHED_FILE_PATTERNS for file in directory.glob(pattern) if file.is_file())
    lines = (f"{compute_file_sha256(file)}  {file.relative_to(directory)}\n" for file in files)
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _verify_package(model_package: package.Package, model: TranslationModel) -> str:
    """Returns the package's hash. Raises if `model` pins another."""
    sha256 = _hash_package(model_package.package_path)
    if model.sha256 not in (None, sha256):
        raise TranslatorRejectedError(
            f"{model_package.package_path} has the SHA-256 {sha256}, but {TRANSLATORS} pins {model.sha256}: "
            "install the pinned package, or delete the pin"
        )
    return sha256


def _filter_packages(packages: list[package.IPackage], language: str) -> dict[str, package.IPackage]:
    """Returns the packages that translate `language` to English, by version."""
    matches = (entry for entry in packages if (entry.from_code, entry.to_code) == (language, "en"))
    return {str(entry.package_version): entry for entry in matches if entry.type == "translate"}


def _list_installed_packages(language: str) -> dict[str, package.Package]:
    try:
        return _filter_packages(package.get_installed_packages(), language)
    except (OSError, ValueError) as error:
        raise TranslatorUnavailableError(f"Argos cannot read its installed packages: {error}") from error


def _fetch_index(language: str) -> dict[str, package.AvailablePackage]:
    # Argos's index reader has no timeout, and recurses infinitely if the index is unreachable.
    url = settings.remote_package_index
    if not _is_url_allowed(url):
        raise TranslatorRejectedError(f"no package for {language} is installed, and CARIBCHECK_OFFLINE blocks {url}")
    try:
        with tempfile.TemporaryDirectory() as temporary_dir:
            download_file(url, index_path := Path(temporary_dir, "index.json"))
            entries = json.loads(index_path.read_bytes())
        return _filter_packages([package.AvailablePackage(entry) for entry in entries], language)
    except (DownloadError, ValueError, TypeError, AttributeError) as error:
        # HTTP 429 and 5xx are transient. An unreachable server may be permanently blocked for this machine.
        is_transient = isinstance(error, DownloadError) and error.status and error.is_transient
        error_class = TranslatorUnavailableError if is_transient else TranslatorRejectedError
        raise error_class(f"could not read Argos's index {url}: {error}") from error


def _install_package(model: TranslationModel, language: str) -> None:
    entry = _fetch_index(language).get(model.revision)
    # The index also has links for IPFS.
    links = [link for link in entry.links if _is_url_allowed(link)] if entry else []
    if not links:
        raise TranslatorRejectedError(f"Argos's index has no permitted download link for version {model.revision}")
    log.info("  downloading the Argos package from %s to en (once per machine)", language)
    errors: dict[str, Exception] = {}
    for link in links:
        try:
            return _download_package(link, model, language)
        except (DownloadError, TranslatorRejectedError, OSError, BadZipFile, EOFError, zlib.error, ValueError) as error:
            errors[link] = error
    error_class = TranslatorUnavailableError if any(map(_is_transient, errors.values())) else TranslatorRejectedError
    raise error_class("; ".join(f"could not install {link}: {error}" for link, error in errors.items()))


def _is_transient(error: Exception) -> bool:
    """A refusal by the host or a proxy, and a complete response that is no valid package, would recur."""
    if isinstance(error, DownloadError):
        return error.is_transient and not isinstance(error.__cause__, ProxyError)
    return isinstance(error, OSError)


def _download_package(link: str, model: TranslationModel, language: str) -> None:
    """Extracts to a temporary directory, because one incomplete package stops Argos from reading any package."""
    with tempfile.TemporaryDirectory(dir=settings.downloads_dir) as temporary_dir:
        download_file(link, archive_path := Path(temporary_dir, "package.zip"))
        (extracted_dir := Path(temporary_dir, "extracted")).mkdir()
        with ZipFile(archive_path) as archive:
            archive.extractall(extracted_dir)
        packages = _filter_packages(package.get_installed_packages([extracted_dir]), language)
        if model.revision not in packages:
            raise ValueError(f"the archive does not contain version {model.revision} from {language} to en")
        _verify_package(packages[model.revision], model)
        name = re.sub(r"[^\w-]", "_", f"translate-{language}_en-{model.revision}")
        if not (package_dir := settings.package_data_dir / name).exists():
            shutil.move(packages[model.revision].package_path, package_dir)


def _is_url_allowed(url: str) -> bool:
    is_http = networking.get_protocol(url) in networking.supported_protocols
    return is_http and (not is_offline() or is_loopback(get_host(url)))
