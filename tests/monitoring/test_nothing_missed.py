"""Whatever a site does, and wherever passes are cut, each notice comes in its latest form."""

from dataclasses import replace

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from scrapy_bodyx import Index
from scrapy_bodyx.messages.reason import Reason
from tests.support.watched_site import Posted, WatchedSite, day, status

ANY_ROW = st.integers(0, 30)
# A pass reads one page beyond the last news, so what happens in place must be this near the top.
HIGH_ROW = st.integers(0, 2)
MAX_PINS = 2
PASSING = [status(500), status(429), status(404), Reason("wall.block")]


class Monitoring(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.site, self.pins, self.was_killed = WatchedSite(range(7, 0, -1)), 0, False

    def at(self, index):
        return self.site.rows[index % len(self.site.rows)]

    def move(self, row, index):
        self.site.rows.remove(row)
        self.site.rows.insert(index, row)

    @rule(count=st.integers(1, 12))
    def add(self, count):
        for _ in range(count):
            self.site.rows.insert(self.pins, Posted(len(self.site.rows) + 1))

    @rule(index=HIGH_ROW)
    def back_date(self, index):
        self.site.rows.insert(index, Posted(len(self.site.rows) + 1, day=day(0)))

    @rule(index=ANY_ROW)
    def pin(self, index):
        if self.pins < MAX_PINS:
            self.pins += 1
            self.move(self.at(index), 0)

    @rule(index=HIGH_ROW)
    def reorder(self, index):
        self.move(self.at(index), 0)

    @rule(index=HIGH_ROW)
    def amend_in_place(self, index):
        self.at(index).amend()

    @rule(index=ANY_ROW)
    def amend_and_date_anew(self, index):
        row = self.at(index)
        row.version += 1
        row.day = day(100 + row.version)
        self.move(row, self.pins)

    @rule(index=ANY_ROW, cause=st.sampled_from(PASSING))
    def break_notice(self, index, cause):
        self.at(index).trouble = cause

    @rule(index=ANY_ROW, code=st.sampled_from(["part.file", "part.unfetched"]))
    def break_part(self, index, code):
        self.at(index).missing = Reason(code, name="a", url="b", cause=status(503))

    @rule(number=st.integers(1, 4), how=st.sampled_from([*PASSING, "empty", "first"]))
    def break_page(self, number, how):
        stand_ins = {"empty": Index(), "first": self.site.page(1)}
        self.site.pages[number] = stand_ins[how] if isinstance(how, str) else how
        if number == 1 and how == "first":
            del self.site.pages[1]

    @rule()
    def mend(self):
        self.site.pages.clear()
        self.site.rows = [replace(row, trouble=None, missing=None) for row in self.site.rows]

    @rule(limit=st.none() | st.integers(1, 8))
    def monitor(self, limit):
        self.site.monitor(days=0.2, max_notices=limit)

    @rule(cut=st.integers(0, 25), killed=st.booleans())
    def monitor_until_cut(self, cut, killed):
        self.site.monitor(cut, killed, days=0.2)
        self.was_killed |= killed

    @invariant()
    def only_a_kill_repeats_an_item(self):
        whole = [item.article.body for item in self.site.items if item.quality == "whole"]
        assert self.was_killed or len(whole) == len(set(whole))

    def teardown(self):
        site = self.site
        self.mend()
        site.monitor(days=0.2)
        latest = {site.number_of(item): (item.quality, item.article.body) for item in site.items}
        assert latest == {row.number: ("whole", row.body) for row in site.rows}
        assert (site.monitor(days=0.2), site.asked) == ([], ["page 1", "page 2"])
        site.store.database.close()


TestMonitoring = Monitoring.TestCase
TestMonitoring.settings = settings(max_examples=50, stateful_step_count=25, phases=[Phase.generate])
