import re
import shlex
from datetime import date
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from scrapy_bodyx.daily.job import read_job
from scrapy_bodyx.daily.starter import schedule_line, write_starter
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.monitoring.starts import read_starts

SITES = 'sites = "sites.csv"\n'
MISTAKES = {
    "": "sites: this key is needed",
    'sites = "other.csv"': "sites: .*other.csv is not there",
    r'sites = "C:\bids\sites.csv"': "sites: .*line 1.*in single ones",
    SITES + 'langauge = "zh"': "langauge: there is no such key. Is it language",
    SITES + 'language = "cn"': "language: .*Use en or zh",
    SITES + "first_days = -1": "first_days: Expected `int` >= 0",
    SITES + 'words = "电脑"': r"words: .*under a \[\[search\]\]",
    SITES + '[search]\nwords = "电脑"': r"search: .*with \[\[search\]\]",
    SITES + '[[search]]\nlanguage = "zh"': "search 1: language: .*above the first",
    SITES + '[[search]]\nname = "甲"\nwords = "(a OR"': "search '甲': words: a word is missing",
    SITES + '[[search]]\nmin_budget = "lots"': "search 1: min_budget: give yuan",
    SITES + "[[search]]\nmin_budget = 50万": "min_budget: .*line 3.*straight quotes",
    SITES + '[[search]]\nopen = "yes"': "search 1: open: Expected `bool`",
    SITES + '[[search]]\nname = "a"\n[[search]]\nname = "a"': "search 'a': name: another",
    SITES + 'notify = ["wecom://hunter2"]': "notify, URL 1: it is no URL that Apprise takes",
    SITES + 'notify = ["json://a:${UNSET}@b.test"]': "notify, URL 1: .* UNSET is not set",
    SITES + "notify = [wecombot://hunter2]": "notify: ",
}


@pytest.fixture
def job(office):
    def read(text, encoding="utf-8"):
        (file := office.folder / "bodyx.toml").write_text(text, encoding)
        return read_job(file)

    return read


@pytest.mark.parametrize(("text", "message"), MISTAKES.items())
def test_a_mistake_names_its_key_and_no_secret(job, text, message):
    with pytest.raises(BodyxError, match=f"^bodyx.toml: {message}") as raised:
        job(text)
    assert "hunter2" not in str(raised.value)


def test_a_column_that_the_site_list_lacks_is_a_mistake(job):
    with pytest.raises(BodyxError, match=r"where: sites\.csv has no column '地区'"):
        job(SITES + '[[search]]\nwhere = { "地区" = "浙江" }').check_columns(["name"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_file_is_read_as_notepad_saves_it(job, encoding):
    text = (
        SITES + '[[search]]\r\nwords\u3000= "电脑"\r\nmin-budget = "50万"\r\nsince = 2024-03-05\r\n'
    )
    (search,) = job(text, encoding).searches
    assert (search.name, search.query.budget[0]) == ("电脑", 500_000)
    assert search.query.days[0] == date(2024, 3, 5)


def test_a_variable_may_be_a_whole_url_or_a_password_with_any_character(job, monkeypatch):
    monkeypatch.setenv("HOOK", "json://a.test/x")
    monkeypatch.setenv("PASSWORD", "p@ss/word")
    audience = job(SITES + 'notify = ["$HOOK", "json://me:${PASSWORD}@a.test"]').audience
    assert [r.url for r in audience] == ["json://a.test/x", "json://me:p%40ss%2Fword@a.test"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_starter_files_are_valid_with_their_examples_in_use(tmp_path, monkeypatch, language):
    monkeypatch.setenv("MAIL_PASSWORD", "x")
    for file in (settings := tmp_path / "bodyx.toml", sites := tmp_path / "sites.csv"):
        assert write_starter(file, language)
        examples = r'# (?="|\[\[|\w+ = |https)'
        file.write_text(re.sub(examples, "", file.read_text("utf-8")), "utf-8")
        assert not write_starter(file, language)
    job, ((start,), bad_lines) = read_job(settings), read_starts(sites)
    job.check_columns(start.columns)
    assert (job.language, len(job.audience), bad_lines) == (language, 5, [])


def test_the_schedulers_line_quotes_its_paths():
    cron = schedule_line(PurePosixPath("/py"), PurePosixPath("/my 100%/bodyx.toml"))
    assert shlex.split(cron)[5:11] == [
        *"/py -m scrapy_bodyx daily --config".split(),
        r"/my 100\%/bodyx.toml",
    ]
    task = schedule_line(PureWindowsPath(r"C:\P y\py.exe"), PureWindowsPath(r"D:\招 标\bodyx.toml"))
    assert task.endswith(
        r'''/TR "'C:\P y\py.exe' -m scrapy_bodyx daily --config 'D:\招 标\bodyx.toml'"'''
    )
