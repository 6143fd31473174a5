from contextlib import nullcontext
from uuid import uuid4

import pytest
from django.db import (
    DatabaseError,
    IntegrityError,
    OperationalError,
    close_old_connections,
    connection,
    connections,
    transaction,
)

from games.models import Move
from players.models import Player
from uno13_api.lib.prepared import Named, Prepared, execute, loaded, unsaved, write

pytestmark = pytest.mark.django_db(transaction=True)

BY_ID = Prepared(lambda: Player.objects.filter(pk=Named("id")))


@pytest.fixture
def anna():
    return Player.objects.create_user("Ānna", default_orders={"forced": True})


def prepared_on_the_server():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_prepared_statements")
        return cursor.fetchone()[0]


def test_a_loaded_row_is_what_the_orm_gives_and_can_be_saved(anna):
    ours, theirs = loaded(Player, BY_ID.first(id=anna.id)), Player.objects.get()
    assert vars(ours.__dict__.pop("_state")) == vars(theirs.__dict__.pop("_state"))
    assert vars(ours) == vars(theirs)

    again = loaded(Player, BY_ID.first(id=anna.id))
    again.display_name = "Anna"
    again.save()
    assert Player.objects.get().display_name == "Anna"


def test_an_unsaved_row_is_what_the_orm_makes():
    values = {"match_id": uuid4(), "version": 3, "type": "draw", "events": []}
    ours, theirs = unsaved(Move, **values), Move(**values)
    assert (ours._state.adding, ours._state.db) == (theirs._state.adding, theirs._state.db)
    assert {**vars(ours), "_state": None} == {**vars(theirs), "_state": None}


def test_a_query_runs_for_each_set_of_values(anna):
    found = BY_ID.rows_for_each([{"id": uuid4()}, {"id": anna.id}, {"id": anna.id}])
    assert found == [[], *[BY_ID.rows(id=anna.id)] * 2]


def test_a_moment_is_compared_as_the_orm_compares_it(anna):
    made_by = Prepared(lambda: Player.objects.filter(created_at__lte=Named("at")).values_list("pk"))
    assert made_by.rows(at=anna.created_at) == [[anna.id]]
    assert made_by.rows(at=anna.created_at - anna.created_at.resolution) == []


def test_values_are_bound_by_name_whatever_their_order_in_the_sql(anna):
    query = Prepared(
        lambda: Player.objects.filter(username=Named("name"), pk=Named("id"), email="", revision__gte=0).values_list(
            "pk"
        )
    )
    assert query.rows(name="Ānna", id=anna.id) == query.rows(id=anna.id, name="Ānna") == [[anna.id]]
    assert query.rows(name="Anna", id=anna.id) == []
    with pytest.raises(KeyError, match="name"):
        query.rows(id=anna.id)


def test_a_statement_runs_on_after_a_rollback_and_on_a_new_connection(anna):
    def still_works():
        assert [BY_ID.first(id=anna.id) is not None for _ in range(3)] == [True] * 3

    still_works()
    with pytest.raises(DatabaseError), transaction.atomic():
        execute(connection, "SELECT * FROM nowhere", [])
    still_works()
    connection.close()
    still_works()


def test_a_transaction_that_begins_with_such_a_statement_is_one(anna):
    def rename_and_fail():
        with transaction.atomic():
            execute(connection, "UPDATE players_player SET display_name = %s", ["100% 'new'"])
            assert Player.objects.get().display_name == "100% 'new'"
            execute(connection, "UPDATE players_player SET username_key = %s", [None])

    with pytest.raises(IntegrityError, match="player_username_has_key"):
        rename_and_fail()
    assert Player.objects.get().display_name == "Ānna"


RENAME = "UPDATE players_player SET display_name = %s"


@pytest.mark.parametrize("nested", [False, True])
def test_a_write_that_fails_undoes_its_transaction_and_announces_nothing(anna, nested):
    announced = []

    def rename_and_fail():
        with transaction.atomic():
            transaction.on_commit(lambda: announced.append("renamed"))
            write(connection, RENAME, ["Anna"])
            write(connection, "UPDATE players_player SET username_key = %s", [None])

    with transaction.atomic() if nested else nullcontext(), pytest.raises(IntegrityError, match="username_has_key"):
        rename_and_fail()
    assert (Player.objects.get().display_name, announced) == ("Ānna", [])


def test_a_write_is_seen_by_what_follows_it_and_stored_only_by_a_commit(anna):
    for name, keep in [("Kept", True), ("Dropped", False)]:
        with transaction.atomic():
            write(connection, RENAME, ["Seen"])
            assert Player.objects.get().display_name == "Seen"
            write(connection, RENAME, [name])
            transaction.set_rollback(not keep)
        assert Player.objects.get().display_name == "Kept"


@pytest.mark.services
def test_a_lost_connection_is_djangos_error_and_is_then_replaced(anna):
    with pytest.raises(OperationalError):
        execute(connection, "SELECT pg_terminate_backend(pg_backend_pid())", [])
    with pytest.raises(OperationalError):
        BY_ID.first(id=anna.id)
    close_old_connections()
    assert BY_ID.first(id=anna.id)


@pytest.mark.services
def test_only_these_statements_are_prepared(anna):
    connection.close()
    for _ in range(10):
        BY_ID.first(id=anna.id)
        Player.objects.get(pk=anna.id)
    assert prepared_on_the_server() == 1


@pytest.mark.services
@pytest.mark.parametrize("change", ["display_name TYPE text", "display_name TYPE varchar(999)", "revision TYPE bigint"])
def test_a_statement_outlives_a_change_of_a_columns_type(anna, change):
    before = BY_ID.first(id=anna.id)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE players_player ALTER {change}")
        assert BY_ID.first(id=anna.id) == before
        transaction.set_rollback(True)


@pytest.mark.services
def test_a_statement_whose_parameters_no_longer_fit_is_unavailable_once():
    insert = "INSERT INTO migrated VALUES (%s)"
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE migrated (note text)")
        execute(connection, insert, ["{}"])
        cursor.execute("ALTER TABLE migrated ALTER note TYPE jsonb USING note::jsonb")
    with pytest.raises(OperationalError):
        execute(connection, insert, ["{}"])
    close_old_connections()
    execute(connection, insert, ["{}"])
    assert execute(connection, "SELECT count(*) FROM migrated", []) == [(2,)]
    execute(connection, "DROP TABLE migrated", [])


@pytest.mark.services
def test_a_thread_may_go_back_and_forth_between_two_connections(db):
    first, second = connections["default"], connections.create_connection("default")
    try:
        answers = [execute(each, "SELECT %s::int + 1", [1]) for each in (first, second, first, second)]
    finally:
        second.close()
    assert answers == [[(2,)]] * 4
