"""`manille board`: open the board in a browser."""

import click

from manille import OptionError
from manille.cores import available_cores
from manille.notation.options import RawOptions

from ..flags import CONTRACT, ENDING, GAME, takes
from ..inputs import command
from ..speaking import terminal

PORT = 8460
_SEARCH_SECONDS = 3600.0  # its one user can stop a search by leaving the page


@command
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"Default: {PORT}. The browser keeps the games of each port apart.",
)
@takes("any_deal", CONTRACT, GAME, ENDING, "encoding")
def board(options: RawOptions) -> None:
    """Open the analysis board in a browser.

    It listens on this machine alone, until Ctrl-C.

    \b
    manille board
    manille board "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87." --trump H
    """
    import webbrowser  # these are slow to import, and `--help` loads this module
    from threading import Thread

    from manille.files.keys import KEYS

    from ... import serving
    from ...core.addresses import Address
    from ...core.settings import Settings
    from ...render.links import address_of

    _ = terminal().gettext
    path = address_of({key: value for key, value in options.items() if key in KEYS})

    def show(url: str) -> None:
        url = url.rstrip("/") + path
        click.echo(_("The board is at {url}", url=url) + "\n" + _("Press Ctrl-C to stop."))
        if "no_browser" not in options:
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    settings = Settings(
        address=None,
        http=Address("127.0.0.1", options["port"]),
        workers=available_cores(),
        max_seconds=_SEARCH_SECONDS,
        grace_seconds=0,
    )
    try:
        serving.serve(settings, show)
    except OptionError as error:
        if error.message.id != "port_in_use":
            raise
        url = f"http://{settings.http}{path}"
        raise OptionError.of("board_port_in_use", "port", address=url) from None
