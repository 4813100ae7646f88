# This year's accounts, whose outcomes take a year. The file does hold them: they are not read
# here, and the example `credit` shows how they turned out. Credits: data/CREDITS.md
version: 1
name: pending
title: Card scorecard, before the outcomes
about:
  Data: Credit card clients in Taiwan, 2005 (Yeh), with the outcomes hidden
  Costs: Assumed, for illustration

data:
  test: {path: data/credit.csv.gz, outcomes: pending}
  reference: data/credit-development.csv.gz      # its labels say what a score means
columns: {id: id, truth: outcome, score: pd}
positive_class: bad
threshold: 0.5

scenario: credit
costs: {fp: 4000, fn: 12000, currency: TWD}
slices: [education]

requirements:
  - {metric: gini, min: 0.45}                    # waits for the outcomes
  - {metric: flag_rate, max: 0.15}
  - {metric: psi, max: 0.1}
