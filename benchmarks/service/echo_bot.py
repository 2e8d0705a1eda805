"""The least that a durable bot can do: one synced write, then an echo. Takes a URL and a file."""

import sqlite3
import sys

from telegram import Update
from telegram.ext import Application, MessageHandler, filters

from tests.support.bot_api import TOKEN

url, file = sys.argv[1:]
database = sqlite3.connect(file, isolation_level=None)
database.executescript(
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE seen (text)"
)


async def echo(update: Update, context: object) -> None:
    if update.message and update.message.text:
        database.execute("INSERT INTO seen VALUES (?)", (update.message.text,))
        await update.message.reply_text(update.message.text)


application = (
    Application.builder()
    .token(TOKEN)
    .base_url(f"{url}/bot")
    .base_file_url(f"{url}/file/bot")
    .build()
)
application.add_handler(MessageHandler(filters.TEXT, echo))
application.run_polling()
