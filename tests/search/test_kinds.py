"""What belongs to a body though it looks like clutter, and the reverse."""

import pytest

from scrapy_bodyx import extract
from scrapy_bodyx.search import analysis
from tests.support import pages
from tests.support.stories import paragraphs, sentences, story

OTHER_STORIES = [
    "A brewery that closed in the spring has been bought by its former staff, who hope to have "
    "the first barrels ready in time for the harvest festival.",
    "Two peregrine chicks have hatched on the cathedral tower, where a camera has been following "
    "the pair since they first nested there four years ago.",
    "The county cricket side lost by six wickets on Sunday, and must now win both of its "
    "remaining matches to avoid finishing last in the division.",
]
SLIDES = "".join(f'<li><img src="/{n}.jpg"><p>{t}</p></li>' for n, t in enumerate(OTHER_STORIES))


@pytest.mark.parametrize(
    "middle",
    [
        '<p><a href="/2"><b>SHEEP FAIR MOVES TO A NEW FIELD AFTER 200 YEARS</b></a></p>',
        '<p><strong>Read next: <a href="/2">Sheep fair moves to a new field</a></strong></p>',
        '<p><a href="/2">Sheep fair moves to a new field after two centuries</a></p>',
        f'<div class="photo-carousel"><h3>Around the county</h3><ul>{SLIDES}</ul></div>',
    ],
)
def test_other_stories_among_the_paragraphs_are_left_out(read, middle):
    assert read(lambda n: story(n, middle=middle)).body.split("\n") == sentences()


@pytest.mark.parametrize(
    "end",
    [
        '<p><i>Keep up with the valley. <a href="/email">Subscribe to our evening email</a> and '
        "get every story first.</i></p>",
        '<p><em>Value local news? <a href="/join">Become a supporter</a> of the Courier.</em></p>',
        '<div class="writer-bio"><p>Nell Harker is the environment correspondent of the Courier, '
        "and has covered farming and rivers for twelve years.</p></div>",
        '<div class="auteur"><p>Anne Morel est journaliste au Courier depuis 2011, où elle suit '
        "les questions agricoles et le climat.</p></div>",
    ],
)
def test_a_promotion_or_a_biography_after_the_last_paragraph_is_left_out(read, end):
    assert read(lambda n: story(n, end=end)).body.split("\n") == sentences()


def test_a_short_last_part_in_boxes_of_its_own_is_kept(read):
    def make(n):
        *first, last = sentences(n)
        part = '<section class="{}"><div class="row"><div class="copy">{}</div></div></section>'
        parts = part.format("unit", paragraphs(first)), part.format("unit end", f"<p>{last}</p>")
        return story(n, content='<div class="ad">Advertisement</div>'.join(parts))

    assert read(make).body.split("\n") == sentences()


def test_the_entries_of_a_live_report_are_kept(read):
    def make(n):
        entries = "".join(
            f'<div class="update"><time>1{9 - hour}:20</time><div class="words"><p>{text}</p></div>'
            '<a href="#">Copy link</a></div>'
            for hour, text in enumerate(sentences(n)[2:])
        )
        lead = f'<div class="post-text">{paragraphs(sentences(n)[:2])}</div>'
        return story(n, content=lead, after=f'<div class="liveblog">{entries}</div>')

    assert [line for line in read(make).body.split("\n") if len(line) > 20] == sentences()


def test_notes_that_the_body_points_to_are_kept(read):
    note = "The count leaves out caravans and houseboats."
    marked = "<p>Ninety homes were emptied in all, by the county's count.<sup><a href='#a'>1</a>"
    notes = f'<section class="small"><ol><li id="a">{note}</li></ol></section>'
    assert read(lambda n: story(n, middle=f"{marked}</sup></p>", after=notes)).body.endswith(note)


def test_a_table_of_links_is_kept(read):
    works = ["Mill Lane culvert", "Station Road pumps", "Weir gate repairs", "Meadow bank"]
    rows = "".join(
        f'<tr><td><a href="/w">{work}</a></td><td><a href="/f">Firth Civil Works</a></td>'
        f"<td>{n + 2}0,000</td></tr>"
        for n, work in enumerate(works)
    )
    table = f"<table><tr><th>Scheme</th><th>Builder</th><th>Cost</th></tr>{rows}</table>"

    def make(n):
        lead = f"<p>The county approved these flood works in round {n + 1}.</p>"
        return story(n, content=f'<div class="post-text">{lead}{table}</div>')

    assert [line.split("\t")[0] for line in read(make).body.split("\n")[1:]] == ["Scheme", *works]


