import re
from pathlib import Path

import pytest
import typer

from bot.app import conversation
from bot.cli.app import app
from bot.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_chat_command_is_in_help_and_the_docs(chat):
    shown, manual = chat.say("/help").text, page("using.md")
    assert [
        c.name
        for c in conversation.commands
        if not all(re.search(rf"/{c.name}\b", t) for t in (shown, manual))
    ] == []


def test_every_shell_command_is_in_the_docs():
    commands = typer.main.get_command(app).commands
    names = [*commands, *(f"train {name}" for name in commands["train"].commands)]
    assert [name for name in names if f"`larder {name}" not in page("command-line.md")] == []


def test_every_setting_is_in_the_docs():
    names = [
        field.validation_alias or f"LARDER_{name.upper()}"
        for name, field in Settings.model_fields.items()
    ]
    assert [name for name in names if f"`{name}`" not in page("hosting.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_between_pages_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
