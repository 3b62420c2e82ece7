import webbrowser
from typing import Annotated

from typer import Option, Typer

from powerpatch.cli import options
from powerpatch.cli.output import remark, show, show_json

app = Typer()


@app.command()
def serve(
    port: Annotated[
        int | None, Option(min=0, max=65535, help="By default 8717, or any that is free.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
    overrides: options.Set = None,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Open the table in a browser."""
    from powerpatch.campaign.library import open_campaign
    from powerpatch.web.keys import gm_key
    from powerpatch.web.server import listen, run
    from powerpatch.web.session import Session

    house_rules = options.house_rules(overrides)
    with listen(port) as listener:
        session = Session(open_campaign(path, create=True), gm_key())
        session.campaign.house_rules = house_rules
        link = session.gm_link(listener.getsockname()[1])

        def announce() -> None:
            if as_json:
                show_json({"url": link, "campaign": str(session.campaign.path)})
            else:
                show(f"The table is open at {link}")
            remark(f"Saving to {session.campaign.path}. Press Ctrl+C to stop.")
            if not no_browser:
                webbrowser.open(link)

        run(session, listener, announce)
