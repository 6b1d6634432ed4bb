import pytest
from scrapy.settings import Settings

from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.errors import SettingError


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("BODYX_CONFIDENCE", value) for value in (0, 1, 80, "high", "nan")),
        *(("BODYX_MIN_SAMPLES", value) for value in (0, 2.5, "five")),
        ("BODYX_MAX_EXTRA_PAGES", -1),
        ("BODYX_MAX_JOINED_PAGES", "many"),
        ("BODYX_SHARE_SITES", "perhaps"),
        ("BODYX_FIELDS", "body"),
        ("BODYX_FIELDS", {"bdy": "text"}),
        ("BODYX_FIELDS", {"body": 3}),
        ("BODYX_FIELDS", {"body": "text", "title": "text"}),
        ("BODYX_OVERRIDES", {"a.test": "//div"}),
        ("BODYX_OVERRIDES", {"a.test": {"bodyy": "//div"}}),
        ("BODYX_OVERRIDES", {"a.test": {"body": "//div["}}),
        ("BODYX_OVERRIDES", {"a.test": {"exclude": [3]}}),
        ("BODYX_DATABASE", True),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(SettingError, match=name):
        Options.from_settings(Settings({name: value}))


def test_settings_may_be_text_as_on_the_command_line():
    given = {"BODYX_CONFIDENCE": "0.9", "BODYX_MIN_SAMPLES": "3", "BODYX_FIELDS": '{"body": "x"}'}
    options = Options.from_settings(Settings(given))
    assert (options.standard.confidence, options.standard.min_samples) == (0.9, 3)
    assert options.fields["body"] == "x"


@pytest.mark.parametrize("setting", ["BODYX_CONFIDENCE", "BODYX_STORE", "BODYX_DATABASE"])
def test_a_bad_setting_stops_the_crawl_at_its_start(start, site, setting):
    assert setting in start({setting: "nonsense"}, details=site.add_notices(1)).refusal()
    assert site.hits == []
