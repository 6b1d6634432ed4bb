"""What a job finds to tell over several days. Days are of March 2024."""

from datetime import date

import pytest

from scrapy_bodyx.daily.diary import Diary
from tests.support.projects import call, notice

SEARCH = '[[search]]\nname = "设备"\nwords = "服务器"\nmin_budget = 50\n'
OTHER = {"number": "QC-2024-0008", "project": "道路养护"}


def wanted(day=1, due=20, fields=None, **more):
    return call(day, due, fields={"body": "采购服务器八台"} | (fields or {}), **more)


def told(updates):
    return [(int(u.url.rpartition("/")[2]), u.kind, *map(str, u.changes)) for u in updates]


@pytest.fixture
def following(office):
    office.configure(SEARCH)
    assert told(office.run(1, {0: wanted(), 9: call(**OTHER)})) == [(0, "new")]
    return office


WINNER = {"winners": [{"name": "青禾公司"}], "amount": 90}
LATER = {
    "nothing": ({}, []),
    "cancelled": ({1: notice("cancelled", 2)}, [(1, "changed", "stage: call → cancelled")]),
    "awarded": (
        {1: notice("award", 2, host="b", **WINNER)},
        [(1, "changed", "stage: call → award")],
    ),
    "extended": (
        {1: notice("change", 2, 25)},
        [(1, "changed", "deadline: 2024-03-20 09:30 → 2024-03-25 09:30")],
    ),
    "cut below the search's budget": (
        {1: notice("change", 2, budget=10)},
        [(1, "changed", "budget: 100 yuan → 10 yuan")],
    ),
    "amended in place": (
        {0: wanted(due=18)},
        [(0, "changed", "deadline: 2024-03-20 09:30 → 2024-03-18 09:30")],
    ),
    "its text amended": (
        {0: wanted(fields={"body": "采购服务器八台，另加交换机", "changed": True})},
        [(0, "changed", "the notice's page was amended")],
    ),
    "cancelled in place": (
        {0: notice("cancelled", 1, fields={"body": "采购服务器八台", "changed": True})},
        [(0, "changed", "stage: call → cancelled")],
    ),
    "tagged in its title": (
        {0: wanted(title="【暂停】一中电脑采购call", fields={"changed": True})},
        [(0, "changed", "the notice's page was amended")],
    ),
    "fetched again, and the same": ({0: wanted()}, []),
    "reposted": ({1: wanted(2, host="b", title="【青川】一中电脑采购call")}, []),
    "reposted with another deadline": (
        {1: wanted(2, 25, host="b")},
        [(1, "changed", "deadline: 2024-03-20 09:30 → 2024-03-25 09:30")],
    ),
    "cancelled, and that reposted": (
        {1: notice("cancelled", 2), 2: notice("cancelled", 2, host="b")},
        [(1, "changed", "stage: call → cancelled")],
    ),
    "perhaps cancelled": ({1: notice("cancelled", 2, number=None, buyer=None)}, [(1, "changed")]),
    "another buyer's cancelled": ({1: notice("cancelled", 2, buyer="白河县医院")}, []),
    "another project cancelled": ({1: notice("cancelled", 2, **OTHER)}, []),
    "two notices while the job did not run": (
        {1: notice("change", 2, 25), 2: notice("cancelled", 3)},
        [
            (1, "changed", "deadline: 2024-03-20 09:30 → 2024-03-25 09:30"),
            (2, "changed", "stage: call → cancelled"),
        ],
    ),
}


@pytest.mark.parametrize(("notices", "expected"), LATER.values(), ids=LATER)
def test_a_tender_that_has_matched_is_followed_and_nothing_is_told_twice(
    following, notices, expected
):
    assert told(following.run(4, notices)) == expected
    assert following.run(4) == following.run(5) == []


def test_its_page_is_checked_again_only_while_it_is_open(following):
    assert following.rechecked == [update.url for update in following.still_open]
    assert following.rechecked == ["http://a.test/0"]
    following.run(2, {1: notice("cancelled", 2)})
    assert following.rechecked == following.still_open == []


