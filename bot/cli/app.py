import errno
import os
import sys

import typer

from bot.cli import importing, kitchen, photos, recipes, serving, upkeep
from data.errors import LarderError

app = typer.Typer(
    help="Knows what is in your kitchen and tells you what to cook.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # Typer's tracebacks show local variables, one of which is the token.
    pretty_exceptions_enable=False,
)
for group in (serving, kitchen, importing, recipes, photos, upkeep):
    app.add_typer(group.app)


def main() -> None:
    os.umask(0o077)  # pantries and allergies are private
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        app()
    except LarderError as error:
        sys.exit(str(error))
    except OSError as error:
        if error.filename is None and error.errno != errno.ENOSPC:
            raise
        sys.exit(f"{error.filename or 'Cannot write'}: {error.strerror}.")
