"""Fills PostgreSQL fast: a few matches are really played, and SQL copies them, each copy with other players."""

import contextlib
import hashlib
import random
from uuid import UUID

from django.db import connection, transaction

from games import bots, engine
from games.actions import lobby, moves
from games.actions.idempotency import attempt
from games.models import Match, Move, Partija, Seat
from games.queries import exports
from games.table import resolve_clock
from players.models import NameWord, Player, Token

MATCHES_PER_PLAYER = 25
TEMPLATE_SIZES = (2, 3, 4, 2, 4, 2, 3, 2)
USERNAMES = ("username", "username_key", "username_look", "username_folded_look")
FIRST_NAMES = "anna andris baiba davis elza gatis ieva janis karlis laura liga maris nora peteris rita toms uldis"
SURNAMES = "abols balodis berzins eglitis kalnins krumins liepa ozols priede vitols zalitis"


def player_id(number):
    return UUID(hashlib.md5(f"player{number}".encode()).hexdigest())


def token_of(number):
    """A bearer token of the player named `player<number>`."""
    return f"uno13_benchmark_{number}"


def numbers_in(match):
    """The number of the player in each seat."""
    names = dict(Player.objects.filter(pk__in=match.table.seated).values_list("id", "username"))
    return [int(names[each].removeprefix("player")) for each in match.table.seated]


