"""Reading the site's pages without a browser."""

import html
import re


def words_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page.read_text(encoding="utf-8"))).split())


def expected_output(site, slug, tier):
    """What the lesson's key says that its solution prints."""
    page = (site / "reports" / slug / f"{tier}.html").read_text(encoding="utf-8")
    return html.unescape(re.search(r'<pre class="expected-output"[^>]*><code>(.*?)</code>', page, re.S)[1]).splitlines()
