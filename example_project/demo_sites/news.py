"""An English news site, with clutter inside its articles."""

STORIES = [
    ("the harbour ferry", "a second evening crossing", "commuters"),
    ("the central library", "longer weekend hours", "students"),
    ("the river footbridge", "a new timber deck", "cyclists"),
    ("the fish market", "a covered loading bay", "traders"),
    ("the lighthouse museum", "a room for school visits", "teachers"),
    ("the north beach", "a lifeguard tower", "swimmers"),
    ("the bus station", "live departure boards", "passengers"),
    ("the old ropeworks", "twelve small workshops", "craftspeople"),
    ("the hillside park", "an orchard of local apples", "gardeners"),
    ("the sports hall", "a sprung wooden floor", "coaches"),
    ("the boatyard", "a larger slipway", "boat owners"),
    ("the town cinema", "a second screen", "film clubs"),
]

PAGE = """<!doctype html><html lang="en"><head><meta charset="utf-8">
<title>{title} | The Harbour Post</title></head><body>
<header><a href="/">The Harbour Post</a>
<nav><a href="/">News</a> <a href="/">Sport</a> <a href="/">Weather</a></nav></header>
<main>{main}</main>
<footer><p>© The Harbour Post. Every story on this demo site is made up.</p></footer>
</body></html>"""

ARTICLE = """<article id="post-{number}"><h1>{title}</h1>
<p class="byline"><time>{day} March 2026, 09:30</time> <span>Source: Harbour Newswire</span></p>
<div class="story-body">
<p>The council has approved {change} for {place}, after a consultation that drew {replies} replies.
Work is due to start in the summer and should take about {weeks} weeks.</p>
<div class="share"><a href="/">Share</a> <a href="/">Email</a> <a href="/">Print</a></div>
<p>Local {people} had asked for the change for several years. They told the meeting that {place}
is busier than it has ever been, and that the present arrangements no longer cope.</p>
<p>The cost will be met from this year's maintenance budget, and {place} will stay open while the
work is done. A progress report goes to the committee in the autumn.</p>
<div class="related"><h3>Read more</h3><ul><li><a href="/news/2026/101.html">More on the
council's plans for this year</a></li></ul></div>
</div></article>"""


def pages() -> dict[str, bytes]:
    site, links = {}, ""
    for n, (place, change, people) in enumerate(STORIES, start=1):
        title, path = f"Council approves {change} for {place}", f"/news/2026/{100 + n}.html"
        facts = {"number": 100 + n, "day": n, "replies": 40 + 17 * n, "weeks": 3 + n}
        main = ARTICLE.format(title=title, place=place, change=change, people=people, **facts)
        site[path] = PAGE.format(title=title, main=main)
        links += f'<li><a href="{path}">{title}</a></li>'
    site["/"] = PAGE.format(title="News", main=f'<ul class="list">{links}</ul>')
    return {path: html.encode() for path, html in site.items()}
