import pytest

from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.watch.learner import HostLearner
from scrapy_bodyx.storage.store import Store
from tests.support.learners import visit
from tests.support.pages import misplaced, notice, redesigned

RELATED = '<div class="related"><h3>相关阅读</h3><a href="/1">关于开展安全检查的通知</a></div>'


@pytest.fixture
def teach(tmp_path):
    """Puts what a host's pages teach into the default store."""

    def store_site(host, pages):
        learner = HostLearner(host, Standard())
        with Store(f"sqlite:///{tmp_path}/.scrapy/bodyx.db") as store:
            for n, page in enumerate(pages):
                store.add("notices", visit(learner, page, f"http://{host}/{n}.html")[1])

    return store_site


@pytest.fixture
def _three_sites(teach):
    teach("a-good.test", [notice(n, extra=RELATED) for n in range(5)])
    teach("b-changed.test", [notice(n) if n < 5 else redesigned(n) for n in range(10)])
    teach("c-unsure.test", [misplaced(n) if n % 2 else notice(n) for n in range(5)])
