"""How long each of the admin's pages takes over HTTP, and how many queries it makes, on a large database."""

import logging
import statistics
import time
from urllib.parse import urlencode

import httpx
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Match, Move, Notice, Partija
from players.models import Player
from tests.benchmarks import population
from tests.benchmarks.measuring import print_table, verdict

TARGET_MS = 500
REPEATS = 3


def run(stand):
    site = stand.large_site()
    long_match = prepare(entries=stand.scaled(10_000))
    # With this process's key, so that the server accepts the session made here.
    measure(site.start("web", UNO13_SECRET_KEY=settings.SECRET_KEY).url, long_match, quick=stand.quick)


def prepare(*, entries):
    """Adds a long match, and for each match two settled notices and a line in the staff log."""
    long_match = Match.objects.filter(version__gte=entries).first() or population.played_match(
        range(4), entries=entries, rules={"scoring": "winner_collects", "target": 10_000}
    )
    operator = Player.objects.create_superuser("operator")
    with connection.cursor() as cursor:
        cursor.execute(
            """INSERT INTO games_notice (id, status, receiver, attempts, last_error, created_at, match_id, player_id,
                                         kind, version, medium)
               SELECT gen_random_uuid(), CASE WHEN random() < 0.001 THEN 'failed' ELSE 'sent' END, host_id, 1, '',
                      created_at, id, host_id, 'your_turn', n, 'email'
               FROM games_match, generate_series(1, 2) n"""
        )
        cursor.execute(
            """INSERT INTO django_admin_log (action_time, object_id, object_repr, action_flag, change_message,
                                             content_type_id, user_id)
               SELECT created_at, id, 'Match', 2,
                      CASE WHEN random() < 0.1 THEN 'Removed Player ' || left(host_id::text, 8) || '.'
                           ELSE 'Extended the deadline by 1 h.' END, %s, %s FROM games_match""",
            [ContentType.objects.get_for_model(Match).pk, operator.pk],
        )
        cursor.execute("VACUUM ANALYZE games_notice, django_admin_log")
    return long_match


def measure(server_url, long_match, *, quick):
    repeats = 1 if quick else REPEATS
    logging.getLogger("uno13_api.requests").setLevel(logging.WARNING)  # of this process, which counts the queries
    client = Client()
    client.force_login(Player.objects.get(username="operator"))
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    counts = (f"{model.objects.count():,} {model._meta.verbose_name_plural}" for model in (Match, Move, Notice, Player))
    print(f"{', '.join(counts)}; the long match has {long_match.version:,} entries.")
    print(f"Each address is fetched {repeats} times, and its median counts.\n")

    rows, worst = [], 0
    with httpx.Client(base_url=f"{server_url}/admin/", cookies=cookies, timeout=60, trust_env=False) as browser:
        for group, every in pages(client, long_match).items():
            paths = every[::8] if quick and group.startswith("list of") else every
            timed = sorted((_milliseconds(browser, path, repeats), path) for path in paths)
            queries = max(_queries(client, path) for path in paths)
            (slowest, path), middle = timed[-1], statistics.median(taken for taken, _ in timed)
            rows.append([group, len(paths), queries, f"{middle:.0f}", f"{slowest:.0f}", f"/admin/{path}"[:70]])
            worst = max(worst, slowest)
    print_table(["pages", "addresses", "most queries", "median ms", "slowest ms", "the slowest"], rows)
    print(f"Every page under {TARGET_MS} ms: {verdict(worst < TARGET_MS)} (the slowest took {worst:.0f} ms).")


def pages(client, long_match):
    oldest = Match.objects.order_by("created_at")[min(60, Match.objects.count() - 1)]
    terms = [oldest.pk, str(oldest.pk)[:8], oldest.join_code, "player1", "layer12", "player", "nobody", "žanis"]
    deep = {
        Match: f"{oldest.created_at},{oldest.pk}",
        Notice: oldest.created_at,
        Player: ",".join(map(str, Player.objects.order_by("created_at", "pk").values_list("created_at", "pk")[5])),
        **{model: model.objects.order_by("pk")[5].pk for model in (Move, Partija, LogEntry)},
    }
    found = {"overview": [""]}
    for model, cursor in deep.items():
        path = f"{model._meta.app_label}/{model._meta.model_name}/"
        queries = [{}, {"before": cursor}, *({"q": term} for term in terms), *_filter_choices(client, path)]
        found[f"list of {model._meta.verbose_name_plural}"] = [f"{path}?{urlencode(query)}" for query in queries]

    match, entries = f"games/match/{long_match.pk}", long_match.version
    found["filters that fit nothing, combined"] = [
        "games/match/?status=active&preset=party&kind=private",
        "games/match/?q=player&status=cancelled",
        "games/move/?type=play&by=admin",
        "games/move/?q=player&type=rematch",
        "games/notice/?status=sent&kind=replaced&medium=email",
    ]
    found["the long match"] = [
        *(f"{match}/change/?at={at}&secrets=1" for at in (1, entries // 2, entries - 1, entries)),
        *(f"{match}/{page}/" for page in ("change", "history", "do/verify")),
        *(f"games/{rows}/?match={long_match.pk}" for rows in ("move", "partija", "notice")),
        f"games/move/?match={long_match.pk}&before={long_match.pk},60",
    ]
    found["other single records"] = [
        f"games/match/{oldest.pk}/change/",
        f"games/match/?player={oldest.host_id}",
        f"games/move/{long_match.moves.get(version=entries - 1).pk}/change/",
        f"games/partija/{long_match.partijas.latest('number').pk}/change/",
        f"games/notice/{oldest.notices.first().pk}/change/",
        f"players/player/{oldest.host_id}/change/",
    ]
    return found


def _filter_choices(client, path):
    specs = client.get(f"/admin/{path}").context_data["cl"].filter_specs
    return [{spec.parameter_name: value} for spec in specs for value, _ in spec.lookup_choices]


def _milliseconds(browser, path, repeats):
    taken = []
    for _ in range(repeats):
        started = time.perf_counter()
        response = browser.get(path)
        taken.append((time.perf_counter() - started) * 1000)
        assert response.status_code == 200, (path, response.status_code)
    return statistics.median(taken)


def _queries(client, path):
    with CaptureQueriesContext(connection) as captured:
        client.get(f"/admin/{path}")
    return len(captured)
