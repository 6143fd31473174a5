"""How much work the database does for a call, which unlike time does not depend on the machine."""

from django.db import connection


def rows_read(call):
    """The rows that PostgreSQL looks at, kept or not, for the call's SELECTs. They are run again under EXPLAIN."""
    return round(sum(_rows_under(plan) for plan in plans_of(call)))


def plans_of(call):
    selects = []

    def note(execute, sql, parameters, many, context):
        if sql.lstrip("(").startswith("SELECT"):
            selects.append((sql, parameters))
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(note):
        call()
    with connection.cursor() as cursor:
        for sql, parameters in selects:
            cursor.execute(f"EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON) {sql}", parameters)
            yield cursor.fetchone()[0][0]["Plan"]


def _rows_under(node):
    counts = ("Actual Rows", "Rows Removed by Filter", "Rows Removed by Index Recheck")
    # A look-up that finds nothing is work too.
    own = node["Actual Loops"] * max(1, sum(node.get(each, 0) for each in counts)) if "Relation Name" in node else 0
    return own + sum(map(_rows_under, node.get("Plans", ())))
