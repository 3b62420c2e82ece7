"""What axe finds wrong with a page in a browser."""

from axe_playwright_python.base import AXE_SCRIPT

# Axe's whole answer is slow to bring out of the browser.
_RUN = """async ([within, runOnly]) => {
  const options = { reporter: "no-passes", ...(runOnly && { runOnly }) };
  const { violations } = await axe.run(within, options);
  return violations.map(({ id, impact, nodes }) => ({ id, impact, html: nodes[0].html }));
}"""
_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def violations(page, within="html", rules=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_RUN, [within, rules])


def faults(page, within="html"):
    """The serious ones. A scheme changes only colors, so only they are checked in both."""
    found = []
    for scheme, rules in (("light", None), ("dark", ["color-contrast", "link-in-text-block"])):
        page.emulate_media(color_scheme=scheme)
        found += [
            (page.url, scheme, violation)
            for violation in violations(page, within, rules)
            if violation["impact"] in ("serious", "critical")
        ]
    if page.evaluate(_SIDEWAYS):
        found.append((page.url, "scrolls sideways"))
    return found
