# An LLM judge on every case, corrected by a few labels from people. Credits: data/CREDITS.md
version: 1
name: judge
title: A small model, an LLM judge and 150 labels from people
about:
  Model: flan-t5-small, with examples in its prompt. The judge is flan-t5-base.
  Data: Product reviews (Hu and Liu), rated for the VADER study (Hutto and Gilbert)
  Labels: All 500 sentences were rated. For this example, 350 of the labels are hidden at random.

data:
  test:
    path: data/prompts.csv.gz
    labels: {path: data/judge-labels.csv}
    sampled_by: []                 # the labelled sentences are a plain random sample
columns: {id: id, truth: person, prediction: small_examples, proxy: base_choice}
positive_class: negative
wording: {case: sentence, cases: sentences}
requirements:
  - {metric: recall, min: 0.7}
