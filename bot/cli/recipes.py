"""Commands that move data in and out."""

import sys
from typing import Annotated

import typer

from bot.cli.output import print_json
from data.errors import LarderError

app = typer.Typer()


@app.command()
def export(
    user: Annotated[int | None, typer.Option(help="A Telegram user id; 0 is the terminal.")] = None,
    recipes: Annotated[bool, typer.Option("--recipes", help="The imported catalogue.")] = False,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Print everything stored on one person as JSON, or the catalogue as JSON Lines."""
    from bot.settings import load_settings
    from data.store.catalogue import Catalogue
    from data.store.personal_data import personal_data
    from data.store.store import Store

    if recipes == (user is not None):
        raise LarderError("Give either --user ID or --recipes.")
    home = load_settings().home
    if user is None:
        sys.stdout.buffer.writelines(
            recipe.to_json() + b"\n" for recipe in Catalogue(home).recipes()
        )
    else:
        print_json(**personal_data(Store(home), user))
