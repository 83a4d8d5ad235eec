"""Tests of the Argos and Marian backends with real, tiny models. Only the index and hub are faked, on loopback."""

import hashlib
import json
import shutil
import sys
from types import SimpleNamespace
from unittest.mock import ANY

import pandas as pd
import pytest

from caribcheck.core import downloads
from caribcheck.core.errors import CaribcheckError
from caribcheck.nlp.translation.engine import TEST_SENTENCES
from caribcheck.nlp.translation.pins import pin_translators
from caribcheck.transforms.translate.stage import translate_claims
from tests.support.fake_site import FakeResponse, build_json_response
from tests.support.harness import run_command
from tests.support.tiny_models import ENGLISH, build_argos_package, train_marian_model

BRIDGE, BOATS, CREOLE, TREES, RAIN = list(ENGLISH)[2:]
COMMIT = "c" * 40

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    return train_marian_model(tmp_path_factory.mktemp("models") / "marian")


@pytest.fixture(scope="module")
def packages(marian):
    return {key: build_argos_package(marian, marian.parent, *key) for key in (("nl", "1.9"), ("nl", "1.10"))}


@pytest.fixture
def argos(tmp_path, monkeypatch, site_factory, packages):
    """Argos with no installed packages, and a fake index that `publish_packages` fills."""
    from argostranslate import settings

    monkeypatch.setattr(downloads, "_RETRY_DELAYS_SECONDS", (0,))
    site, package_dir = site_factory(), tmp_path / "packages"
    package_dir.mkdir()
    overrides = {"package_data_dir": package_dir, "package_dirs": [package_dir], "downloads_dir": tmp_path}
    for name, value in (overrides | {"remote_package_index": f"{site.url}/index.json"}).items():
        monkeypatch.setattr(settings, name, value)

    def publish_packages(*keys, base_url=site.url):
        entries = []
        for archive, entry in map(packages.get, keys):
            site.faults[f"/{archive.name}"] = FakeResponse(archive.read_bytes())
            entries.append(entry | {"links": ["ipfs://package", f"{base_url}/{archive.name}"]})
        site.faults["/index.json"] = build_json_response(entries)

    def translate_texts(*texts, language="nl"):
        models = pin_translators({language: ["argos"]}, tmp_path / "pins.json")
        claims = pd.DataFrame({"text": texts, "language": language})
        claims, stats = translate_claims(claims, models, tmp_path / "cache.sqlite")
        return [None if pd.isna(text) else text for text in claims["text_en"]], stats.notes

    return SimpleNamespace(
        site=site,
        installed=package_dir,
        settings=settings,
        publish_packages=publish_packages,
        translate_texts=translate_texts,
    )


def test_the_newest_package_of_an_index_is_installed_and_pinned(argos):
    argos.publish_packages(("nl", "1.9"), ("nl", "1.10"))
    translations, notes = argos.translate_texts(BOATS, f"{BRIDGE}\n{BOATS}", BRIDGE.upper(), TREES, RAIN)
    assert translations == [ENGLISH[BOATS], f"{ENGLISH[BRIDGE]} {ENGLISH[BOATS]}", ENGLISH[BRIDGE], None, None]
    assert notes == {
        "translated by argos@1.10": 3,
        "not translated: the output lost a number": 1,
        "not translated: the output lost or swapped a territory": 1,
    }
    assert len(list(argos.installed.iterdir())) == 1 and "argostranslate.translate" not in sys.modules


def test_a_long_text_is_translated_to_its_end(argos):
    argos.publish_packages(("nl", "1.9"))
    assert argos.translate_texts(f"{BRIDGE} " * 300 + BOATS)[0] == [f"{ENGLISH[BRIDGE]} " * 300 + ENGLISH[BOATS]]


def test_pinned_package_is_reinstalled_and_cache_survives_its_removal(argos, tmp_path):
    argos.publish_packages(("nl", "1.9"))
    argos.translate_texts(BRIDGE)
    next(argos.installed.iterdir()).rename(tmp_path / "uninstalled")
    argos.site.faults["/index.json"] = FakeResponse(status=503)
    translations, notes = argos.translate_texts(BRIDGE, BOATS)
    assert translations == [ENGLISH[BRIDGE], None]
    assert notes["not translated: argos@1.9, which is pinned for nl, is unavailable"] == 1
    argos.publish_packages(("nl", "1.9"), ("nl", "1.10"))
    assert argos.translate_texts(BRIDGE, BOATS) == ([ENGLISH[BRIDGE], ENGLISH[BOATS]], {"translated by argos@1.9": 2})


