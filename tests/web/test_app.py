"""The server's responses and errors, through an in-process client."""

import shutil
import socket
import time
from dataclasses import replace
from datetime import date

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.checking.answer import Evidence
from caribcheck.checking.message import MAX_CHARACTERS
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import load_reviews
from caribcheck.core.workspace import DATA_DOCS, Workspace
from caribcheck.rendering.templating import render_markdown
from caribcheck.review.pending import read_pending_decisions
from caribcheck.web import templating
from caribcheck.web.app import create_app
from caribcheck.web.routes.json_api import MAX_BATCH_SIZE
from caribcheck.web.security import MAX_BODY_BYTES
from caribcheck.web.server import run_server
from tests.support.candidates import release_rows
from tests.support.harness import WorkspaceHarness
from tests.support.pools import write_pool
from tests.support.server_workspace import CLAIM, HOAX, MARKUP, OUTDATED_CLAIM, ROWS, TOKEN, copy_released_workspace
from tests.support.synthetic_pool import make_claim

BASE_URL = "http://127.0.0.1:8000"
BEARER_HEADERS = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return copy_released_workspace(tmp_path_factory)


@pytest.fixture(scope="module")
def client(workspace):
    with TestClient(create_app(workspace, TOKEN), BASE_URL, headers=BEARER_HEADERS) as client:
        yield client


def parse_html(response):
    return BeautifulSoup(response.text, "lxml")


def wait_until(predicate):
    deadline = time.monotonic() + 120
    while not predicate():
        assert time.monotonic() < deadline, "timed out after 120 s"
        time.sleep(0.3)


@pytest.fixture
def browser_client(workspace):
    client = TestClient(create_app(workspace, TOKEN), BASE_URL, follow_redirects=False)
    assert client.get(f"/search?q=a&token={TOKEN}").headers["location"] == "/search?q=a"
    return client


def test_short_token_and_busy_port_are_reported(workspace, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv("CARIBCHECK_TOKEN", "hunter2")
        with pytest.raises(CaribcheckError, match="16 or more") as error_info:
            run_server(workspace, "127.0.0.1", listener.getsockname()[1], print)
        assert "hunter2" not in str(error_info.value)
        monkeypatch.delenv("CARIBCHECK_TOKEN")
        with pytest.raises(CaribcheckError, match="is in use"):
            run_server(workspace, "127.0.0.1", listener.getsockname()[1], print)


def test_token_is_generated_unless_configured_and_only_then_printed(workspace, monkeypatch):
    announcements, statuses = [], []

    def request_status(server, sockets):
        client, token = TestClient(server.config.app), announcements[-1][0].get("token", TOKEN)
        headers = ({}, {"Authorization": "Bearer "}, {"Authorization": f"Bearer {token}"})
        statuses.append([client.get("/api/claims", headers=header).status_code for header in headers])

    monkeypatch.setattr("uvicorn.Server.run", request_status)
    monkeypatch.setattr("caribcheck.web.server._warm_caches", lambda context: None)
    for configured_token in ("", " ", TOKEN):
        monkeypatch.setenv("CARIBCHECK_TOKEN", configured_token)
        run_server(workspace, "127.0.0.1", 0, lambda *announcement: announcements.append(announcement))
    (first_address, message), (second_address, _), configured_announcement = announcements
    assert statuses == [[401, 401, 200]] * 3 and first_address["token"] != second_address["token"]
    assert f"{first_address['url']}/?token={first_address['token']}" in message
    assert TOKEN not in str(configured_announcement)


def test_form_works_behind_proxy_that_replaces_host(browser_client):
    headers = {"Origin": "http://proxy.example"}
    assert browser_client.post("/sign-in", data={"token": TOKEN}, headers=headers).status_code == 303
    for path in ("/", f"/review/{ROWS[1]['id']}"):
        csrf_token = parse_html(browser_client.get(path)).select_one("[name=csrf_token]")["value"]
        assert browser_client.post(path, data={"csrf_token": csrf_token}, headers=headers).status_code == 422
        assert browser_client.post(path, data={"csrf_token": ""}, headers=headers).status_code == 403
    browser_client.cookies.clear()
    assert csrf_token not in browser_client.get("/sign-in").text
    assert browser_client.get("/?token=wrong").headers["location"] == "/sign-in?then=%2F"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 422),
        ({"Origin": BASE_URL}, 422),
        ({"Origin": "https://behind-a-proxy.example", "Sec-Fetch-Site": "same-origin"}, 422),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "http://proxy.example", "X-Forwarded-Host": "proxy.example"}, 422),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_cross_site_write_is_rejected(browser_client, headers, status):
    for path in ("/api/review", f"/review/{ROWS[1]['id']}"):
        assert browser_client.post(path, headers=headers).status_code == status


