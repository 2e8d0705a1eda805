"""The tagger cuts at each new thought. Not every thought is a request of its own."""

from bot.language.clause import Clause
from bot.language.diets import diet
from bot.language.vocabulary import is_filler
from models.intents.sentence import Role

_CHATTER = ("remark", "greeting", "thanks")
_LIMITS = ("cook", "refine")
_TAKES_LIMITS = (*_LIMITS, "week", "menu", "plan_swap", "menu_swap", "buy", "easier", "harder")
_TAKES_A_LIST = ("add", "have", "remove", "list_add", "list_missing", "list_remove", "in_stock")
_ABOUT_THE_GUESTS = ("guest_diet", "servings", "scale")
# Beside a clearer request, a clause must be surer than one that stands alone.
_SURE_BESIDE_ANOTHER = 0.6


def joined(clauses: list[Clause]) -> list[Clause]:
    if len(clauses) == 1:
        return clauses
    whole: list[Clause] = []
    for clause in clauses:
        while whole and (host := _host(whole[-1], clause)):
            clause = whole.pop().followed_by(clause, host)
        whole.append(clause)
    requests = [clause for clause in whole if clause.intent not in _CHATTER] or whole[:1]
    for clause in requests:
        if _is_unsure(clause) and _is_only_foods(clause):
            clause.intent = "add"
            clause.certainty = _SURE_BESIDE_ANOTHER
        elif _is_unsure(clause) and not any(clause.roles) and not all(map(_is_unsure, requests)):
            clause.certainty = 0
    return requests


def _is_unsure(clause: Clause) -> bool:
    return clause.certainty < _SURE_BESIDE_ANOTHER


def _is_only_foods(clause: Clause) -> bool:
    others = [at for at, role in enumerate(clause.roles) if role != Role.THING]
    return any(word.food for word in clause.words) and is_filler(clause.plain(others))


def _host(one: Clause, other: Clause) -> Clause | None:
    """Of two neighbours that make one request, the one whose intent it has."""
    if one.intent in _TAKES_A_LIST and (
        other.intent == "also" or (_is_only_foods(other) and other.intent not in _TAKES_A_LIST)
    ):
        return one if other.intent == "also" or _is_unsure(other) else None
    if one.intent == other.intent in ("week", "menu"):
        return max(one, other, key=lambda clause: clause.certainty)
    for host, aside in ((one, other), (other, one)):
        if host.intent == "menu" and aside.intent in _ABOUT_THE_GUESTS:
            _refuse_foods(aside)
            return host
        is_a_limit = aside.intent in _LIMITS or (_is_unsure(aside) and aside.has(Role.DETAIL))
        is_weaker = _is_unsure(host) and aside.certainty > host.certainty
        is_later_listing = aside is other and aside.intent == "cook" and host.intent != "cook"
        if host.intent in _TAKES_LIMITS and is_a_limit and not is_weaker:
            return None if is_later_listing and not any(aside.roles) else host
    return None


def _refuse_foods(guests: Clause) -> None:
    """What a guest cannot have is a limit of their menu."""
    for run in guests.runs(Role.THING):
        if not diet(guests.plain(run)):
            guests.roles[run[0] : run[-1] + 1] = [Role.UNWANTED] * len(run)
