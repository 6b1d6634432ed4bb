import json
import pickle
import re

from scrapy_bodyx.messages.phrases import Phrases, catalogue
from scrapy_bodyx.messages.reason import Failure, Reason
from tests.support.crawls import ROOT


def test_every_phrase_is_in_both_languages_with_the_same_values():
    def values(phrase):
        return set(re.findall(r"\{([\w.]+)", phrase))

    assert [k for k, said in catalogue().items() if values(said["en"]) != values(said["zh"])] == []


def test_every_reason_in_the_source_has_a_phrase():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "scrapy_bodyx").rglob("*.py"))
    codes = set(re.findall(r'Reason\(\s*"([\w.]+)"', source))
    assert "wall.repeated" in codes
    assert codes - catalogue().keys() == set()


def test_a_reason_is_said_in_the_readers_language_with_its_cause():
    reason = Reason("unreadable.fault", error=Reason("unreadable.too_deep", limit=1000))
    assert str(reason) == "extraction failed: the page is nested more than 1,000 deep"
    assert Phrases("zh")(reason) == "提取失败：页面嵌套超过 1,000 层"


def test_a_value_with_braces_stays_text():
    assert str(Reason("unreadable.fault", error="{error.__class__}")).endswith("{error.__class__}")


def test_a_reason_survives_the_store_and_another_process():
    reason = Reason("unreadable.fault", error=Reason("body.pin_missed", fields=["title"]))
    assert Reason.load(json.loads(json.dumps(reason.dump()))) == reason
    assert pickle.loads(pickle.dumps(Failure(reason))).reason == reason
