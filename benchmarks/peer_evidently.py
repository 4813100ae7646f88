"""Evidently's classification preset, from a CSV to an HTML page."""

import sys

import pandas as pd
from evidently import BinaryClassification, DataDefinition, Dataset, Report
from evidently.presets import ClassificationPreset

task = BinaryClassification(target="truth", prediction_probas="score", pos_label=1)
data = Dataset.from_pandas(pd.read_csv(sys.argv[1]), DataDefinition(classification=[task]))
Report([ClassificationPreset()]).run(data).save_html(sys.argv[2])
