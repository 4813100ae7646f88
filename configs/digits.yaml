# Ten classes, with a probability for each. Credits: data/CREDITS.md
version: 1
name: digits
title: Handwritten digit reader
about:
  Model: Logistic regression, judged on cases it was not trained on
  Data: Optical Recognition of Handwritten Digits (Alpaydin and Kaynak)

data: {test: data/digits.csv}
columns:
  truth: digit
  prediction: read_as
  probabilities: {0: p0, 1: p1, 2: p2, 3: p3, 4: p4, 5: p5, 6: p6, 7: p7, 8: p8, 9: p9}

scenario: balanced
metrics: [accuracy, macro_f1, mcc]
requirements:
  - {metric: accuracy, min: 0.95}
  - {metric: recall, each_class: true, min: 0.90}