def test_token_is_required_except_for_sign_in(workspace):
    client = TestClient(create_app(workspace, TOKEN), "http://server.example", follow_redirects=False)
    for path in ("/api/claims", "/openapi.json"):
        assert client.get(path).status_code == 401
        assert client.get(path, headers={"Authorization": b"Bearer \xe9"}).status_code == 401
        assert client.get(path, headers=BEARER_HEADERS).status_code == 200
    for path in ("/", "/docs", "/files/data/corpus/README.md", "/review"):
        assert client.get(path).headers["location"].startswith("/sign-in?")
    assert client.post("/", data={"text": HOAX}).status_code == 401
    assert client.post("/sign-in", data={"token": "wrong"}).status_code == 401 and not client.cookies

    for redirect_path, expected_location in {
        "/search?q=a": "/search?q=a",
        "//other.example": "/",
        "/\\other.example": "/",
    }.items():
        response = client.post("/sign-in", data={"token": TOKEN, "then": redirect_path})
        assert response.headers["location"] == expected_location
    assert "HttpOnly" in response.headers["set-cookie"] and TOKEN not in response.headers["set-cookie"]
    assert client.get("/search").status_code == 200
    new_token_client = TestClient(create_app(workspace, TOKEN + "2"), "http://server.example", cookies=client.cookies)
    assert new_token_client.get("/api/claims").status_code == 401


