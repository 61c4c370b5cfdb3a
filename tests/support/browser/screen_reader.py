"""A player with a keyboard and no sight of the screen.

Roles and names come from Chromium's accessibility tree, which is what a screen reader is given.
"""

import re

MAX_TAB_STOPS = 80
NOTE_ANNOUNCEMENTS = """
window.announced = [];
new MutationObserver((changes) => {
  for (const {target, addedNodes} of changes) {
    const region = target.closest?.("[aria-live], [role=status], [role=alert]");
    if (region?.checkVisibility()) announced.push(...[...addedNodes].map((n) => n.textContent));
  }
}).observe(document, {subtree: true, childList: true});
"""
HAS_FOCUS = "function () { return this === document.activeElement; }"
FOCUS_IS_HELD = "() => document.activeElement !== document.body && " + (
    "document.activeElement.checkVisibility()"
)


class ScreenReader:
    def __init__(self, page):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        page.add_init_script(NOTE_ANNOUNCEMENTS)

    def focused(self):
        """What has the focus, as "role: name (description)"."""
        send = self.devtools.send
        while True:
            found = send("Runtime.evaluate", {"expression": "document.activeElement"})["result"]
            element = {"objectId": found["objectId"]}
            tree = send("Accessibility.getPartialAXTree", {**element, "fetchRelatives": False})
            # The page may have drawn the control anew between the two questions.
            still = send("Runtime.callFunctionOn", {**element, "functionDeclaration": HAS_FOCUS})
            if still["result"]["value"]:
                return _spoken(tree["nodes"][0])

    def read(self, pattern):
        """Everything on the page that matches, as found by browsing without moving the focus."""
        nodes = self.devtools.send("Accessibility.getFullAXTree")["nodes"]
        lines = [_spoken(node) for node in nodes if not node["ignored"]]
        return [line for line in lines if re.match(pattern, line)]

    def announced(self):
        """All that the live regions have said since the page loaded."""
        return self.page.evaluate("announced")

    def press(self, key):
        self.page.keyboard.press(key)
        self.check_focus()

    def check_focus(self):
        assert self.page.evaluate(FOCUS_IS_HELD), f"The focus was lost: {self.announced()[-4:]}"

    def go_to(self, pattern, key="Tab"):
        """Press a key until such a control has the focus. Every stop on the way needs a name."""
        passed = [self.focused()]
        while not re.match(pattern, passed[-1]):
            assert len(passed) < MAX_TAB_STOPS, f"{key} does not reach {pattern}: {passed}"
            self.page.keyboard.press(key)
            passed.append(self.focused())
            assert not passed[-1].endswith(": "), f"A control has no name: {passed[-3:]}"

    def use(self, pattern, key="Tab"):
        self.go_to(pattern, key)
        self.press("Enter")

    def fill(self, pattern, text):
        self.go_to(pattern)
        self.press("ControlOrMeta+a")
        self.page.keyboard.type(text)


def _spoken(node):
    role, name, more = (node.get(key, {}).get("value") for key in ("role", "name", "description"))
    return f"{role}: {name or ''}" + (f" ({more})" if more else "")
