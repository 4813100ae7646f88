# A scheduled audit on simulated payments. Each run adds an edition to the history:
#   reportgen run configs/fraud-monthly.yaml --var month=2026-09
#   reportgen run configs/fraud-monthly.yaml --var month=2026-10
version: 1
extends: policy.yaml
vars: {month: 2026-10}
name: fraud-monthly
edition: ${month}
title: Card fraud model, ${month}
about:
  Data: Simulated card payments, not real ones

data:
  test: {path: data/payments.csv.gz, window: {months: 1, ending: "${month}"}}
  previous: {path: data/payments.csv.gz, window: {months: 1, ending: "${month-1}"}, optional: true}
  train: data/payments-validation.csv.gz
columns: {id: payment_id, time: booked_on, truth: label, score: p_fraud}
positive_class: fraud
threshold: 0.1
costs: {fp: 5, fn: {column: amount}, currency: USD}

slices: [region, risk_tier]
period: week
challengers:
  v5: {score: p_fraud_v5}
history: ../reports/fraud-monthly/*/report.json

requirements:
  - {metric: precision, min: 0.60, waive: {reason: The review team has spare capacity, until: 2027-03-31}}
review: {last: 2026-11-02, by: Risk analytics}
