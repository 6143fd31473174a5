import subprocess
import sys

from tests.support.server import ROOT, Site

PROCESS = """
import sys
from uno13_api.serving import shared_metrics
if sys.argv[1:]:
    shared_metrics._process_name = lambda: sys.argv[1]
shared_metrics.join()
shared_metrics.keep_gauges()
from uno13_api.lib.metrics import MOVES, STREAMS
STREAMS.inc()
MOVES.labels("bot").inc()
for _ in sys.stdin:
    value = shared_metrics.registry().get_sample_value
    print(value("uno13_streams"), value("uno13_moves_total", {"by": "bot"}))
"""


def test_a_killed_process_keeps_its_counts_but_not_its_gauges_until_all_start_anew():
    def start(*name):
        env = site.env | {"DJANGO_SETTINGS_MODULE": "uno13_api.settings"}
        pipe = subprocess.PIPE
        return subprocess.Popen(
            [sys.executable, "-c", PROCESS, *name], env=env, cwd=ROOT, stdin=pipe, stdout=pipe, text=True
        )

    def seen_by(process):
        print(file=process.stdin, flush=True)
        return process.stdout.readline().split()

    with Site() as site:
        with start() as first, start("web-7") as second:
            seen_by(second)
            assert seen_by(first) == ["2.0", "2.0"]
            second.kill()
            second.wait()
            assert seen_by(first) == ["1.0", "2.0"]
            with start("web-7") as restarted:  # as in a container, under the same name
                assert seen_by(restarted) == ["2.0", "3.0"]
        with start() as third:
            assert seen_by(third) == ["1.0", "1.0"]
