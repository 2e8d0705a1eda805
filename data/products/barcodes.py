"""EAN and UPC barcodes, as digits and in photos."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_DIGITS = re.compile(r"[0-9]{8}|[0-9]{12,14}")
_SPACING = re.compile(r"[\s-]")


def looks_like_barcode(text: str) -> bool:
    """Whether it has a barcode's number of digits, be they right or mistyped."""
    return _DIGITS.fullmatch(_SPACING.sub("", text)) is not None


def read_barcode(text: str) -> str | None:
    """The barcode with the leading zeros that Open Food Facts gives it, or None if it is none."""
    digits = _SPACING.sub("", text)
    if not _DIGITS.fullmatch(digits) or not (significant := digits.lstrip("0")):
        return None
    if not (_checks_out(digits) or _expanded(digits)):
        return None
    return significant.zfill(8 if len(significant) <= 8 else 13)


def forms_of(barcode: str) -> list[str]:
    """The barcode, then its other form if it has one: a UPC-E may be filed short or in full."""
    if full := _expanded(barcode):
        return [barcode, full]
    system, body, check = barcode[1], barcode[2:-1], barcode[-1]
    middles = (
        body[:2] + body[7:] + body[2],
        body[:3] + body[8:] + "3",
        body[:4] + body[9:] + "4",
        body[:5] + body[9:],
    )
    shortened = (system + middle + check for middle in middles)
    return [barcode, *[short for short in shortened if _expanded(short) == barcode][:1]]


def barcodes_in(image: "Image") -> list[str]:
    """Each product barcode in the photo, once. QR codes and the like are passed over."""
    import zxingcpp

    on_packs = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.EANUPC)
    found = zxingcpp.read_barcodes(image.convert("L"), formats=on_packs)
    return list(dict.fromkeys(filter(None, (read_barcode(symbol.text) for symbol in found))))


def _checks_out(digits: str) -> bool:
    return (sum(map(int, digits[-1::-2])) + 3 * sum(map(int, digits[-2::-2]))) % 10 == 0


def _expanded(digits: str) -> str | None:
    """The thirteen digits that a UPC-E stands for. Its seventh says where zeros were left out."""
    if len(digits) != 8 or digits[0] not in "01":
        return None
    system, kept, pattern, check = digits[0], digits[1:6], digits[6], digits[7]
    if pattern in "012":
        body = f"{kept[:2]}{pattern}0000{kept[2:]}"
    elif pattern in "34":
        body = f"{kept[: int(pattern)]}00000{kept[int(pattern) :]}"
    else:
        body = f"{kept}0000{pattern}"
    full = f"0{system}{body}{check}"
    return full if _checks_out(full) else None
