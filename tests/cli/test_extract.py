import json
import pickle
import re
import subprocess
import sys

import pytest
from scrapy.settings import Settings

from scrapy_bodyx.cli.inputs import Input
from scrapy_bodyx.cli.page_output import PageWriter
from scrapy_bodyx.crawl.options import Options
from tests.support.pages import lines, notice, site_of, title


def page(charset=None, n=0):
    meta = f'<meta charset="{charset}">\n' if charset else ""
    return notice(n, head=f"{meta}<title>{title(n)}</title>").replace("©", "").replace("><", ">\n<")


def items(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_ordinary_ways_of_saving_a_page_give_the_same_result(bodyx, tmp_path):
    saved = {
        "plain.html": page("utf-8").encode(),
        "undeclared.html": page().encode(),
        "bom.html": page("gb2312").encode("utf-8-sig"),
        "crlf.html": page().replace("\n", "\r\n").encode(),
        "cr.html": page().replace("\n", "\r").encode(),
        "gbk.html": page("gb2312").encode("gbk"),
        "undeclared-gbk.html": page().encode("gbk"),
        "utf-16.html": page("utf-8").encode("utf-16"),
        "utf-16-be.html": ("\ufeff" + page()).encode("utf-16-be"),
        "UPPER.HTM": re.sub(r"</?\w+| class", lambda m: m[0].upper(), page("utf-8")).encode(),
    }
    for name, content in saved.items():
        (tmp_path / name).write_bytes(content)
    done = bodyx("extract", ".")
    found = {item.pop("url"): item for item in items(done)}
    assert found.keys() == saved.keys()
    assert found["plain.html"]["body"].split("\n") == lines()
    assert found == dict.fromkeys(saved, found["plain.html"])
    assert done.stderr == ""


def test_big5_is_read(bodyx, tmp_path):
    text = "本局為辦理道路養護工程，現公開徵求廠商投標，請於期限內將文件送達本局。"
    html = f'<meta charset="big5"><h1>招標公告</h1><div class="content"><p>{text}</p></div>'
    (tmp_path / "a.html").write_bytes(html.encode("big5"))
    assert items(bodyx("extract", "a.html"))[0]["body"] == text


def test_a_file_that_declares_the_wrong_encoding_gets_a_warning_and_an_option(bodyx, tmp_path):
    (tmp_path / "a.html").write_bytes(page("utf-8").encode("gbk"))
    assert "--encoding" in bodyx("extract", "a.html").stderr
    assert items(bodyx("extract", "a.html", "--encoding", "gbk"))[0]["title"] == title()


def test_standard_input_as_text_and_as_markdown(bodyx):
    text = bodyx("extract", "-", "--format", "text", input=page()).stdout
    assert text.splitlines() == [title(), "2024-03-05 · 市财政局", *lines()]
    markdown = bodyx("extract", "-", "--format", "markdown", input=page()).stdout
    assert markdown.startswith(f"# {title()}\n\n")
    assert markdown.endswith("\n\n".join(lines()) + "\n")


def test_learn_uses_the_folder_as_a_site(bodyx, tmp_path):
    for n in range(6):
        (tmp_path / f"{n}.html").write_text(page(n=n), encoding="utf-8")
    assert {item["bodyx"]["method"] for item in items(bodyx("extract", ".", "--learn"))} == {"site"}
    assert not (tmp_path / ".scrapy").exists()


def test_a_url_is_fetched_and_one_that_fails_costs_the_others_nothing(bodyx, site):
    urls = site.add_notices(1)
    done = bodyx("extract", site.url("/missing"), *urls, "-s", "AUTOTHROTTLE_ENABLED=False")
    assert json.loads(done.stdout)["body"].split("\n") == lines()
    assert (done.returncode, done.stderr) == (
        1,
        f"bodyx: cannot fetch {site.url('/missing')}: HTTP 404\n",
    )


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.html", "no such file"), (".", "no HTML files"), ("http://", "is not a URL")],
)
def test_bad_input_is_one_line(bodyx, name, message):
    done = bodyx("extract", name)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, message in line) == (1, True)


def test_help_loads_neither_scrapy_nor_the_model():
    command = [sys.executable, "-X", "importtime", "-m", "scrapy_bodyx", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "extract" in done.stdout
    assert not re.search(r" (scrapy|numpy|onnxruntime|sqlalchemy)$", done.stderr, re.MULTILINE)


def test_a_large_folder_comes_in_order_from_every_core(bodyx, tmp_path):
    for n in range(80):
        (tmp_path / f"{n:02}.html").write_text(page(n=n), encoding="utf-8")
    found = items(bodyx("extract", ".", "--learn"))
    assert [item["title"] for item in found] == list(map(title, range(80)))
    assert {item["bodyx"]["method"] for item in found} == {"site"}


def test_the_job_can_be_sent_to_a_worker_that_is_not_forked():
    options = Options.from_settings(Settings({"BODYX_STORE": None}))
    job, saved = (
        PageWriter(options, "json", {".": site_of(notice)}),
        Input("a", ".", page().encode()),
    )
    assert job(saved) == pickle.loads(pickle.dumps(job))(saved)
