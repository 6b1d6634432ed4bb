import io
import json
import sys
from subprocess import CompletedProcess

import pytest

from scrapy_bodyx.cli.app import main

pytestmark = pytest.mark.usefixtures("_three_sites")
OTHER = ("-s", "BODYX_STORE=sqlite:///other.db")


@pytest.fixture
def bodyx(tmp_path, monkeypatch, capsys):
    """In this process, since these commands start no reactor and a new one is slow to import."""

    def run(*arguments, input=""):
        monkeypatch.setattr(sys, "argv", ["bodyx", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        code, (out, err) = stop.value.code, capsys.readouterr()
        if isinstance(code, str):  # Python prints it on its way out
            code, err = 1, f"{err}{code}\n"
        return CompletedProcess(arguments, code, out, err)

    monkeypatch.chdir(tmp_path)
    return run


def listed(done):
    return [line.split()[0] for line in done.stdout.splitlines()[2:]]


def test_sites_that_need_attention_are_listed_first(bodyx):
    assert listed(bodyx("sites")) == ["c-unsure.test", "b-changed.test", "a-good.test"]


def test_the_causes_go_to_standard_error_and_leave_the_table_as_it_is(bodyx):
    done = bodyx("sites")
    heading, _, unsure, *_ = map(str.split, done.stdout.splitlines())
    assert heading == ["site", "spider", "status", "samples", "confidence", "XPath"]
    assert unsure[1:] == ["notices", "never", "confident", "5", "0.60", '//div[@class="content"]']
    assert "3 of 5 samples agree (0.60), and 0.80 is needed. That takes 5 more" in done.stderr
    assert "\n    bodyx teach http://c-unsure.test/" in done.stderr
    assert "a-good.test" not in done.stderr


@pytest.mark.parametrize("words", [["report"], ["sites"], ["sites", "list"]])
def test_a_mistyped_spider_names_those_that_exist(bodyx, words):
    done = bodyx(words[0], "--spider", "notice", *words[1:])
    assert (done.returncode, done.stderr.endswith("its spiders are notices\n")) == (1, True)


def test_show_gives_the_present_and_the_earlier_extractor(bodyx):
    (site,) = json.loads(bodyx("sites", "show", "http://B-changed.test/x").stdout)["sites"]
    assert [(template["state"], template["body"]) for template in site["templates"]] == [
        ("learned", '//section[@id="article-text"]'),
        ("redesigned", '//div[@class="content"]'),
    ]


def test_forget_removes_one_site(bodyx):
    assert bodyx("sites", "forget", "b-changed.test").returncode == 0
    assert listed(bodyx("sites", "list")) == ["c-unsure.test", "a-good.test"]
    again = bodyx("sites", "forget", "b-changed.test")
    assert (again.returncode, "has no site b-changed.test" in again.stderr) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_imports_whole(bodyx, tmp_path, encoding):
    exported = bodyx("sites", "export").stdout
    (tmp_path / "sites.json").write_text(exported, encoding=encoding, newline="\r\n")
    assert bodyx("sites", "import", "sites.json", *OTHER).stdout == "Imported 3 sites.\n"
    assert bodyx("sites", "export", *OTHER).stdout == exported


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 3', '"version": 99', "newer scrapy-bodyx"),
        ('"body": "//section', '"body": "//[section', "is not an XPath"),
        ('"exclude"', '"exlude"', "unknown field `exlude`"),
        ('"sites": [', '"sites": ', "cannot be imported"),
    ],
)
def test_a_bad_import_is_one_line_and_changes_nothing(bodyx, old, new, message):
    exported = bodyx("sites", "export").stdout
    done = bodyx("sites", "import", "-", input=exported.replace(old, new))
    (line,) = done.stderr.splitlines()
    assert (done.returncode, message in line) == (1, True)
    assert bodyx("sites", "export").stdout == exported
