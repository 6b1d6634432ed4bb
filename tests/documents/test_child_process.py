import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from scrapy_bodyx.documents import child_process as module
from scrapy_bodyx.documents.child_process import DocumentReader, require_documents
from scrapy_bodyx.documents.content import MAX_BYTES, MEGABYTE, FileContent
from scrapy_bodyx.errors import BodyxError
from tests.documents.samples import archive, pdf

# The real worker, with a library that fails when it is told to.
FAULTY_WORKER = """
import os, sys, time
from scrapy_bodyx.documents import worker
real = worker.read_file
def read_file(data):
    print("noise", flush=True)
    if data == b"crash":
        os._exit(3)
    held = b"x" * 300_000_000 if data == b"grow" else None
    if data in (b"hang", b"grow"):
        time.sleep(600)
    return real(data)
worker.read_file = read_file
worker.main(float(sys.argv[1]))
"""


class FaultyReader(DocumentReader):
    command = (sys.executable, "-c", FAULTY_WORKER)


def test_threads_each_get_their_own_file_s_text_and_no_process_is_left():
    before = set(psutil.Process().children())
    texts = [f"第{n}号文件" for n in range(12)]
    with closing(DocumentReader()) as reader, ThreadPoolExecutor(4) as threads:
        assert list(threads.map(reader.read, map(pdf, texts))) == list(map(FileContent, texts))
        assert reader.read(archive({"a": pdf("清单")})).members == (("a", "清单"),)
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("data", "seconds", "error"),
    [
        (b"crash", 60, "the file crashed its reader (status 3)"),
        (b"hang", 0.3, "reading the file took more than 0.3 seconds"),
        (b"grow", 60, "reading the file took more than 200 MB of memory"),
    ],
)
def test_a_fault_costs_only_its_file(data, seconds, error):
    with closing(FaultyReader(memory=200 * MEGABYTE)) as reader:
        assert reader.read(pdf("之前")).text == "之前"
        reader.seconds = seconds
        assert str(reader.read(data).error) == error
        reader.seconds = 60
        assert reader.read(pdf("之后")).text == "之后"


def test_closing_does_not_wait_for_a_file_that_hangs():
    reader = FaultyReader(seconds=600)
    reader.read(b"")
    with ThreadPoolExecutor(1) as thread:
        hanging = thread.submit(reader.read, b"hang")
        with pytest.raises(TimeoutError):
            hanging.result(timeout=0.2)
        reader.close()
    assert hanging.result().error.code == "file_reader.closed"
    assert reader.read(pdf("之后")).error.code == "file_reader.closed"


def test_a_file_past_the_size_limit_is_refused():
    assert str(DocumentReader().read(bytes(MAX_BYTES + 1)).error) == "the file is larger than 50 MB"


def test_a_program_with_no_main_guard_runs_once(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(
        "from scrapy_bodyx.documents.child_process import DocumentReader\n"
        "open('runs', 'a').write('x')\n"
        "print(DocumentReader().read(b'').error)\n"
    )
    output = subprocess.check_output([sys.executable, program], cwd=tmp_path, text=True)
    assert (output, (tmp_path / "runs").read_text()) == ("the file is empty\n", "x")


def test_without_the_extra_the_error_names_the_install_command(monkeypatch):
    require_documents()
    monkeypatch.setattr(module, "find_spec", lambda name: None)
    with pytest.raises(BodyxError, match=r'pip install "scrapy-bodyx\[documents\]"'):
        DocumentReader()
