# An audit of real predictions. Credits: data/CREDITS.md
version: 1
name: screening                  # reports go to reports/<name>/<edition>/
title: Breast cancer screening model
about:                           # free text for page one
  Model: Logistic regression, judged on cases it was not trained on
  Data: Wisconsin breast cancer data (Wolberg, Street and Mangasarian)

data:
  test: data/screening.csv       # the rows that are judged, relative to this file
columns:
  id: patient
  truth: diagnosis
  prediction: decision           # the model's decision
  score: p_malignant             # optional: adds curves and threshold advice
positive_class: malignant        # the class that the model looks for
threshold: 0.5

scenario: screening              # a miss is the worse error
wording: {positive: patient with cancer, positives: patients with cancer}
costs: {fp: 1, fn: 20}           # illustrative weights; add currency: USD for money

requirements:                    # `reportgen explain` lists the metrics
  - {metric: recall, min: 0.90}
  - {metric: specificity, min: 0.90, evidence: interval}   # the whole interval must clear the bar
