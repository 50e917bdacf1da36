"""The page of a real matrix, in a real browser."""

import json
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright
from support import batchlab

pytestmark = pytest.mark.engine

MARKUP = "</pre><img/src=x><h1>"


def test_a_cell_opens_its_trials_and_log_text_stays_text(write_case, tmp_path):
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Chromium is installed")
    # The schedd dies of a word that is no number, and logs it.
    job = {"arguments": "$INT(n)", "extra": {"max_materialize": 5}, "queue": f"n in (0, 1, {MARKUP})"}
    steps = [{"submit": "job.sub.j2", "vars": job, "may_fail": True}]
    case = write_case(f"pool: {{workers: 0}}\nsettle: 30\nsteps: {json.dumps(steps)}")
    assert batchlab("matrix", "--case", case, "--html", tmp_path / "page.html").status == 1

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        assert not page.locator(".cell").is_visible()
        page.get_by_role("link", name="!! other-failure").click()
        assert page.locator(".lane", has_text="ap").locator(".failure").first.is_visible()
        assert MARKUP in page.locator("mark").first.inner_text()
        assert (page.locator("img").count(), page.locator("h1").count(), len(requests)) == (0, 1, 1)
