# Every alert was checked, and a few of the rest. Credits: data/CREDITS.md
version: 1
name: alerts
title: Early warnings on card accounts
about:
  Data: Credit card clients in Taiwan, 2005 (Yeh). Most of the real outcomes were hidden for this example.
  Costs: Assumed, for illustration

data:
  test:
    path: data/credit.csv.gz                    # every account, with its score
    labels: {path: data/alerts-checked.csv}     # the accounts that were checked
    sampled_by: []                              # at random, among the alerts and among the rest
columns: {id: id, truth: checked, score: pd}
positive_class: bad
threshold: 0.5

wording: {case: account, cases: accounts}
costs: {fp: 4000, fn: 12000, currency: TWD}
slices: [education]
requirements:
  - {metric: recall, min: 0.25}
  - {metric: flag_rate, max: 0.3}
