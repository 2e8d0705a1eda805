"""The swap table against the judgements of two of FoodBERT's authors."""

import json
from collections import defaultdict
from pathlib import Path

from data.foods.swaps import swap_table
from data.lines.reader import line_reader


def _judgements(folder: Path, judge: int) -> dict[str, int]:
    files = sorted(folder.glob(f"*_{judge}.json"))
    return {pair: said for file in files for pair, said in json.loads(file.read_text()).items()}


def _food_id(name: str) -> str | None:
    line = line_reader().read(name)
    return line.key if line.understood and not line.is_flavoured else None


def report_swaps(data: Path) -> None:
    first, second = (_judgements(data / "foods/substitution-judgements", n) for n in (1, 2))
    verdicts = defaultdict(list)
    for names, said in first.items():
        if second.get(names) == said:
            verdicts[tuple(map(_food_id, names.split("__")))].append(said)
    swaps = [swap for each in swap_table().values() for swap in each]
    print(f"Swaps: {len(swaps)} for {len(swap_table())} foods")
    for name, chosen in (
        ("all", swaps),
        ("those that /cook counts on", [swap for swap in swaps if swap.suits_most_dishes]),
    ):
        judged = [pair for swap in chosen if (pair := (swap.food, *swap.use)) in verdicts]
        # Several of their pairs can mean one of ours, which then needs every one accepted.
        rejected = [pair for pair in judged if not all(verdicts[pair])]
        print(
            f"  {name} ({len(chosen)}): the judges agree on {len(judged)}, and accept "
            f"{len(judged) - len(rejected)} ({1 - len(rejected) / len(judged):.0%}); not {rejected}"
        )
