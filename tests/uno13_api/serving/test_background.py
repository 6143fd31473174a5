import threading

from uno13_api.serving.background import Background


def test_a_job_that_fails_is_run_again_and_stops_when_told():
    runs, again = [], threading.Event()

    def job():
        runs.append(threading.current_thread())
        if len(runs) == 1:
            raise RuntimeError
        again.set()

    background = Background()
    background.repeat(job, every=0.001, name="job")
    assert again.wait(60)
    background.stop(patience=60)
    assert not runs[0].is_alive()
