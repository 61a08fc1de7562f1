"""Sharing a loop among processes changes nothing but time."""

import multiprocessing
import os
import sys
import threading
from functools import partial

import pytest
from kit import write_game

from cardgen import api
from cardgen.runtime import workers
from cardgen.runtime.diagnostics import Fault, WrongCall
from cardgen.runtime.messages import msg, worded
from cardgen.runtime.workers import each, workers_allowed

forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")


@pytest.fixture(params=["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def three_cores(monkeypatch, request):
    monkeypatch.setattr(workers, "cores", lambda: 3)
    monkeypatch.setattr(workers, "can_fork", lambda: request.param == "fork")


def process(number):
    return number, os.getpid()


def dying(parent, number):
    if os.getpid() != parent:
        os._exit(1)
    return number


def giver(number):
    return lambda: number


def failing(number):
    if number == 4:
        raise Fault("value", "four")
    return number


def wrong_call(_):
    return WrongCall("option", msg("there are no cards"))


def test_a_program_that_imports_cardgen_gets_no_second_process():
    assert {pid for _, pid in each(process, range(50))} == {os.getpid()}


def test_nothing_is_forked_beside_a_thread():
    done = threading.Event()
    thread = threading.Thread(target=done.wait)
    thread.start()
    try:
        with workers_allowed():
            assert {pid for _, pid in each(process, range(50), shared=[])} == {os.getpid()}
    finally:
        done.set()
        thread.join()


def test_results_come_in_order_and_no_worker_stays(three_cores):
    results = list(each(process, range(20), batch=3))
    assert [number for number, _ in results] == list(range(20))
    assert {pid for _, pid in results} > {os.getpid()}
    assert multiprocessing.active_children() == []


def test_what_a_worker_cannot_do_is_done_again(three_cores):
    assert list(each(partial(dying, os.getpid()), range(9))) == list(range(9))
    assert [give() for give in each(giver, range(9))] == list(range(9))


def test_a_fault_is_raised_where_the_plain_loop_would_raise_it(three_cores):
    seen = []
    with pytest.raises(Fault, match="four"):
        seen.extend(each(failing, range(9), batch=3))
    assert seen == [0, 1, 2, 3]


def test_a_returned_fault_keeps_its_kind_and_its_translation(three_cores):
    message = msg("there are no cards")
    _, fault = each(wrong_call, range(2))
    assert type(fault) is WrongCall
    assert worded(fault.diagnostics[0].message, "ja") == worded(message, "ja") != message


def built_in(game):
    return os.getpid(), [file.data for file in api.build(game, None).files]


def test_a_loaded_game_is_built_by_a_worker(three_cores, tmp_path):
    (here, mine), (there, theirs) = each(built_in, [api.load(write_game(tmp_path))] * 2)
    assert here != there and mine == theirs


@forks
def test_the_files_and_warnings_do_not_depend_on_the_cores(monkeypatch):
    # Some faces repeat, some are warned of, and bold is first met after the workers have started.
    rows = "".join(f"c{n},札{n % 150},{n > 170},{1 if n % 40 == 39 else 5}\n" for n in range(200))
    files = {
        "game.yaml": "format: 2\nid: many\ntitle: Many\ncard_size: mini\nfront: front\nback: back\ncards: cards.csv\n",
        "cards.csv": f"id,name,bold,left\n{rows}",
        "templates/front.yaml": """elements:
  - {type: text, box: ["{{ card.left }}", 5, 30, 9], text: "{{ card.name }}", bold: "{{ card.bold }}"}
  - {type: image, box: [5, 20, 20, 20], src: dot.svg}
""",
        "templates/back.yaml": "background: teal\nelements: []\n",
        "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
    }

    def built(cores):
        monkeypatch.setattr(workers, "cores", lambda: cores)
        monkeypatch.setattr(workers, "can_fork", lambda: True)
        result = api.build(api.project({name: text.encode() for name, text in files.items()}), None)
        return [file.data for file in result.files], result.warnings

    shared_out, alone = built(3), built(1)
    assert len(alone[1]) == 5
    assert shared_out == alone
