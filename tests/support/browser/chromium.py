"""Chromium, driven by Playwright, watching every page for errors."""

import os
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support import require_program

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 20_000
# The same engine without the browser's own windows and notifications, at a third of the cost.
HEADLESS_SHELL = "chromium-headless-shell"
CHROMIUM_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# Loopback under a name that browsers do not trust, as they do not trust an address on a LAN.
INSECURE_HOST = "parlour.test"
ARGUMENTS = [
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
    # Drawing directly costs less than emulating a graphics card.
    "--disable-gpu",
    "--disable-software-rasterizer",
]
VIOLATION = "Content policy violation:"
REPORT_VIOLATIONS = f"""
addEventListener("securitypolicyviolation", (event) => console.error(
  "{VIOLATION}", event.violatedDirective, event.blockedURI, event.sourceFile, event.lineNumber));
"""


class Visitors:
    """Opens pages that share no cookies, and collects what went wrong in any of them."""

    def __init__(self, browser):
        self.browser = browser
        self.problems = []

    def new_page(self, phone=False, dark=False, **context_options):
        options = {**(PHONE if phone else DESKTOP), "color_scheme": "dark" if dark else "light"}
        context = self.browser.new_context(**{**options, **context_options})
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("weberror", self._note_error)
        context.on("console", self._note_violation)
        return context.new_page()

    def _note_error(self, event):
        self.problems.append(f"Uncaught: {event.error.stack or event.error.message}")

    def _note_violation(self, message):
        if message.text.startswith(VIOLATION):
            self.problems.append(message.text)


@contextmanager
def open_chromium(with_notifications=False):
    """Playwright keeps an event loop running in this thread until the block ends.

    Django's ORM and asyncio tests both refuse to run beside one, so no browser outlives its test.
    """
    names = CHROMIUM_NAMES if with_notifications else (HEADLESS_SHELL, *CHROMIUM_NAMES)
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else names
    path = require_program(*names, install="apt install chromium, or set CHROMIUM to its path")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        try:
            yield Visitors(browser)
        finally:
            browser.close()