@pytest.mark.parametrize("tag", ["ol", "ul"])
def test_steps_that_are_mostly_links_are_kept(read, tag):
    steps = ["Read the [draft plan]", "Find your [street on the map]", "Send the [comment form]"]
    items = "".join(
        f"<li>{s}</li>".replace("[", '<a href="/s">').replace("]", "</a>") for s in steps
    )
    body = read(lambda n: story(n, end=f"<p>To have your say:</p><{tag}>{items}</{tag}>")).body
    assert body.split("\n")[-3:] == [step.replace("[", "").replace("]", "") for step in steps]


def listing(n):
    names = [f"青川市第{number}中学教学楼加固工程（第{n + 1}期）" for number in range(1, 13)]
    texts = [f"经评审，第{n + 1}批共有十二个项目列入年度计划，名单如下：", *names, "特此通知。"]
    html = (f'<a href="/p">{text}</a>' if text in names else text for text in texts)
    return pages.notice(n, body=paragraphs(html)), texts


def test_a_list_of_links_that_the_text_announces_is_kept(read):
    assert read(lambda n: listing(n)[0]).body.split("\n") == listing(0)[1]


def test_such_a_list_is_kept_on_a_site_whose_other_links_are_clutter():
    promotion = '<p><a href="/app">点击下载客户端，随时查看最新公告</a></p>'
    site = pages.site_of(
        lambda n: pages.notice(n, body=promotion.join(map("<p>{}</p>".format, pages.lines(n))))
    )
    page, texts = listing(0)
    assert extract(page, pages.URL, site=site).body.split("\n") == texts


@pytest.mark.parametrize(
    "clause",
    [
        "免责声明：因不可抗力造成的延期，采购人不承担赔偿责任。",
        "版权所有：中标方案的著作权归采购人所有。",
        "下一条：各单位须在开标前完成网上签到。",
    ],
)
def test_a_clause_is_not_dropped_for_its_wording(read, clause):
    def texts(n):
        return [*pages.lines(n)[:2], clause, pages.lines(n)[2]]

    assert read(lambda n: pages.notice(n, body=paragraphs(texts(n)))).body.split("\n") == texts(0)


def test_a_paragraph_that_is_repeated_many_times_is_kept(read):
    repeats = ["𠮷祥物😀的技术参数符合招标文件的要求。"] * 40
    body = read(lambda n: pages.notice(n, extra=paragraphs(repeats))).body
    assert body.split("\n") == [*pages.lines(), *repeats]


def test_a_copy_of_the_body_for_printing_is_left_out():
    copy = f'<div class="sheet"><div class="sheet-text">{paragraphs(sentences())}</div></div>'
    assert extract(story(after=copy)).body.split("\n") == sentences()


def test_a_clause_that_each_lot_repeats_is_kept(read):
    def texts(n):
        return ["第一包", *pages.lines(n), "第二包", *pages.lines(n)]

    assert read(lambda n: pages.notice(n, body=paragraphs(texts(n)))).body.split("\n") == texts(0)


@pytest.mark.parametrize(
    "entry",
    [
        '<li><h4><a href="/{n}">{title}</a></h4><div>{text}</div><i>2024-03-1{n}</i></li>',
        '<div class="row"><a href="/{n}">{title}</a><p>{text}</p></div>',
    ],
)
def test_an_index_with_long_excerpts_has_no_body(entry):
    entries = (
        entry.format(n=n, title=pages.title(n), text="".join(pages.lines(n))) for n in range(5)
    )
    body = "".join(entries) + '<div><a href="/2">下一页</a></div>'
    page = pages.notice(
        body=body, heading="<h2>通知公告</h2>", byline="", head="<title>通知公告</title>"
    )
    assert extract(page).method == "none"


def test_a_doubtful_body_on_a_page_that_reads_as_an_index_is_none(monkeypatch):
    index = pages.index([f"/{n}.html" for n in range(20)]).replace(
        "</ul>", f'</ul><a href="?page=2">下一页</a><div>{paragraphs(pages.lines()[:1])}</div>', 1
    )
    monkeypatch.setattr(analysis, "_is_no_article", lambda *_: False)
    monkeypatch.setattr(analysis, "body_lines", lambda prediction, _: [len(prediction.body) - 2])
    for sureness, method in ((0.9, "search"), (0.3, "none")):
        monkeypatch.setattr(analysis, "confidence", lambda *_, given=sureness: given)
        assert extract(index, pages.URL).method == method
        assert extract(pages.notice(), pages.URL).method == "search"
