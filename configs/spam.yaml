# Ten made-up mails, few enough to check every number by hand.
version: 1
name: spam
title: Spam filter, ten mails
about: {Data: A made-up teaching example}

data: {test: data/spam.csv}
columns: {truth: label, prediction: decision}
rename: {1: spam, 0: wanted}
positive_class: spam

scenario: spam                   # a false alarm is the worse error
costs: {fp: 10, fn: 1}