def test_an_award_is_told_long_after_the_deadline(following):
    following.run(21)
    (award,) = following.run(30, {1: notice("award", 30, **WINNER)})
    assert (award.kind, award.winners, award.searches) == ("changed", ("青禾公司",), ("设备",))


def test_a_second_call_is_new(following):
    following.run(2, {1: notice("cancelled", 2)})
    (update,) = following.run(3, {2: call(3, 28)})
    assert (update.kind, str(update.changes[0])) == ("new", "stage: cancelled → call")


def test_one_reminder_comes_before_each_deadline(following):
    assert [told(following.run(day)) for day in (16, 17, 17, 18)] == [[], [(0, "due")], [], []]
    following.run(19, {1: notice("change", 19, 28)})
    assert [told(following.run(day)) for day in (20, 26, 27, 29)] == [[], [(0, "due")], [], []]


def test_a_change_brings_an_old_call_within_the_search(office):
    office.configure(SEARCH + 'stage = "招标"')
    assert office.run(1, {0: wanted(budget=10)}) == office.run(10) == []
    assert told(office.run(12, {1: notice("change", 12, budget=90)})) == [
        (0, "new"),
        (1, "changed", "budget: 10 yuan → 90 yuan"),
    ]


def test_a_notice_known_only_from_its_row_is_told_again_when_whole(office):
    row = {"tender": None, "body": None, "bodyx": {"incomplete": True}}
    (first,) = office.run(1, {0: call(fields=row)})
    (second,) = office.run(2, {0: call()})
    assert first.checks[0].code == "check.incomplete"
    assert (second.kind, second.checks) == ("changed", ())
    assert "budget: unknown → 100 yuan" in map(str, second.changes)


def test_the_first_day_stays_so_that_missed_days_are_caught_up(office):
    office.run(10)
    office.run(25)
    assert office.since == date(2024, 3, 3)


def test_a_new_search_goes_back_some_days_and_repeats_nothing(following):
    following.run(10, {1: call(10, **OTHER | {"number": "QC-9"}), 2: wanted(10, number="QC-10")})
    following.configure(SEARCH + '[[search]]\nname = "all"')
    assert told(following.run(12)) == [(1, "new")]


def test_a_renamed_search_goes_on_and_one_that_is_gone_follows_nothing(following):
    following.configure(SEARCH.replace("设备", "机房"))
    (update,) = following.run(12, {1: notice("change", 12, budget=10)})
    assert update.searches == ("机房",)
    following.configure('[[search]]\nwords = "别的"')
    assert following.run(13, {2: notice("cancelled", 13)}) == []


def test_a_search_may_ask_for_copies(office):
    office.configure(SEARCH + "unique = false")
    assert told(office.run(1, {0: wanted(), 1: wanted(host="b")})) == [(0, "new"), (1, "new")]


def test_a_first_run_leaves_out_what_an_old_table_holds_from_before_its_first_day(office):
    office.run(20, {0: call(1, 28), 1: call(19, 28, **OTHER)})
    (office.folder / "diary.db").unlink()
    assert told(office.run(21)) == [(1, "new")]


def test_a_table_that_is_lost_and_filled_again_repeats_nothing(following):
    (following.folder / "items.db").unlink()
    assert following.run(2, {0: wanted()}) == []


def test_a_run_that_fails_midway_loses_nothing(following, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(Diary, "add_news", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            following.run(2, {1: notice("cancelled", 2)})
    assert told(following.run(3)) == [(1, "changed", "stage: call → cancelled")]


def test_the_items_may_be_in_any_database(office, database):
    office.database = database
    office.configure(SEARCH + 'where = { "地区" = "浙江" }\nbuyer = "教育局"')
    assert told(office.run(1, {0: wanted(), 1: wanted(host="b")})) == [(0, "new")]
    assert told(office.run(2, {2: notice("award", 2)})) == [(2, "changed", "stage: call → award")]
