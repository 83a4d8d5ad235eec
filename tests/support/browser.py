"""Launches Chromium, with every host but 127.0.0.1 unresolvable."""

import os
import shutil

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
TIMEOUT_MS = 120_000
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def launch_browser(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS, chromium_sandbox=os.geteuid() != 0)
