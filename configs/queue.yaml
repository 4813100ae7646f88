# A team's own measures, and a gate: may the new model replace the one in production?
version: 1
name: queue
title: Fraud model v5, for release
about:
  Data: Simulated card payments, not real ones

data:
  test: {path: data/payments.csv.gz, window: {months: 2, ending: 2026-11}}
columns: {time: booked_on, truth: label, score: p_fraud_v5}
positive_class: fraud
threshold: 0.1
scenario: fraud
wording: {case: payment, cases: payments}
challengers:
  production: {score: p_fraud}

own_metrics:
  alerts_per_catch: {formula: (tp + fp) / tp, title: Alerts for each catch}
  strict_recall: {metric: recall, at: {fpr: 1%}}
  daily_queue: {metric: precision, at: {top: 10, per: day}, title: Fraud among each day's top ten}
metrics: [daily_queue, strict_recall]
requirements:
  - {metric: alerts_per_catch, max: 3}
  - {metric: recall, against: production, min: -0.01, evidence: interval}