@pytest.mark.parametrize(
    ("path", "response"),
    [
        ("/index.json", FakeResponse(status=404)),
        ("/index.json", FakeResponse("<html>Sign in to use this network</html>")),
        ("/index.json", build_json_response([])),
        ("/translate-nl_en-1.9.argosmodel", FakeResponse(status=500)),
        ("/translate-nl_en-1.9.argosmodel", FakeResponse(b"PK half", headers={"Content-Length": 999})),
    ],
)
def test_rows_without_a_model_are_counted_and_retried(argos, path, response):
    argos.publish_packages(("nl", "1.9"))
    argos.site.faults[path] = response
    assert argos.translate_texts(BRIDGE) == ([None], {"not translated: no translator for nl is available": 1})
    assert not list(argos.installed.iterdir())
    argos.publish_packages(("nl", "1.9"))
    assert argos.translate_texts(BRIDGE)[0] == [ENGLISH[BRIDGE]]


def test_offline_mode_requests_only_loopback(argos, monkeypatch):
    """The test network guard resolves a .test host name to the same loopback server."""
    other_url = f"http://index.test:{argos.site.port}"
    argos.publish_packages(("nl", "1.9"), base_url=other_url)
    assert argos.translate_texts(BRIDGE)[0] == [None] and {request.path for request in argos.site.requests} == {
        "/index.json"
    }
    argos.site.requests.clear()
    monkeypatch.setattr(argos.settings, "remote_package_index", f"{other_url}/index.json")
    assert argos.translate_texts(BRIDGE)[0] == [None] and not argos.site.requests
    monkeypatch.delenv("CARIBCHECK_OFFLINE")
    monkeypatch.setenv("no_proxy", "index.test")
    assert argos.translate_texts(BRIDGE)[0] == [ENGLISH[BRIDGE]]


def test_model_that_fails_the_test_sentence_is_not_pinned(argos, tmp_path, caplog, monkeypatch):
    monkeypatch.setitem(TEST_SENTENCES, "nl", BOATS)
    argos.publish_packages(("nl", "1.9"))
    with caplog.at_level("INFO", "caribcheck"):
        assert argos.translate_texts(BRIDGE)[0] == [None] and not (tmp_path / "pins.json").exists()
    assert f"as {ENGLISH[BOATS]!r}" in caplog.text


def test_corrupt_pins_file_is_reported(tmp_path):
    (tmp_path / "translators.json").write_text("<<<<<<< HEAD")
    with pytest.raises(CaribcheckError, match=r"translators\.json must"):
        pin_translators({"nl": ["argos"]}, tmp_path / "translators.json")


@pytest.fixture
def hub(tmp_path, monkeypatch, site_factory, marian):
    """A fake hub that serves only `org/second`, with empty local caches."""
    from huggingface_hub import constants

    site = site_factory(faults={"/org/first/resolve/main/*": FakeResponse(status=403)})
    monkeypatch.setattr(constants, "ENDPOINT", site.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", site.url + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)

    def reset_caches(name):
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / name / "hub"))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / name))

    def publish_model(name, commit):
        def serve_file(request):
            file = marian / request.path.rpartition("/")[2]
            if not file.exists():
                return FakeResponse(status=404, headers={"X-Error-Code": "EntryNotFound", "X-Repo-Commit": commit})
            content = file.read_bytes()
            return FakeResponse(content, headers={"X-Repo-Commit": commit, "ETag": hashlib.sha256(content).hexdigest()})

        site.faults |= {f"/{name}/resolve/{revision}/*": serve_file for revision in ("main", commit)}
        site.faults[f"/api/models/{name}/tree/{commit}/*"] = FakeResponse(
            status=404, headers={"X-Error-Code": "EntryNotFound"}
        )

    reset_caches("first")
    publish_model("org/second", COMMIT)
    return SimpleNamespace(site=site, publish_model=publish_model, reset_caches=reset_caches)


def test_a_marian_model_is_pinned_by_revision_and_a_fresh_clone_gets_it(hub, tmp_path):
    candidates, pins_path = {"ht": ["org/first", "org/second"]}, tmp_path / "pins.json"
    hub.site.faults["/org/first/resolve/main/*"] = FakeResponse(status=501)
    assert pin_translators(candidates, pins_path) == {"ht": None} and not pins_path.exists()
    hub.site.faults["/org/first/resolve/main/*"] = FakeResponse(status=403)
    pin_translators(candidates, pins_path)
    assert json.loads(pins_path.read_text()) == {"ht": {"name": "org/second", "revision": COMMIT}}

    hub.publish_model("org/first", "a" * 40)
    hub.publish_model("org/second", "b" * 40)
    hub.reset_caches("second")
    hub.site.requests.clear()
    claims = pd.DataFrame({"text": [CREOLE], "language": "ht"})
    row = translate_claims(claims, pin_translators(candidates, pins_path), tmp_path / "cache.sqlite")[0].iloc[0]
    assert (row["text_en"], row["translator"]) == (ENGLISH[CREOLE], "org/second@ccccccc")
    assert hub.site.get_requests(f"/org/second/resolve/{COMMIT}/model.safetensors")


