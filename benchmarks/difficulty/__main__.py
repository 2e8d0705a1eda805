import argparse
from pathlib import Path

from benchmarks.difficulty import neighbours, published, speed, tagging
from benchmarks.difficulty.corpora import labelled

PARTS = ("tagger", "published", "neighbours", "speed")

parser = argparse.ArgumentParser(description="Measure the difficulty tagger, /easier and /menu.")
parser.add_argument("data", type=Path)
parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
parser.add_argument("--home", type=Path, help="a Larder folder with the archive already imported")

# Indexing spawns processes, which import this module again.
if __name__ == "__main__":
    options = parser.parse_args()
    data, parts = options.data, options.only or PARTS
    bbc = labelled(data / "recipes/bbc-good-food")
    if "tagger" in parts or "neighbours" in parts:
        taggers = tagging.fold_taggers(bbc)
    if "tagger" in parts:
        tagging.report(data, bbc, taggers)
    if "published" in parts:
        published.report(bbc)
    if "neighbours" in parts:
        neighbours.report(data, bbc, taggers)
    if "speed" in parts:
        speed.report(data, bbc, options.home)
