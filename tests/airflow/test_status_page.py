"""The caribcheck page in the real Airflow API server, served under a path prefix, and in a real browser."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime

import httpx
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import DATA_DOCS
from caribcheck.rendering.documents import DATA_DOCS_MARKER
from tests.support.browser import CHROMIUM, TIMEOUT_MS, launch_browser
from tests.support.candidates import release_rows
from tests.support.crawl_reports import write_crawl_report
from tests.support.harness import WorkspaceHarness, run_command
from tests.support.history import REJECTION_REASON, add_history
from tests.support.synthetic_pool import make_claim

pytestmark = pytest.mark.slow
ROLES = {"viewer": "viewer", "roleless": ""}
PASSWORD = "of this test alone"
MARKUP = "<img src=x onerror=\"top.document.title='ran'\"><script>top.document.title='ran'</script>"
CARD = "files/data/corpus"


@pytest.fixture(scope="module")
def harness(tmp_path_factory):
    from great_expectations.expectations import ExpectColumnValuesToBeInSet

    from caribcheck.transforms.validate.suites import Suite, run_suites

    harness = WorkspaceHarness.create_workspace(tmp_path_factory.mktemp("workspace")).set_params(datasets=[])
    add_history(harness.root, 10, datetime.now(UTC))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("caribcheck.pipeline.runner._update_index", lambda workspace: None)
        release_rows(harness.root, [make_claim(1, "Bush tea cures dengue")])
    write_crawl_report(harness, "granma")
    write_crawl_report(harness, "tribuna", "broken", [MARKUP])
    checks = [ExpectColumnValuesToBeInSet(column="text", value_set=["a"])]
    run_suites({"gate": Suite(pd.DataFrame({"text": ["a", MARKUP]}), checks)}, harness.root / DATA_DOCS)
    return harness


@pytest.fixture(scope="module")
def base_url(harness, tmp_path_factory):
    airflow_home = tmp_path_factory.mktemp("airflow")
    with socket.create_server(("127.0.0.1", 0)) as port_socket:
        port = port_socket.getsockname()[1]
    url = f"http://127.0.0.1:{port}/under/prefix"
    (airflow_home / "passwords.json").write_text(json.dumps(dict.fromkeys(ROLES, PASSWORD)))
    settings = {
        "CORE__LOAD_EXAMPLES": "False",
        "CORE__SIMPLE_AUTH_MANAGER_USERS": ",".join(map(":".join, ROLES.items())),
        "CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(airflow_home / "passwords.json"),
        "API__HOST": "127.0.0.1",
        "API__PORT": str(port),
        "API__BASE_URL": url,
    }
    environment = {name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW_")}
    environment |= {f"AIRFLOW__{name}": value for name, value in settings.items()}
    environment |= {"AIRFLOW_HOME": str(airflow_home), "CARIBCHECK_WORKSPACE": str(harness.root)}
    command = [sys.executable, "-m", "airflow"]
    subprocess.run([*command, "db", "migrate"], cwd=airflow_home, env=environment, check=True)
    with subprocess.Popen([*command, "api-server", "--apps", "core"], cwd=airflow_home, env=environment) as server:
        try:
            deadline = time.monotonic() + 600
            while not is_responding(f"{url}/api/v2/version"):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.5)
            yield url
        finally:
            server.terminate()


def is_responding(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).is_success


@pytest.fixture(scope="module")
def get_page(base_url):
    with httpx.Client(timeout=120, trust_env=False) as client:
        logins = {
            user: client.post(f"{base_url}/auth/token", json={"username": user, "password": PASSWORD}) for user in ROLES
        }
        tokens = {user: login.json()["access_token"] for user, login in logins.items()} | {"forger": "not.a.token"}

        def request_page(path, user="viewer"):
            headers = {"Authorization": f"Bearer {tokens[user]}"} if user else {}
            return client.get(f"{base_url}/caribcheck/{path}", headers=headers)

        yield request_page


def test_every_route_requires_view_permission_and_writes_nothing(harness, get_page):
    (result_path,) = harness.root.glob(f"{DATA_DOCS}/validations/**/*.html")
    files = [f"{CARD}/README.md", f"{CARD}/charts/label.svg", f"{CARD}/croissant.json", "files/reports/model-card.md"]
    original_mtimes = {file: file.stat().st_mtime_ns for file in harness.root.rglob("*")}
    for path in ("", "status.json", "steps", "data-docs", *files, f"files/{result_path.relative_to(harness.root)}"):
        for user, status in {None: 401, "forger": 403, "roleless": 403, "viewer": 200}.items():
            response = get_page(path, user)
            assert response.status_code == status, (path, user)
            assert user == "viewer" or "corpus-v" not in response.text
            policy = response.headers["content-security-policy"]
            assert policy.startswith("sandbox allow-same-origin; default-src 'none'") and "script" not in policy
    assert original_mtimes == {file: file.stat().st_mtime_ns for file in harness.root.rglob("*")}
    assert get_page("status.json").json() == harness.run_json("status")[0]


def test_no_other_file_is_served(harness, get_page):
    (harness.root / "data/corpus/charts/link.svg").symlink_to(harness.root / "params.yaml")
    private_paths = [
        "params.yaml",
        "data/pool/claims.parquet",
        "data/corpus/charts/link.svg",
        "data/%2e%2e/params.yaml",
        "%00",
    ]
    for path in [*(f"files/{private_path}" for private_path in private_paths), "openapi.json", "docs"]:
        assert get_page(path).status_code == 404, path
    assert get_page("files/params.yaml", None).status_code == 401


def test_private_examples_and_unmasked_data_docs_are_not_served(harness, get_page, request):
    stats = StageStats()
    stats.reject_items("no text", "secret.csv, row 2")
    stats.save_json(harness.root / "data/work/extract")
    assert "1 no text" in (steps_page := get_page("steps").text) and "secret" not in steps_page
    (result_path,) = harness.root.glob(f"{DATA_DOCS}/validations/**/*.html")
    (marker := harness.root / DATA_DOCS / DATA_DOCS_MARKER).unlink()
    request.addfinalizer(marker.touch)
    assert get_page(f"files/{result_path.relative_to(harness.root)}").status_code == 404
    assert "has not validated" in get_page("data-docs").text


def test_loading_the_plugin_imports_no_other_caribcheck_module(tmp_path):
    script = (
        "import sys; from importlib.metadata import entry_points; "
        "entry_points(group='airflow.plugins')['caribcheck'].load()(); "
        "print(*sorted(name for name in sys.modules if name.startswith(('caribcheck.', 'corpus', 'pandas'))))"
    )
    loaded_modules = run_command(sys.executable, "-c", script, env={"AIRFLOW_HOME": str(tmp_path)}).stdout.splitlines()[
        -1
    ]
    assert loaded_modules == "caribcheck.airflow caribcheck.airflow.plugin"


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
def test_a_viewer_logs_in_and_finds_every_section_from_the_navigation(base_url):
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        page, requested_urls = browser.new_page(color_scheme="null"), []
        page.set_default_timeout(TIMEOUT_MS)
        page.on("request", lambda request: requested_urls.append(request.url) if request.frame.parent_frame else None)
        assert page.goto(f"{base_url}/caribcheck/").status == 401
        expect(page.get_by_text("Log in to Airflow")).to_be_visible()

        # Sets Airflow's theme to differ from the system theme.
        page.add_init_script("try { localStorage.setItem('theme', 'dark') } catch {}")
        page.goto(f"{base_url}/")
        page.locator("input[name=username]").fill("viewer")
        page.locator("input[name=password]").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="caribcheck").click()
        frame = page.frame_locator("iframe[title=caribcheck]")
        expect(frame.locator("#attention")).to_contain_text(f"The source tribuna is broken: {MARKUP}")
        expect(frame.locator("#sources tbody th").first).to_have_text("tribuna")
        expect(frame.locator("#model")).to_contain_text("model-v5-corpus-v9")
        expect(frame.locator("#model")).to_contain_text(f"corpus-v10 was rejected: {REJECTION_REASON}")
        expect(frame.locator("#growth .serie-0 circle")).to_have_count(11)
        expect(frame.locator("#pr_auc .serie-1 circle")).to_have_count(10)
        expect(frame.locator("body")).to_have_css("background-color", "rgb(13, 20, 32)")

        frame.get_by_role("link", name="Data card").click()
        chart = frame.get_by_alt_text("Rows by language")
        expect(chart).to_have_js_property("naturalWidth", 500)
        frame.get_by_role("link", name="Data Docs").click()
        expect(frame.frame_locator("iframe").get_by_text("1 unexpected values found").first).to_be_visible()
        page.reload()
        expect(frame.frame_locator("iframe").get_by_text("1 unexpected values found").first).to_be_visible()
        assert page.title() != "ran" and all(
            requested_url.startswith(f"{base_url}/caribcheck/") for requested_url in requested_urls
        ), requested_urls
        browser.close()