def test_unreachable_argos_index_falls_back_but_http_503_does_not(argos, hub, tmp_path):
    candidates, pins_path = {"nl": ["argos", "org/second"]}, tmp_path / "pins.json"
    argos.site.faults["/index.json"] = FakeResponse(status=503)
    assert pin_translators(candidates, pins_path) == {"nl": None}
    argos.site.close()
    assert pin_translators(candidates, pins_path)["nl"].name == "org/second"


@pytest.mark.parametrize(
    ("response", "expected_name"),
    [
        (FakeResponse(status=403), "org/second"),
        (FakeResponse(status=404), "org/second"),
        (FakeResponse("<html>Blocked by policy</html>"), "org/second"),
        (FakeResponse(status=503), None),
        (FakeResponse(b"PK half", headers={"Content-Length": 999}), None),
    ],
)
def test_refused_argos_package_falls_back_but_a_transient_error_does_not(argos, hub, tmp_path, response, expected_name):
    argos.publish_packages(("nl", "1.9"))
    argos.site.faults["/translate-nl_en-1.9.argosmodel"] = response
    model = pin_translators({"nl": ["argos", "org/second"]}, tmp_path / "pins.json")["nl"]
    assert (model and model.name) == expected_name


def test_argos_package_must_match_its_pinned_hash(argos, tmp_path, caplog):
    argos.publish_packages(("nl", "1.9"))
    argos.translate_texts(BRIDGE)
    pins = json.loads((pins_path := tmp_path / "pins.json").read_text())
    pins_path.write_text(json.dumps({"nl": {"name": "argos", "revision": "1.9"}}))
    argos.translate_texts(BRIDGE)
    assert json.loads(pins_path.read_text()) == pins and len(pins["nl"]["sha256"]) == 64
    pins_path.write_text(json.dumps({"nl": pins["nl"] | {"sha256": "0" * 64}}))
    with caplog.at_level("INFO", "caribcheck"):
        assert argos.translate_texts(BOATS)[0] == [None] and f"pins {'0' * 64}" in caplog.text
    shutil.rmtree(next(argos.installed.iterdir()))
    assert argos.translate_texts(BOATS)[0] == [None] and not list(argos.installed.iterdir())


def test_revision_in_params_replaces_the_pin(argos, tmp_path):
    argos.publish_packages(("nl", "1.9"), ("nl", "1.10"))
    revisions = [
        pin_translators({"nl": [name]}, tmp_path / "pins.json")["nl"].revision for name in ("argos", "argos@1.9")
    ]
    assert revisions == ["1.10", "1.9"]


def test_unsupported_language_for_model_is_a_params_error(hub, tmp_path):
    config = FakeResponse('{"model_type": "t5"}', headers={"X-Repo-Commit": COMMIT, "ETag": "1"})
    hub.site.faults |= {f"/org/flan/resolve/{revision}/config.json": config for revision in ("main", COMMIT)}
    with pytest.raises(CaribcheckError, match=r"translators\.ht: org/flan is a t5 model"):
        pin_translators({"ht": ["org/flan"]}, tmp_path / "pins.json")


INSTALL_SCRIPT = "import sys, argostranslate.package as package; package.install_from_path(sys.argv[1])"


def test_the_command_uses_a_package_that_argos_installed(harness, packages, tmp_path):
    harness.set_params(translators={}).set_params(translators={"nl": ["argos"]})
    environment = {"ARGOS_PACKAGES_DIR": str(tmp_path / "installed")}
    run_command(sys.executable, "-c", INSTALL_SCRIPT, packages["nl", "1.9"][0], env=environment)
    english_text, creole_text = (
        "The ferry is late again this morning",
        "Tout lekòl yo ap fèmen pandan sis mwa nan peyi a",
    )
    (tmp_path / "texts.txt").write_text("\n".join([BRIDGE, english_text, "", creole_text, BRIDGE]))
    dutch_result = {"language": "nl", "text_en": ENGLISH[BRIDGE], "translator": "argos@1.9"}
    assert harness.run_json("translate", "--file", tmp_path / "texts.txt", env=environment) == [
        dutch_result,
        {"language": "en", "text_en": english_text, "translator": None},
        {"language": "und", "text_en": None, "translator": None},
        {"language": "ht", "text_en": None, "translator": None},
        dutch_result,
    ]
    pins = json.loads((harness.root / "translators.json").read_text())
    assert pins == {"nl": {"name": "argos", "revision": "1.9", "sha256": ANY}}
