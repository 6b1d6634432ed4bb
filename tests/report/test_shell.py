import subprocess

import pytest

from scrapy_bodyx.cli.project import load_settings
from scrapy_bodyx.report import shell
from scrapy_bodyx.report.shell import Shell, quoted_for_sh


@pytest.mark.parametrize("url", ["me:secret@db/x", "me@db/x?password=secret", "me:p@secret@db/x"])
def test_no_command_holds_a_password(url, monkeypatch):
    found = Shell.of(load_settings([f"BODYX_STORE=postgresql://{url}"]))
    assert found.command("sites") == {"": 'bodyx sites -s BODYX_STORE="$BODYX_STORE"'}
    monkeypatch.setattr(shell, "DIALECTS", shell.WINDOWS)
    assert found.command("sites") == {
        "cmd.exe": 'bodyx sites -s "BODYX_STORE=%BODYX_STORE%"',
        "PowerShell": 'bodyx sites -s "BODYX_STORE=$env:BODYX_STORE"',
    }


@pytest.mark.parametrize("word", ["", "a b", "it's", "\\'", "$(id)`id`;*!!", "~", "正文", "#a"])
def test_a_quoted_word_reaches_the_program_as_it_is(word):
    printed = subprocess.check_output(["sh", "-c", f"printf %s {quoted_for_sh(word)}"])
    assert printed.decode() == word


@pytest.mark.parametrize(
    ("word", "lines"),
    [
        ("--spider", ["--spider"]),
        ("http://a.test/%E4%B8%AD?a=1&b=2", ['"http://a.test/%E4%B8%AD?a=1&b=2"']),
        ("source=it's (a|b) > c^", ['''"source=it's (a|b) > c^"''']),
        ('a" & b\\', ['"a＂ & b＼"']),
        ("关于“甲”的 it's", ['''"关于“甲”的 it's"''', "'关于“甲”的 it''s'"]),
        ("$(a)’", ['"$(a)’"', "'$(a)’’'"]),
        ("/%CD%A8", ['"/"^%"CD"^%"A8"', '"/%CD%A8"']),
    ],
)
def test_on_windows_one_line_suits_both_shells_or_each_has_its_own(word, lines, monkeypatch):
    monkeypatch.setattr(shell, "DIALECTS", shell.WINDOWS)
    assert list(Shell().command(word).values()) == [f"bodyx {line}" for line in lines]
