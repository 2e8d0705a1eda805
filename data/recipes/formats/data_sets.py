"""Data sets whose columns are the usual ones but for a few."""

from data.recipes.cells import Record, record_of


def bbc_good_food(record: Record) -> Record:
    # A recipe is listed under many categories. They are left out, so that its copies are equal.
    times = record_of(record.get("times"))
    return record | {
        "prep time": times.get("preparation"),
        "cook time": times.get("cooking"),
        "difficulty": record["difficult"],
        "rating": record["rattings"],
        "rating_count": record.get("votecount"),
        "source": "BBC Good Food",
    }


def jamie_oliver(record: Record) -> Record:
    return record | {"source": "Jamie Oliver"}


def epicurious(record: Record) -> Record:
    return record | {"image": record["imagename"], "source": "Epicurious"}