@pytest.mark.parametrize(
    ("path", "body", "status", "expected_message"),
    [
        ("/api/claims?verdict=fake", None, 422, "verdict: "),
        ("/api/claims?langauge=fr", None, 422, "langauge: "),
        ("/api/review?page=x", None, 422, "page: "),
        ("/api/review/nothing", None, 404, "there is no row"),
        ("/api/nothing", None, 404, "Not Found"),
        ("/api/check", b"{", 422, "send a JSON object"),
        ("/api/check", b'{"text": 5}', 422, "text: "),
        ("/api/check", b'{"text": "%s"}' % (b"a" * (MAX_CHARACTERS + 1)), 422, f"at most {MAX_CHARACTERS}"),
        ("/api/check/batch", b'{"texts": [%s""]}' % (b'"",' * MAX_BATCH_SIZE), 422, "at most 1000"),
        ("/api/check", b" " * (MAX_BODY_BYTES + 1), 413, "at most 8 MB"),
        ("/api/review", b'{"key": "\\ud800", "decision": "true"}', 422, "key: "),
    ],
    ids=lambda value: str(value)[:30],
)
def test_invalid_request_returns_one_line_error(client, path, body, status, expected_message):
    response = client.request(
        "POST" if body else "GET", path, content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == status and expected_message in response.json()["error"]


def test_form_body_error_names_json_content_type(client):
    assert "Content-Type: application/json" in client.post("/api/check", data={"text": HOAX}).json()["error"]


def test_body_limit_applies_without_content_length(client):
    assert client.post("/api/check", content=iter([b" " * MAX_BODY_BYTES, b" "])).status_code == 413


@pytest.mark.slow
def test_check_cites_matches_and_batch_preserves_order(client):
    answer = client.post("/api/check", json={"text": HOAX}).json()
    assert answer == client.app.state.context.checker.check(HOAX).as_json()
    assert (answer["verdict"], answer["risk"], answer["matches"][0]["url"]) == ("false", None, ROWS[0]["url"])
    answers = client.post("/api/check/batch", json={"texts": ["", HOAX, ROWS[5]["text"]]}).json()
    assert [result["verdict"] for result in answers] == ["unverified", "false", "unverified"]


@pytest.mark.slow
def test_outdated_fact_check_is_shown_without_verdict(client):
    page = parse_html(client.post("/", data={"text": OUTDATED_CLAIM}))
    assert page.select_one("#answer h2").text == "Unverified, with a likely match"
    article = page.select_one("main > article")
    assert OUTDATED_CLAIM in article.text and "not a verdict: old or undated" in article.text


@pytest.mark.slow
def test_check_of_a_similar_claim_is_shown_without_verdict(client):
    page = parse_html(client.post("/", data={"text": HOAX.replace("cures", "prevents")}))
    assert page.select_one("#answer h2").text.startswith("Unverified") and HOAX in page.select_one("article").text
    reply = parse_html(client.post("/", data={"text": HOAX})).select_one(".reply").text
    assert HOAX in reply and reply.endswith(ROWS[0]["url"])


@pytest.mark.slow
def test_evidence_and_high_risk_do_not_change_verdict(client, monkeypatch):
    checker = client.app.state.context.checker
    article_fields = {
        "title": "<b>Title</b>",
        "source": "daily",
        "url": "https://daily.test/1",
        "published": date(2024, 5, 2),
    }
    evidence = Evidence(sentence=MARKUP, stance="refutes", confidence=0.9, language="en", **article_fields)
    answer = checker.check(ROWS[5]["text"])
    claims = (replace(answer.claims[0], evidence=(evidence,)),)
    answer = replace(answer, claims=claims, evidence=(evidence,), risk=0.97, flagged=True)
    monkeypatch.setattr(checker, "check", lambda _: answer)
    assert client.post("/api/check", json={"text": answer.text}).json() == answer.as_json()
    page = parse_html(client.post("/", data={"text": answer.text}))
    (article,) = page.select("main > article")
    assert all(text in article.text for text in (MARKUP, "Seems to refute", "2 May 2024")) and not page.select(
        "script, b"
    )
    assert page.select_one("#answer h2").text == "Unverified" and "0.97" in page.select_one(".risk").text


@pytest.mark.slow
def test_crawled_text_is_escaped_and_labels_show_basis(client):
    pages = [client.get(path) for path in ("/search?q=bananas", "/review", f"/review/{ROWS[2]['id']}")]
    pages += [client.post("/", data={"text": f"</textarea>{MARKUP}"}), client.get("/search", params={"topic": MARKUP})]
    for response in pages:
        page = parse_html(response)
        assert MARKUP.lower() in page.text.lower() and not page.select("script, img, b, [href^=javascript]")
        assert response.headers["content-security-policy"].startswith("default-src 'none'")
    labels = [
        " ".join(parse_html(client.get(f"/search?q={word}")).select_one(".label").text.split())
        for word in ("garlic", "jeremie")
    ]
    assert labels == [
        "False by a fact-checker, who rated it “False”",
        "Presumed real as ordinary news: nobody checked it",
    ]


@pytest.mark.parametrize(("source", "expected_prefix"), [("checks.test", ""), ("Ana", "Ana · ")])
def test_source_equal_to_link_host_is_shown_once(source, expected_prefix):
    origin = templating._environment.get_template("parts.html").module.render_origin(
        source, "https://www.checks.test/a", None
    )
    assert " ".join(BeautifulSoup(origin, "lxml").text.split()) == f"checks.test · {expected_prefix}undated"


@given(st.lists(st.sampled_from(["[a](", ")", "javascript:", "//x", "https://a.example", "data:", "<", ">", "b", "!"])))
def test_markdown_allows_only_http_and_relative_links(fragments):
    page = BeautifulSoup(render_markdown("".join(fragments)), "lxml")
    assert {tag.name for tag in page.select("*")} <= {"html", "body", "p", "a", "img", "blockquote"}
    for tag in page.select("a, img"):
        url = tag.get("href", tag.get("src"))
        assert url.startswith("https://") or not (":" in url or url.startswith("/"))


def test_only_reports_are_served(client, workspace):
    directory = workspace.create_ignored_dir("reports/rumours/a b")
    (directory / "index.html").write_text("<title>Salt &amp; water</title>")
    (directory / "posts.csv").write_text("private")
    (directory / "link.html").symlink_to(workspace / "params.yaml")
    card, rumour = client.get("/api/reports").json()
    assert (card["title"], rumour["title"]) == ("caribcheck corpus-v1", "Salt & water")
    assert client.get(rumour["url"]).headers["content-security-policy"].startswith("sandbox allow-scripts")
    charts = parse_html(client.get(card["url"])).select("img")
    assert charts and all(client.get(f"/files/data/corpus/{chart['src']}").status_code == 200 for chart in charts)
    private_paths = [
        "params.yaml",
        ".dvc/config",
        "data/pool/claims.parquet",
        "reports/rumours/%2e%2e/%2e%2e/params.yaml",
    ]
    for path in [*private_paths, "reports/rumours/a b/posts.csv", "reports/rumours/a b/link.html", "reports", "%00"]:
        assert client.get(f"/files/{path}").status_code == 404


@pytest.mark.slow
def test_data_docs_show_results_without_cdn_resources(tmp_path):
    from great_expectations.expectations import ExpectColumnValuesToNotBeNull

    from caribcheck.transforms.validate.suites import Suite, run_suites

    workspace, table = Workspace(WorkspaceHarness.create_workspace(tmp_path).root), pd.DataFrame({"text": ["a", None]})
    run_suites({"gate": Suite(table, [ExpectColumnValuesToNotBeNull(column="text")])}, workspace / DATA_DOCS)
    page = parse_html(
        TestClient(create_app(workspace, TOKEN), BASE_URL, headers=BEARER_HEADERS).get(f"/files/{DATA_DOCS}/index.html")
    )
    assert page.select("td i.text-danger") and "i.text-danger::before" in page.style.string
    assert "1 unexpected values found" in page.text and not page.select("script, link, [src]")


def test_api_docs_cover_schema_without_external_resources(client):
    schema, page = client.get("/openapi.json").json(), parse_html(client.get("/docs"))
    assert len(schema["paths"]) == 8 and all(path in page.text for path in schema["paths"])
    assert all(page.find(id=link["href"][1:]) for link in page.select("a[href^='#']"))
    assert not page.select("script, [src], link[href^=http]")


@pytest.mark.slow
def test_decision_during_run_persists_across_restart(workspace):
    row_id, head = ROWS[1]["id"], WorkspaceHarness(workspace.root).run_git("rev-parse", "HEAD")
    with workspace.acquire_lock(), TestClient(create_app(workspace, TOKEN), BASE_URL, headers=BEARER_HEADERS) as client:
        entry = {"key": client.get(f"/api/review/{row_id}").json()["key"], "decision": "false", "claim": CLAIM}
        assert client.post("/api/review", json=entry).json()["verdict"] == "false"
        assert client.post("/api/review", json=entry | {"decision": "true"}).status_code == 409
        assert client.get("/api/review").json()["total"] == 1 and not load_reviews(workspace).decisions
    with TestClient(create_app(workspace, TOKEN), BASE_URL, headers=BEARER_HEADERS):
        wait_until(lambda: not read_pending_decisions(workspace))
    assert load_reviews(workspace).decisions[row_id].claim == CLAIM
    assert "data/reviews.dvc" in WorkspaceHarness(workspace.root).run_git("diff", "--name-only", head, "HEAD")


@pytest.mark.slow
def test_unavailable_remote_loses_no_decision(tmp_path_factory):
    workspace = copy_released_workspace(tmp_path_factory)
    remote, entry = workspace / "storage/private", {"key": ROWS[0]["id"], "decision": "none"}
    shutil.rmtree(remote)
    remote.write_text("in the way")
    with TestClient(create_app(workspace, TOKEN), BASE_URL, headers=BEARER_HEADERS) as client:
        client.post("/api/review", json=entry)
        wait_until(lambda: "could not be pushed" in client.get("/review").text)
        assert list(load_reviews(workspace).decisions) == [ROWS[0]["id"]]
        remote.unlink()
        client.post("/api/review", json=entry)
        wait_until(lambda: "could not be pushed" not in client.get("/review").text)
    assert WorkspaceHarness(workspace.root).run_git("status", "--porcelain") == ""


@pytest.mark.slow
def test_server_returns_503_until_release_then_reloads(harness):
    client = TestClient(create_app(Workspace(harness.root), TOKEN), BASE_URL, headers=BEARER_HEADERS)
    for response in (client.get("/search"), client.post("/", data={"text": HOAX}), client.get("/api/review")):
        assert response.status_code == 503 and "run --until release" in response.text
    assert client.get("/api/status").json() == {"release": None, "model": None, "sample": False}
    new_claim = "Sea moss protects against measles"
    for publish, rows, verdict in (
        (write_pool, ROWS[:2], "unverified"),
        (release_rows, [make_claim(99, new_claim)], "false"),
    ):
        publish(harness.root, rows)
        assert client.get("/api/claims").json()["total"] == len(rows)
        assert client.post("/api/check", json={"text": new_claim}).json()["verdict"] == verdict
    assert client.get("/api/status").json()["release"] == "corpus-v1"
