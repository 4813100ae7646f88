# A model against people who disagree. The target is assumed. Credits: data/CREDITS.md
version: 1
name: votes
title: Is this sentence of a review negative?
about:
  Model: flan-t5-base
  Data: Product reviews (Hu and Liu), rated for the VADER study (Hutto and Gilbert)

data: {test: data/votes.csv.gz}
columns:
  id: id
  truth: [vote1, vote2, vote3, vote4]      # one column for each vote
  prediction: answer
answers: {ignore: [case, punctuation]}
rename: {positive: other, neutral: other}
task: multiclass                           # neither class is the one to look for
wording: {case: sentence, cases: sentences}

requirements:
  - {metric: accuracy, min: 0.97}
