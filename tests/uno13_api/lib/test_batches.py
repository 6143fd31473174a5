import subprocess
import sys
import threading
from queue import SimpleQueue

from tests.support.server import ROOT
from uno13_api.lib.batches import Batches


def test_what_is_added_during_a_send_goes_together_in_order_even_if_that_send_fails(caplog):
    sent, go_on = SimpleQueue(), threading.Event()

    def send(batch):
        sent.put(batch)
        assert go_on.wait(60)
        assert batch != [0]

    batches = Batches(send, pause=0, name="test")
    batches.add(0)
    assert sent.get(timeout=60) == [0]
    for number in (1, 2, 3):
        batches.add(number)
    go_on.set()
    assert sent.get(timeout=60) == [1, 2, 3]
    assert caplog.messages == ["Sending a batch failed"]


def test_nothing_is_lost_or_repeated_among_threads():
    sent = SimpleQueue()
    batches = Batches(lambda batch: [sent.put(each) for each in batch], pause=0, name="test")
    for first in range(4):
        threading.Thread(target=lambda first=first: [batches.add(each) for each in range(first, 8000, 4)]).start()
    assert sorted(sent.get(timeout=60) for _ in range(8000)) == list(range(8000))
    assert sent.empty()


def test_a_command_that_ends_first_sends_what_it_holds():
    program = """
import time
from uno13_api.lib.batches import Batches
batches = Batches(lambda batch: print(*batch), pause=0.3, name="test")
batches.add("first")
time.sleep(0.1)
batches.add("last")
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["first", "last"]
