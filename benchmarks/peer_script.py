"""The script that reportgen replaces: pandas and scikit-learn, from a CSV to an HTML page."""

import base64
import io
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from sklearn import metrics

table = pd.read_csv(sys.argv[1])
report = metrics.classification_report(table.truth, table.prediction)
figure, (matrix, roc, precision_recall) = plt.subplots(1, 3, figsize=(15, 4))
metrics.ConfusionMatrixDisplay.from_predictions(table.truth, table.prediction, ax=matrix)
metrics.RocCurveDisplay.from_predictions(table.truth, table.score, ax=roc)
metrics.PrecisionRecallDisplay.from_predictions(table.truth, table.score, ax=precision_recall)
picture = io.BytesIO()
figure.savefig(picture, format="png")
encoded = base64.b64encode(picture.getvalue()).decode()
Path(sys.argv[2]).write_text(f'<pre>{report}</pre><img src="data:image/png;base64,{encoded}">')
