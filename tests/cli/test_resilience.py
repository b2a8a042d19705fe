"""A quick version of `make stress`, and two writers at once."""

import signal
import time

from stress import Trial, ask_during_add, kill_at_random, kill_during_rewrite

from citewell.rag import Library


def test_kills_at_random_moments_lose_nothing(tmp_path):
    kill_at_random(tmp_path, kills=2, seed=1)


def test_a_kill_during_chromas_rewrite_loses_nothing(tmp_path):
    kill_during_rewrite(tmp_path, kills=1)


def test_a_page_answers_during_an_add_and_then_sees_its_papers(tmp_path):
    ask_during_add(tmp_path, questions=16, clients=8, papers=200)


def test_two_adds_take_turns_and_say_so(tmp_path):
    trial = Trial(tmp_path)
    with Library(trial.path).writing():
        adds = [trial.start("add", trial.new_papers(20)[0]) for _ in range(2)]
        assert all("Waiting" in add.stderr.readline() for add in adds)
    assert [add.communicate() and add.returncode for add in adds] == [0, 0]
    assert len(trial.entries()) == 40
    trial.check_indexes()


def test_ctrl_c_ends_with_one_line_and_keeps_what_is_done(tmp_path):
    trial = Trial(tmp_path)
    # A test run in the background ignores Ctrl-C, and its children would too.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    add = trial.start("add", trial.new_papers(5000)[0])
    signal.signal(signal.SIGINT, inherited)
    while not trial.entries():
        time.sleep(0.05)
    add.send_signal(signal.SIGINT)
    errors = add.communicate()[1]
    assert add.returncode == 1 and "Stopped." in errors and "Traceback" not in errors
    assert 0 < len(trial.entries()) < 5000
    trial.check_indexes()
