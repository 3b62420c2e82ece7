import sys
import webbrowser
from typing import Annotated

from typer import Option

from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import remark, show, show_json

app = Commands()


@app.add()
def serve(
    call: Invocation,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="By default 8717, or any that is free.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
    lan: Annotated[
        bool, Option("--lan", help="Let players join from this network. It is not encrypted.")
    ] = False,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address of a tunnel or proxy to this table.")
    ] = None,
) -> None:
    """Open the table in a browser."""
    from powerpatch.campaign.seats.seating import ready_seats
    from powerpatch.web.access.addresses import NetworkReach, read_public_url
    from powerpatch.web.access.keys import gm_key, warning_about
    from powerpatch.web.server import listen, run
    from powerpatch.web.session import Session, seat_link

    reach = NetworkReach(lan, "" if public_url is None else read_public_url(public_url))
    with listen(port, lan) as listener:
        session = Session(call.campaign(create=True), gm_key(), reach)
        bound = listener.getsockname()[1]
        link, origin = session.gm_link(bound), reach.origins(bound)[0]
        seats = [] if reach.is_local else ready_seats(session.campaign)
        links = {seat.name: seat_link(origin, seat) for seat in seats}

        def announce() -> None:
            if call.as_json:
                show_json({"url": link, "campaign": str(session.campaign.path), "seats": links})
            else:
                _show_seats(links)
                show(f"The table is open at {link}")
            if lan:
                remark("Players on this network can join. Its traffic is not encrypted.")
            if not reach.is_local and (warning := warning_about(session.gm_key)):
                remark(warning)
            saving = session.campaign.database.obstacle() or f"Saving to {session.campaign.path}."
            remark(f"{saving} Press Ctrl+C to stop.")
            if not no_browser:
                webbrowser.open(link if reach.is_local else session.gm_link(bound, "/seats"))

        run(session, listener, announce)


def _show_seats(links: dict[str, str]) -> None:
    import segno

    for name, link in links.items():
        show(f"{name} joins at {link}")
        if sys.stdout.isatty() and "utf" in sys.stdout.encoding.lower():
            segno.make(link, micro=False).terminal(compact=True, border=2)
