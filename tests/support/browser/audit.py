"""Runs axe-core on a page in both colour schemes, and keeps what it finds."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.urls import Resolver404, resolve

# These pages need a club's site. They are checked in test_club.py, and all others in a tour.
CLUB_ROUTES = {
    *("house_rules", "members", "own_invitations", "invitation"),
    *("sso_callback", "sso_join", "sso_link", "lobby_mailserver_test"),
}
# These are checked in test_tournament_pages.py.
TOURNAMENT_ROUTES = {
    *("tournament", "tournaments", "new_tournament", "edit_tournament", "correct_result"),
    "tournament_projector",
}
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
RUN = """async (runOnly) => {
  // The theme follows the device at the next frame, and a colour is judged once it has settled.
  await new Promise(requestAnimationFrame);
  for (const motion of document.getAnimations()) {
    if (motion.effect.getComputedTiming().endTime < Infinity) motion.finish();
  }
  const options = {resultTypes: ["violations"], preload: false, ...(runOnly && {runOnly})};
  const {violations} = await axe.run(options);
  return violations.flatMap(({id, nodes}) => nodes
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({target, failureSummary}) => `${id} at ${target}: ${failureSummary}`));
}"""


class Audit:
    def __init__(self, site):
        self.site = site
        self.faults = []
        self.routes = set()

    def visit(self, page, *paths, status=200):
        for path in paths:
            assert page.goto(self.site + path).status == status, path
            self.check(page)

    def check(self, page, state=""):
        """Only colours differ between the schemes, so the second run is of their rules alone."""
        # A click that leads to another page returns while that page is still being read.
        page.wait_for_load_state()
        path = urlsplit(page.url).path
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        for scheme, rules in (("light", None), ("dark", COLOUR_RULES)):
            page.emulate_media(color_scheme=scheme)
            self.faults += [f"{path} {state} {scheme}: {f}" for f in page.evaluate(RUN, rules)]
        try:
            self.routes.add(resolve(path).url_name)
        except Resolver404:
            self.routes.add("404")
