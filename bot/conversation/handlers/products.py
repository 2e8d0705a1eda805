from bot.conversation import requests
from bot.conversation.reply import Button, Reply, bold, italic, link
from bot.conversation.turn import Turn, handle
from bot.conversation.views.warnings import warnings
from bot.conversation.views.wording import allergen_name, dotted, listed, shortened
from data.kitchen import Diet
from data.products.barcodes import read_barcode
from data.products.product import Product
from engine.products import purchase_of, verdict_on

_PRODUCT_PAGES = "https://world.openfoodfacts.org/product/"
_NOT_LISTED = "not listed"


@handle.register
async def look_up_barcode(request: requests.LookUpBarcode, turn: Turn) -> Reply:
    barcode = read_barcode(request.barcode)
    if barcode is None:
        return Reply.of("Those digits are not a valid barcode. Check them, or send a photo of it.")
    found = await turn.services.products.look_up(barcode)
    if found is None:
        return Reply.of(
            f"Open Food Facts has nothing on {barcode}. Type the food's name to add it yourself."
        )
    reply = _product_card(found.product, turn.kitchen.diet)
    if found.may_be_outdated:
        reply.line(italic("This is a saved copy, so it may be out of date."))
    if purchase := purchase_of(found.product):
        reply.row(Button(f"Add {shortened(purchase.text, 40)}", requests.AddFoods(purchase.text)))
    return reply


def _product_card(product: Product, diet: Diet) -> Reply:
    reply = Reply()
    for warning in warnings(verdict_on(product, diet)):
        reply.line(bold(warning))
    reply.line(bold(product.name or f"Product {product.barcode}"))
    if pack := dotted(product.brand, product.size):
        reply.line(pack)
    reply.line(f"Nutri-Score: {product.nutri_score or _NOT_LISTED}")
    reply.line(f"Environmental score (Eco-Score): {product.environmental_score or _NOT_LISTED}")
    for heading, allergens in (("Allergens", product.allergens), ("Traces", product.traces)):
        reply.line(f"{heading}: {listed(map(allergen_name, allergens)) or _NOT_LISTED}")
    source = link("Open Food Facts", _PRODUCT_PAGES + product.barcode)
    return reply.line("From ", source, " contributors (ODbL). Check the label.")
