from bot.conversation.message import Attachment
from bot.conversation.turn import Turn
from data.errors import LimitError

# The most that Telegram lets a bot download.
MAX_ATTACHMENT_BYTES = 20 * 2**20


async def contents_of(turn: Turn, attachment: Attachment) -> bytes:
    """The size that comes with a file is optional, so it is checked again afterwards."""
    is_small = attachment.size_bytes <= MAX_ATTACHMENT_BYTES
    contents = await turn.services.download(attachment.reference) if is_small else b""
    if not is_small or len(contents) > MAX_ATTACHMENT_BYTES:
        raise LimitError(
            f"That file is over {MAX_ATTACHMENT_BYTES // 2**20} MB, which is the most I take."
        )
    return contents
