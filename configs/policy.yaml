# A team's policy. Each model's spec extends it, so one pull request moves the bar for all.
version: 1
scenario: fraud
wording: {case: payment, cases: payments}
judge_by: conclusion           # the default; a spec that sets `rules` then shows as an override
max_flag_rate: 0.05
requirements:
  - {id: catch-rate, metric: recall, min: 0.75}
  - {id: false-alarms, metric: fpr, max: 0.04, evidence: interval}
  - {id: every-region, metric: recall, each: region, min: 0.60}
checks:
  low_support: {min_cases: 50, severity: fail}
  regression: {severity: fail}
review: {every_days: 90, sample: 40}
report: {attach: true}
