"""Small English news pages of our own writing."""

PLACES = "Ashby Brookfield Calder Dunmore Eastwick Fairlie Glenholm Harrow".split()


def sentences(n=0):
    town = PLACES[n % len(PLACES)]
    return [
        f"A new flood wall will be built along the river at {town}, the county announced on "
        "Wednesday, after three winters in which the lower town was under water.",
        f"The wall will run for {600 + 50 * n} metres from the old mill to the railway arch, and "
        "will stand about as high as a garden fence for most of that distance.",
        f"Residents of {town} have campaigned for it since the first flood, when ninety homes and "
        "a primary school had to be emptied in a single night.",
        f"Some anglers fear that the work will close the towpath for {2 + n} seasons, and have "
        "asked the engineers to leave at least one bank open at all times.",
        f"The county will pay for half of the scheme, and expects the rest of the {3 + n} million "
        "to come from a national fund that opens in the autumn.",
        f"Digging is due to start in {town} next spring, provided that a survey of the river bed "
        "finds nothing to delay it.",
    ]


def headline(n=0):
    return f"County to build a flood wall at {PLACES[n % len(PLACES)]} after three wet winters"


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def story(n=0, *, middle="", end="", after="", content=None, last=""):
    """`middle` and `end` are in the body's box, `after` follows it, and `last` ends the page."""
    body = paragraphs(sentences(n)[:3]) + middle + paragraphs(sentences(n)[3:]) + end
    content = content or f'<div class="post-text">{body}</div>'
    menu = "".join(
        f'<li><a href="/{s}">{s}</a></li>' for s in "Local Farming Courts Travel".split()
    )
    return (
        f"<html lang='en'><head><title>{headline(n)} | Vale Courier</title></head><body>"
        f'<div class="top"><a href="/">Vale Courier</a><ul>{menu}</ul></div><div class="column">'
        f'<h1>{headline(n)}</h1><div class="when">Published 1{n} May 2024</div>{content}{after}'
        '</div><div class="base"><a href="/terms">Terms</a> © Vale Courier</div>'
        f"{last}</body></html>"
    )
