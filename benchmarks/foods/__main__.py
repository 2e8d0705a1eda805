import argparse
from pathlib import Path

from benchmarks.foods import calories, corpora, flags, lines, links
from data.lines.reader import line_reader
from models.names.tagger import WEIGHTS
from models.names.training import train

parser = argparse.ArgumentParser(description="Measure the line reader and the food table.")
parser.add_argument("data", type=Path)
parser.add_argument("--tuning", action="store_true", help="use the tuning half instead")
parser.add_argument("--sample", type=int, metavar="SEED", help="print 300 random links, and stop")
parser.add_argument("--retrain", action="store_true", help="retrain the name tagger, and stop")
options = parser.parse_args()
data, tuning = options.data, options.tuning

if options.retrain:
    train((line.text, line.name) for line in corpora.labelled_lines(data, tuning=True)).save(
        WEIGHTS
    )
    raise SystemExit
if options.sample is not None:
    links.print_sample(corpora.archive_lines(data, tuning=tuning), options.sample)
    raise SystemExit

labelled = corpora.labelled_lines(data, tuning=tuning)
print(f"{len(labelled):,} distinct labelled lines")
ours = lines.report("Larder", lines.larder(), labelled)
theirs = lines.report("ingredient-parser-nlp", lines.ingredient_parser_nlp(), labelled)
print(f"  Larder is {ours / theirs:.1f} times as fast")
lines.report("rules alone", lines.rules_alone(), labelled)
lines.report("CRF alone", lines.crf_alone(), labelled)
strange = [line for line in labelled if not line_reader().read(line.text).understood]
print(f"The {len(strange):,} of them with a word that the rules do not know")
lines.report("rules alone", lines.rules_alone(), strange)
lines.report("CRF alone", lines.crf_alone(), strange)

archive = corpora.archive_lines(data, tuning=tuning)
print(f"{len(archive):,} lines of the archive")
links.report(archive)
print("BBC Good Food")
calories.report(corpora.bbc_rows(data, tuning=tuning))
print("Flags against the Open Food Facts taxonomy")
flags.report_taxonomy(data)
print("Flags against BBC Good Food's collections")
flags.report_collections(corpora.bbc_rows(data, tuning=tuning))
