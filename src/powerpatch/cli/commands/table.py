from itertools import groupby
from typing import Annotated

from typer import Argument

from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import show, show_json, show_table
from powerpatch.narration.levels import placement
from powerpatch.rules.tables.lookup import look_up

app = Commands()


@app.add()
def table(
    call: Invocation,
    query: Annotated[
        list[str] | None,
        Argument(help="A table's name, then a PL, a measure or words; each can be left out."),
    ] = None,
) -> None:
    """Look something up in the nine PL tables: table speed, table 3 tons, table tank."""
    rows = look_up(" ".join(query or ()))
    if call.as_json:
        found = [
            {"table": row.scale, "level": row.level, "text": row.text, "between": row.between}
            for row in rows
        ]
        show_json({"rows": found})
    elif rows[0].measured:
        for row in rows:
            show(placement(row))
            for level in row.between or (row.level,):
                show(f"  PL {level}: {row.scale.rows[level]}")
    else:
        for scale, some in groupby(rows, lambda row: row.scale):
            show_table(("PL", scale.heading), ((str(row.level), row.text) for row in some))
