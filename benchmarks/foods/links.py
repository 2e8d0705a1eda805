"""How many of the archive's lines link to a food, and get grams."""

import random
from collections import Counter
from collections.abc import Sequence

from data.lines.reader import line_reader


def report(lines: Sequence[str]) -> None:
    """Every line that is not blank counts, even a heading or a piece of equipment."""
    counts: Counter[str] = Counter()
    for text, count in Counter(lines).items():
        line = line_reader().read(text)
        counts["linked"] += count * bool(line.food and line.food.kind != "nonfood")
        counts["understood"] += count * line.understood
        if line.quantity is not None:
            counts["amount"] += count
            counts["grams"] += count * bool(line.grams)
    print(f"  linked to a food          {counts['linked'] / len(lines):.2%}")
    print(f"  every word understood     {counts['understood'] / len(lines):.2%}")
    print(f"  grams, given an amount    {counts['grams'] / counts['amount']:.2%}")


def print_sample(lines: Sequence[str], seed: int, count: int = 300) -> None:
    """Random links, for someone to check."""
    shuffled = random.Random(seed).sample(lines, min(len(lines), 2 * count))
    linked = [line for line in map(line_reader().read, shuffled) if line.food][:count]
    for line in linked:
        print(f"{line.text}\t{line.key}")
