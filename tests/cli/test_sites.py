import json

import pytest

pytestmark = pytest.mark.usefixtures("_three_sites")
OTHER = ("-s", "BODYX_STORE=sqlite:///other.db")


def listed(done):
    return [line.split()[0] for line in done.stdout.splitlines()[2:]]


def test_sites_that_need_attention_are_listed_first(bodyx):
    assert listed(bodyx("sites")) == ["c-unsure.test", "b-changed.test", "a-good.test"]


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
        ('"version": 2', '"version": 99', "newer scrapy-bodyx"),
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
