"""Export and import on a real server, which has locks, a limit on uploads and several threads."""

import http.client
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from .server import Visitor, eventually

IMPORT = "/campaigns/import/"


def test_a_double_click_imports_a_file_over_the_usual_limit_once(either, tmp_path):
    dm = Visitor(either, either.link)
    campaign = json.loads(dm.get("/campaigns/1/export/"))
    campaign["encounters"] = [campaign["encounters"][0] | {"notes": "x" * 10**6}] * 22
    file = tmp_path / "big.json"
    file.write_text(json.dumps(campaign))
    once = re.search(r'name="once" value="([^"]+)"', dm.get(IMPORT))[1]
    with ThreadPoolExecutor(2) as pool:
        pages = list(pool.map(lambda _: dm.upload(IMPORT, file, once=once), range(2)))
    [(imported,)] = either.sql("SELECT id FROM tracker_campaign WHERE id > 1")  # Either may finish first.
    export = f"/campaigns/{imported}/export/"
    assert [export in page for page in pages] == [True, True]
    assert len(json.loads(dm.get(export))["encounters"]) == 22


def test_a_dm_may_send_a_module_over_the_usual_limit_but_nothing_else(shared, tmp_path):
    dm, file = Visitor(shared, shared.link), tmp_path / "big.pdf"
    file.write_bytes(b"x" * 21 * 2**20)
    dm.upload("/campaigns/1/module/", file)
    eventually(lambda: shared.sql("SELECT problem <> '' FROM tracker_modulereading") == [(1,)])
    for path in ("/campaigns/1/house/import/", "/nowhere/"):
        assert status_for_a_big_file(shared, path, dm.cookie("wrastle_session")) == 413


@pytest.mark.parametrize("path", [IMPORT, "/campaigns/1/module/"])
def test_a_stranger_may_not_send_a_big_file(shared, path):
    assert status_for_a_big_file(shared, path, "x" * 32) == 413


def status_for_a_big_file(shared, path, session):
    with closing(http.client.HTTPConnection("127.0.0.1", shared.port, timeout=10)) as line:
        headers = {"Content-Length": str(21 * 2**20), "Cookie": f"wrastle_session={session}"}
        line.request("POST", path, headers=headers)
        return line.getresponse().status


def test_an_export_needs_no_write_lock(shared):
    dm = Visitor(shared, shared.link)
    with shared.database() as another_table:
        another_table.execute("BEGIN IMMEDIATE")
        assert json.loads(dm.get("/campaigns/1/export/"))["name"] == "Demo campaign"
    assert dm.wound(0)[0] == 200


@pytest.mark.skipif(sys.platform == "win32", reason="TMPDIR is not how Windows says it")
def test_an_interrupted_reading_says_so_after_a_restart_and_leaves_no_file(stopped, tmp_path):
    temporary, stuck = tmp_path / "temporary", tmp_path / "stuck"
    temporary.mkdir()
    stuck.mkdir()
    # This PDF library never gets any further, and ends with the server.
    (stuck / "pypdfium2.py").write_text(
        f"import os, time\nserver = os.getppid()\nopen({str(stuck / 'reading')!r}, 'w').close()\n"
        "while os.getppid() == server: time.sleep(0.1)\nos._exit(1)"
    )
    stopped.environment |= {"TMPDIR": str(temporary), "PYTHONPATH": str(stuck)}
    dm = Visitor(stopped.start(), stopped.link)
    (tmp_path / "bell.pdf").write_bytes(b"%PDF-")
    assert "0%" in dm.upload("/campaigns/1/module/", tmp_path / "bell.pdf")
    eventually((stuck / "reading").exists)
    stopped.kill()
    stopped.start()
    assert "The reading was interrupted." in dm.get("/campaigns/1/module/")
    assert list(temporary.iterdir()) == []
