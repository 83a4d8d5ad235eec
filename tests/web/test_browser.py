"""`caribcheck serve` in a real browser, with a mobile viewport and keyboard input."""

import json
import os
import signal
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from caribcheck.pipeline.processes import build_cli_command
from caribcheck.review.service import get_case
from tests.support.browser import CHROMIUM, TIMEOUT_MS, launch_browser
from tests.support.fake_site import FakeResponse
from tests.support.server_workspace import CLAIM, DENIAL, HOAX, MARKUP, ROWS, TOKEN, copy_released_workspace

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return copy_released_workspace(tmp_path_factory)


@pytest.fixture(scope="module")
def url(workspace):
    command = build_cli_command(workspace, "serve", "--port", "0", "--json")
    environment = os.environ | {"CARIBCHECK_TOKEN": TOKEN}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            first_line = server.stdout.readline()
            assert first_line, server.stderr.read()
            yield json.loads(first_line)["url"]
            server.send_signal(signal.SIGINT)
            stdout, stderr = server.communicate(timeout=120)
        finally:
            server.kill()
    assert (server.returncode, stdout) == (0, "") and TOKEN not in stderr and "Traceback" not in stderr, stderr


@pytest.fixture(scope="module")
def mobile_context(url):
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        context = browser.new_context(base_url=url, viewport={"width": 320, "height": 640})
        context.set_default_timeout(TIMEOUT_MS)
        expect.set_options(timeout=TIMEOUT_MS)
        page = context.new_page()
        page.goto("/search?q=garlic")
        page.get_by_label("Token").fill(TOKEN)
        page.keyboard.press("Enter")
        page.wait_for_url("/search?q=garlic")
        yield context
        browser.close()


@pytest.fixture
def page(mobile_context, url):
    page, requested_urls, console_messages = mobile_context.new_page(), [], []
    page.on("request", lambda request: requested_urls.append(request.url))
    page.on("console", lambda message: console_messages.append(message.text))
    yield page
    page.close()
    assert all(requested_url.startswith(f"{url}/") for requested_url in requested_urls)
    assert not [console_message for console_message in console_messages if "Content Security Policy" in console_message]


def fits_viewport(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_forwarded_message_is_checked_by_keyboard(page):
    page.goto("/")
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    page.keyboard.insert_text(f"Forwarded many times\nGood morning family!\n{HOAX}. Please share!")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#answer h2")).to_have_text("False")
    expect(page.locator("#answer")).to_be_focused()
    citation = page.locator("article").first
    assert HOAX in citation.inner_text() and "4 March 2021" in citation.inner_text()
    assert citation.get_by_role("link").get_attribute("href") == ROWS[0]["url"]
    assert "not a verdict" in page.locator(".risk").inner_text() and fits_viewport(page)


def test_search_keeps_filters_across_pages(page):
    page.goto("/search")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Basis").select_option(label="Ordinary news")
    page.get_by_label("Words").fill("FERRY")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("26 rows")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("article")).to_have_count(6)
    assert page.get_by_label("Basis").input_value() == "outlet" and fits_viewport(page)


def test_concurrent_reviewers_lose_no_decision(page, mobile_context, workspace):
    page.goto("/review")
    page.get_by_role("link", name=DENIAL).click()
    other_page = mobile_context.new_page()
    other_page.goto(f"/review/{ROWS[1]['id']}")
    other_page.get_by_label("No label").check()
    other_page.get_by_label("Note").fill("Typed in the meantime")

    page.get_by_label("False", exact=True).check()
    page.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_contain_text("may not be the claim")
    page.get_by_label("The claim").fill(CLAIM)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert page.locator("blockquote").inner_text() == MARKUP and fits_viewport(page)

    other_page.get_by_role("button").click()
    expect(other_page.get_by_role("alert")).to_contain_text("saved a conflicting decision")
    assert CLAIM in other_page.inner_text("main") and get_case(workspace, ROWS[1]["id"]).decided.verdict == "false"
    other_page.get_by_role("button").click()
    expect(other_page.get_by_role("status")).to_contain_text("Saved")
    assert get_case(workspace, ROWS[1]["id"]).decided.note == "Typed in the meantime"


def test_card_and_api_docs_fit_mobile_viewport(page):
    page.goto("/reports")
    page.get_by_role("link", name="caribcheck corpus-v1").click()
    page.wait_for_url("**/README.md")
    assert page.evaluate(
        "document.images.length && [...document.images].every(image => image.naturalWidth)"
    ) and fits_viewport(page)
    page.goto("/docs")
    assert fits_viewport(page)


def test_cross_site_form_and_report_script_are_blocked(mobile_context, url, workspace, site_factory):
    row_id, site, page = ROWS[0]["id"], site_factory(article_count=1), mobile_context.new_page()
    form = (
        f'<form method="post" action="{url}/review/{row_id}"><input name="key" value="{row_id}"><button name="decision"'
    )
    site.faults["/form"] = FakeResponse(f'{form} value="true">Go</button></form>')
    page.goto(f"{site.url}/form")
    page.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_contain_text("another site")
    assert get_case(workspace, row_id).decided is None

    script = "fetch('/api/claims').then(() => 'read', () => 'blocked').then(result => document.body.append(result))"
    (workspace.create_ignored_dir("reports/topics") / "index.html").write_text(f"<body><script>{script}</script>")
    page.goto("/files/reports/topics/index.html")
    expect(page.locator("body")).to_have_text("blocked", use_inner_text=True)
