# The showcase: simulated card payments, and an audit with something to find.
version: 1
name: fraud
title: Card fraud model, October and November 2026
about:
  Data: Simulated card payments, not real ones
  Model: fraud-score 4.2 (simulated)

data:
  test:
    path: data/payments.csv.gz
    window: {months: 2, ending: 2026-11}
  validation: data/payments-validation.csv.gz      # thresholds are chosen here
columns: {id: payment_id, time: booked_on, truth: label, score: p_fraud}
positive_class: fraud
threshold: {by: risk_tier, values: {high: 0.4}, default: 0.5}
max_flag_rate: 0.05              # what the review team can handle

scenario: fraud
wording: {case: payment, cases: payments}
costs: {fp: 5, fn: {column: amount}, currency: USD}
meanings:
  fp: A good customer's card is declined
  fn: A fraudulent payment goes through

slices: [region]
requirements:
  - {metric: recall, min: 0.75}
  - {metric: fpr, max: 0.04, evidence: interval}
