"""What a person can ask for. Commands, buttons and sentences all become one of these."""

# ruff: noqa: F403
from bot.conversation.requests.base import *
from bot.conversation.requests.diet import *
from bot.conversation.requests.difficulty import *
from bot.conversation.requests.dishes import *
from bot.conversation.requests.flavours import *
from bot.conversation.requests.general import *
from bot.conversation.requests.household import *
from bot.conversation.requests.pantry import *
from bot.conversation.requests.planning import *