def populate(*, matches=100_000, entries_each=10):
    """Fills an empty, migrated database with running matches. A sample of them is checked by replay."""
    players = max(8, matches * 3 // MATCHES_PER_PLAYER)
    add_players(players)
    templates = [
        played_match(range(size), entries=entries_each, public=number % 4 == 0)
        for number, size in enumerate(TEMPLATE_SIZES)
    ]
    add_copies(templates, count=matches - len(templates), players=players)
    settle()
    for match in Match.objects.order_by("id")[:20]:
        exports.check_by_replay(match)


def settle():
    """What PostgreSQL would do by itself after so many writes, in the middle of a measurement."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def add_players(count, *, first=0):
    """Registered players, numbered from `first`, with a token each."""
    with transaction.atomic():
        model = Player.objects.create_user("template")
        token = Token.objects.create(player=model, digest="template")
        numbers, name = f"generate_series({first}, {first + count - 1}) n", "'player' || n"
        names = dict.fromkeys((*USERNAMES, "display_name"), name)
        _copy(Player, numbers, f"t.id = '{model.id}'", id=f"md5({name})::uuid", **names)
        digest = f"encode(sha256(('{token_of('')}' || n)::bytea), 'hex')"
        owner = f"md5({name})::uuid"
        _copy(Token, numbers, f"t.id = '{token.id}'", id="gen_random_uuid()", player_id=owner, digest=digest)
        model.delete()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE players_player, players_token")  # as autovacuum would, a minute later


def add_crowd(count, *, first):
    """Players who can be found, with common names and no token. Half are ranked, on a bell curve around 1,000."""

    def one_of(words):
        return f"(ARRAY{words.split()})[1 + n % {len(words.split())}]"

    model, name = Player.objects.create_user("template"), "'player' || n"
    with _indexed_afterwards(Player, NameWord) as cursor:
        cursor.execute("SELECT setseed(0)")
        _copy(
            Player,
            f"generate_series({first}, {first + count - 1}) n",
            f"t.id = '{model.id}'",
            id=f"md5({name})::uuid",
            **dict.fromkeys(USERNAMES, name),
            display_name=f"initcap({one_of(FIRST_NAMES)} || ' ' || {one_of(SURNAMES)})",
            rating="400 + 400 * (random() + random() + random())",
            on_leaderboard="n % 2 = 0",
        )
        cursor.execute(
            """INSERT INTO players_nameword (player_id, word)
               SELECT id, unnest(ARRAY[username, lower(display_name), lower(split_part(display_name, ' ', 2))])
               FROM players_player WHERE rating IS NOT NULL"""
        )
    model.delete()


@contextlib.contextmanager
def _indexed_afterwards(*models):
    """Building an index once is several times faster than adding a million rows to it."""
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        cursor.execute("SET LOCAL maintenance_work_mem = '512MB'")
        cursor.execute("SET LOCAL statement_timeout = 0")
        cursor.execute(
            "UPDATE pg_index SET indisready = false, indisvalid = false WHERE indrelid = ANY(%s::regclass[])"
            " RETURNING indexrelid::regclass",
            [tables],
        )
        indexes = cursor.fetchall()
        yield cursor
        for (index,) in indexes:
            cursor.execute(f"REINDEX INDEX {index}")


def played_match(numbers, *, entries, public=False, rules=None, **clock):
    """A match between those players, played through the move path until its log is that long or it has ended."""
    people = [Player.objects.get(pk=player_id(number)) for number in numbers]
    setup = lobby.Setup(
        size=len(people),
        preset="uno13",
        rules=engine.resolve_rules("uno13", rules or {}),
        clock=resolve_clock(**clock),
        visibility="public" if public else "private",
    )
    match = lobby.create_match(host=people[0], setup=setup, invite=people[1:])
    for player in people[1:]:
        match = lobby.join_match(match_id=match.id, player=player)
    chance = random.Random(0)
    while match.version < entries and match.is_open:
        seat = match.state.turn
        move = bots.choose("easy", engine.seat_view(match.state, seat), bots.Memory(), chance)
        keyed = attempt(str(UUID(int=chance.getrandbits(128))), (move, match.version))
        moved = moves.submit_move(
            match_id=match.id, player=people[seat], move=move, version=match.version, attempt=keyed
        )
        match = moved.change.match
    return match


def add_copies(templates, *, count, players, first=0, kept=0, logs=True):
    """Copies those matches in turn, each a second older than the one before. With no `logs` they can only be listed.

    The first `kept` seats keep their players. The others get players numbered from `first` to below `players`.
    """
    before = Match.objects.count()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # spares a foreign-key check for every row
        for index, template in enumerate(templates):
            numbers = f"generate_series({before + index}, {before + count - 1}, {len(templates)}) n"
            _copy_match(template, numbers, range(first, players), kept, logs)


def _copy_match(template, numbers, players, kept, logs):
    changing = list(enumerate(template.table.seated))[kept:]

    def reseated(column, kind):
        # In two steps, since a new player may be one whom the template has in another seat.
        text = f't."{column}"::text'
        for seat, old in changing:
            text = f"replace({text}, '{old}', '<{seat}>')"
        for seat, _ in changing:
            number = f"{players.start} + (n * 7 + {seat}) % {len(players)}"
            text = f"replace({text}, '<{seat}>', md5('player' || {number})::uuid::text)"
        return f"{text}::{kind}"

    new_id, its_rows = "md5('match' || n)::uuid", f"t.match_id = '{template.id}'"
    created_at = f"timestamptz '{template.created_at}' - n * interval '1 second'"
    _copy(
        Match,
        numbers,
        f"t.id = '{template.id}'",
        id=new_id,
        join_code="translate(lpad(n::text, 8, '0'), '01', 'AB')",
        created_at=created_at,
        host_id=reseated("host_id", "uuid"),
        turn_player_id=reseated("turn_player_id", "uuid"),
        table=reseated("table", "text"),
    )
    _copy(
        Seat, numbers, its_rows, match_id=new_id, match_created_at=created_at, player_id=reseated("player_id", "uuid")
    )
    if logs:
        _copy(Partija, numbers, its_rows, match_id=new_id)
        events = f"CASE WHEN t.move IS NULL THEN {reseated('events', 'text')} ELSE t.events END"
        _copy(Move, numbers, its_rows, match_id=new_id, events=events)


def _copy(model, numbers, where, **changed):
    """One copy of the rows `t` for each number `n`; `changed` has the SQL of the columns that differ."""
    table = model._meta.db_table
    stored = (field for field in model._meta.concrete_fields if not field.generated)
    columns = [field.column for field in stored if field is not model._meta.auto_field]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f't."{column}"') for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {table} ({names}) SELECT {values} FROM {numbers}, {table} t WHERE {where}")
