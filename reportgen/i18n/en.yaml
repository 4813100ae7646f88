# Slots such as {share:pct} are filled by locale.py. Every language has the same messages.
# files.py explains the conventions, and plurals.py the forms of {n:plural:case|cases}.
conventions:
  locale: en_US
  tag: en
  sentence_joiner: " "
  quotes: [“, ”]
  lowercase_metrics: true
  proper_names: [Brier, Gini]
verdicts:
  pass: Passes
  warn: Passes, with warnings
  inconclusive: Not proven
  fail: Does not pass
  aimless_pass: No target set
  aimless_warn: "No target set; warnings"
  pending_pass: "No failure so far"
  pending_warn: "No failure so far, with warnings"
statuses:
  pass: Met
  warn: Warning
  inconclusive: Not proven
  fail: Not met
  waived: Waived
  skipped: Skipped
  pending: Pending
  in_doubt: "Met, but in doubt"
  met_unproven: "Met, not proven"
  missed_in_real_use: Not met in real use
  close_in_real_use: Borderline in real use
  missed_on_test: Not met on the test
  by_chance: "Missed, within chance"
sections:
  contents: Contents
  checklist: Requirements and checks
  matrix: Confusion matrix
  metrics: Metrics
  classes: Class by class
  costs: Costs
  discovery: Weak spots
  threshold: Where to set the threshold
  hand_over: What goes to a person
  scores: The scores
  bands: Bands of the score
  benefit: Calibration and net benefit
  stability: Have the scores moved?
  fairness: Fairness
  slices: Where it fails
  comparisons: Better or worse
  data: The data
  appendix: Appendix
  provenance: Provenance and sign-off
  options: "The change to make"
  annotators: "How far people agree"
  proxy: "How good is the stand-in label?"
  answers: "What it decided"
  annex: "Annex, for the auditor"
terms:
  rose: rose
  fell: fell
  counted: "{n:count} {what}"
  positives: "{n:positives}"
  of_class: "{n:count} {name:label} {n:noun}"
  undefined: undefined
  never: flag nothing
  range: "{low} to {high}"
  points: "{amount} {n:plural:point|points}"
  percentage_points: "{amount} pts"
  share_points: "{n:num} {n:plural:point|points}"
  more: "{n:count} more"
  in_checklist: "under “Requirements and checks”"
  in_json: "in the audit's full results"
  workload: "the team's workload"
  instead_of: "instead of {before}"
  as_today: "as today"
  today: Today
  advised: Advised
  alternative: Alternative
  flag_all: "{flag_all}"
  flag_none: "{flag_none}"
  one_answer: always giving the cheapest single answer
  hand_over_all: "handing every {noun} to a person"
  best_threshold: Best single threshold
  test: Test data
  train: Training data
  validation: Validation data
  previous: Previous period
  test_labels: Test labels
  train_labels: Training labels
  validation_labels: Validation labels
  previous_labels: Previous labels
  fraud: fraud
  spam: spam
  screening: screening
  diagnosis: diagnosis
  recommendation: recommendation
  churn: churn
  balanced: balanced
  reference: Reference data
  credit: credit
  quality: quality control
  moderation: moderation
  routing: routing
  not_set: not set
  other_answer: "always giving the cheapest answer that needs no review"
  sources: "sources"
  clause_joiner: "; "
table:
  metric: Metric
  meaning: In plain words
  value: Value
  interval: "{confidence:pct} range"
  required: Required
  status: Status
  note: Note
  baseline: Baseline
  cases: Cases
  class: Class
  cost: Cost
  total_cost: Total cost
  outcome: Outcome
  threshold: Threshold
  period: Period
  edition: Edition
  source: Rows
  amount: "Cases"
  all_cases: "Cases"
undefined:
  too_few_in_slices: no slice has the cases that it needs
  too_small: too few cases to show
  no_pair: no group has the cases that it needs, or the reference group lacks them
  no_reference: no reference group has enough cases
  reference_lacks_cases: the reference group has no such cases
  reference_never_favoured: the reference group never gets the favourable answer
  is_reference: this is the reference group
  nothing_flagged: the model never gave this answer
  everything_flagged: the model flagged every case
  no_positive_cases: the data has no case of this class
  no_negative_cases: the data has no case of another class
  class_absent: this class neither occurs nor is predicted
  no_cases: there are no cases
  one_true_class: every case has the same true class
  one_answer: the model gave every case the same answer
  too_few_cases: a class has fewer than two cases
  nothing_at_stake: no positive amount is at stake
  handed_over: the model decided none of the cases that it needs; they went to a person
  passed_only: the outcome of the flagged cases is unknown
  whole_only: "it is measured only for the whole, and for the current model"
  no_baseline: there are no earlier scores to compare with
  separated: "the scores part the two classes perfectly, so no finite value fits best"
  one_score: every case has the same score
  nothing_promised: every probability is 0
  no_usable_rows: none of these rows has a usable answer
  no_score: the model has no score
  no_positive_class: there is no positive class
  not_of_option: "these decisions do not give it"
  one_vote: "every vote is the same"
  pending: "the outcomes are not in yet"
  divides_by_zero: "its formula divides by zero here"
  no_real_value: "its formula gives no real number here"
  no_previous: "there is no previous period"
  not_of_both: "one of the two has no value for it"
  no_such_cut: "no cut of the score meets its condition"
  cut_flags_all: "its cut flags every case"
  cut_settles_it: "its cut leaves no other value possible"
cells:
  tp: caught
  fn: missed
  fp: "wrongly {flagged}"
  tn: "rightly {passed}"
  tn_rest: "rightly not {flagged}"
  tp_term: true positives (TP)
  fn_term: false negatives (FN)
  fp_term: false positives (FP)
  tn_term: true negatives (TN)
  tp_name: Caught
  fn_name: Missed
  fp_name: False alarm
  tn_name: Rightly passed
  really_positive: "Really {positive:label}"
  really_negative: "Really {negative:label}"
  really_rest: Really something else
  said_positive: "Model said {positive:label}"
  said_negative: "Model said {negative:label}"
  said_rest: Model said something else
  said_no_class: Answer was no class
  said_person: Went to a person
  handed: handed over
  stray: "counted as {outcome}, making {total} in all"
  stray_among_rest: "wrong, but not mistaken for {positive:label}"
  with_strays: "{amount} for all {total}"
scenarios:
  fraud:
    tp: Fraud is stopped
    fp: A legitimate {noun} is held up
    fn: Fraud goes through
    tn: A legitimate {noun} goes through
  spam:
    tp: Spam is filtered out
    fp: A wanted {noun} is blocked
    fn: Spam gets through
    tn: A wanted {noun} arrives
  screening:
    tp: Someone who needs further tests gets them
    fp: Someone has needless tests and worry
    fn: Someone who needs further tests goes without
    tn: Someone is rightly reassured
  diagnosis:
    tp: Someone who needs treatment gets it
    fp: Someone is treated needlessly
    fn: Someone who needs treatment goes without
    tn: Someone is spared needless treatment
  recommendation:
    tp: A user is shown something they want
    fp: A user is shown something they do not want
    fn: Something a user wants is never shown
    tn: Something unwanted is left out
  churn:
    tp: A departing {noun} gets an offer
    fp: A loyal {noun} gets a needless offer
    fn: A departing {noun} goes unnoticed
    tn: A loyal {noun} is left alone
  credit:
    tp: A loan that would go bad is declined
    fp: A good {noun} is turned away
    fn: An approved loan goes bad
    tn: A good {noun} is approved
  quality:
    tp: A faulty {noun} is taken off the line
    fp: A sound {noun} is scrapped or reworked
    fn: A faulty {noun} reaches a customer
    tn: A sound {noun} is shipped
  moderation:
    tp: A harmful {noun} is removed
    fp: A harmless {noun} is removed
    fn: A harmful {noun} stays up
    tn: A harmless {noun} stays up
  routing:
    tp: The {noun} reaches the right team
    fp: The {noun} is sent here by mistake
    fn: The {noun} belongs here but goes elsewhere
    tn: Another team's {noun} stays away
  balanced:
    tp: A real case is flagged
    fp: A case is flagged that should not be
    fn: A real case goes unnoticed
    tn: Any other case is rightly not flagged

conclusions:
  do_not_rely: Do not rely on it
  cannot_tell: Cannot tell yet
  falls_short: Falls short
  needs_attention: Needs attention
  keep: Keep using it
  no_target: No target set
  keep_for_now: "Keep for now"
  awaiting_outcomes: "Awaiting outcomes"
# Any message may use these as slots. `wording` in the spec replaces the first three.
vocabulary:
  any:
    noun: case
    nouns: cases
    unit: ""
    other_unit: ""
    unit_alone: ""
    positive_noun: "{positive:label} {noun}"
    positive_nouns: "{positive:label} {nouns}"
    clusters: 'groups by {cluster_column:label}'
    flag: "answer {positive:label} for"
    flags: "answers {positive:label} for"
    flagged: "marked {positive:label}"
    passed: marked otherwise
    flag_all: "always answering {positive:label}"
    flag_none: "never answering {positive:label}"
    top_k: k
  fraud:
    positive_noun: "fraudulent {noun}"
    positive_nouns: "fraudulent {nouns}"
    flag: flag
    flags: flags
    flagged: flagged
    passed: let through
    flag_all: "flagging every {noun}"
    flag_none: letting everything through
  spam:
    noun: message
    nouns: messages
    positive_noun: "spam {noun}"
    positive_nouns: "spam {nouns}"
    flag: block
    flags: blocks
    flagged: blocked
    passed: delivered
    flag_all: "blocking every {noun}"
    flag_none: delivering everything
  screening:
    noun: patient
    nouns: patients
    flag: refer
    flags: refers
    flagged: referred
    passed: cleared
    flag_all: referring everyone
    flag_none: referring nobody
  diagnosis:
    noun: patient
    nouns: patients
    flag: diagnose
    flags: diagnoses
    flagged: diagnosed
    passed: cleared
    flag_all: treating everyone
    flag_none: treating nobody
  recommendation:
    noun: item
    nouns: items
    positive_noun: "wanted {noun}"
    positive_nouns: "wanted {nouns}"
    flag: recommend
    flags: recommends
    flagged: recommended
    passed: left out
    flag_all: recommending everything
    flag_none: recommending nothing
  churn:
    noun: customer
    nouns: customers
    positive_noun: "departing {noun}"
    positive_nouns: "departing {nouns}"
    flag: target
    flags: targets
    flagged: targeted
    passed: left alone
    flag_all: making everyone an offer
    flag_none: making no offer
  credit:
    noun: applicant
    nouns: applicants
    unit: ""
    positive_noun: "bad {noun}"
    positive_nouns: "bad {nouns}"
    flag: decline
    flags: declines
    flagged: declined
    passed: approved
    flag_all: declining everyone
    flag_none: approving everyone
  quality:
    noun: item
    nouns: items
    unit: ""
    positive_noun: "faulty {noun}"
    positive_nouns: "faulty {nouns}"
    flag: reject
    flags: rejects
    flagged: rejected
    passed: shipped
    flag_all: "rejecting every {noun}"
    flag_none: shipping everything
  moderation:
    noun: item
    nouns: items
    unit: ""
    positive_noun: "harmful {noun}"
    positive_nouns: "harmful {nouns}"
    flag: remove
    flags: removes
    flagged: removed
    passed: left up
    flag_all: "removing every {noun}"
    flag_none: removing nothing
  routing:
    noun: request
    nouns: requests
    unit: ""
    flag: route
    flags: routes
    flagged: "sent to {positive:label}"
    passed: sent elsewhere
    flag_all: "sending every {noun} to {positive:label}"
    flag_none: "sending nothing to {positive:label}"
# What `columns.cluster` counts, by a word of that column's name.
cluster_nouns:
  patient: patients
  customer: customers
  client: clients
  user: users
  person: people
  account: accounts
  household: households
  hospital: hospitals
  site: sites
  session: sessions
  conversation: conversations
  document: documents
  device: devices
  merchant: merchants
clinical_names:
  recall: Sensitivity
  precision: PPV
  roc_auc: C-statistic (AUC)
  calibration_intercept: Calibration-in-the-large

# The first sentence. Its news is a clause of `because`, `clauses` or `statements`.
lead:
  do_not_rely: "Do not rely on it: {news}."
  doubt: "Do not act on these numbers yet: {news}."
  passed_only: "The cut-off cannot be judged: {news}."
  cannot_tell: "It is too early to say: {news}."
  falls_short: "It is not good enough yet: {news}."
  fails_check: "It fails a check that it must pass: {news}."
  needs_attention: "It meets {n:plural:its target|its targets}, but {news}."
  needs_attention_without_claim: "Look into this: {news}."
  keep: "It meets {n:plural:its target|its targets}: {news}."
  keep_without_claim: "{news:cap}."
  no_target: "{news:cap}."
  keep_for_now: "Keep for now: {news}."
  needs_attention_unproven: "It seems to meet {n:plural:its target|its targets}, but {news}."
  awaiting_outcomes: "The outcomes are not in yet, so nobody knows how often it is right. So far, {news}."
because:
  guessing:
    missed_all: "it missed all {n:positives}"
    flags_all: "it {flags} every {noun}"
    one_answer: "it answers {name:label} every time"
    flags: "it does no better than guessing, since it {flags} {caught} of {positive_nouns} and {others} of the rest"
    worse_flags: "it does worse than guessing, since it {flags} {caught} of {positive_nouns} and {others} of the rest"
    found: its answers are no better than guesses
    worse: its answers are worse than guesses
    maybe: "on {n:cases}, its answers cannot be told from guesses"
    unknown: "every one of these {nouns} has the same true class, so a guess could do as well"
    all_handed_over: "it handed all {n:cases} to a person, so nothing shows how well it decides"
  dearer: "it costs more than having no model, about {ours:money} for each {noun} against {theirs:money}"
  dearer_in_real_use: "in real use it would cost more than having no model, about {ours:money} for each {noun} against {theirs:money}"
  loses: "{baseline:term} would be about {amount:money} better on {batch}"
  may_not_pay: "it may cost more than {baseline:term}, which needs no model"
  thin: "with only {counted}, it could be recognising anywhere from {low} to {high} of such {nouns}"
  thin_by_weight: "a few heavily weighted {nouns} stand for so many that it could be recognising anywhere from {low} to {high} of {name:label} {nouns}"
  none_of_class: "the audit has no {name:label} {noun}, so nothing shows whether it would recognise one"
  all_of_class_handed_over: "it handed every {name:label} {noun} to a person, so nothing shows whether it would recognise one"
  missed: "{clause}, and the target is {bar}"
  missed_in_real_use: "at the mix of real use {clause}, and the target is {bar}"
  unproven: "{clause}, but there are too few {nouns} to be sure that this is {bar}"
  unmeasured: "the target for {subject} is {bar}, and this data cannot measure it"
  challenger: "the challenger {name:label} would save about {amount:money} on {batch}"
  saves: "it saves about {amount:money} on {batch}, against {baseline:term}"
  adjustment: "{way} would save about {amount:money} on {batch}"
  challenger_better: "the challenger {name:label} does clearly better on {subject}"
  thin_among_passed: "the {nouns} that were {passed} include only {counted}, which is too few to judge it by"
  for_now.cases: "{n:cases}"
  for_now.chance: "{clause} against a target of {bar}, and with {counted} chance could account for that"
  for_now.in_group: "{clause}, against a target of {bar}, and chance could account for that"
  for_now.in_real_use: "at the mix of real use {clause} against a target of {bar}, and chance could account for that"
  for_now.in_part: "at least one group has too few {nouns} to be sure of the target for {subject}"
  for_now.no_range: "{clause} against a target of {bar}, and this data cannot show how much of that is chance"
  challenger_at: "at another threshold, the challenger {name:label} would save about {amount:money} on {batch}"
  challenger_better_at: "at another threshold, the challenger {name:label} does clearly better on {subject}"
# A check's finding as the news, by check or by check and finding. Without one, its evidence serves.
clauses:
  unmatched_labels: "in the {role:lower_term}, {share:pct} of the true answers could not be matched to their {nouns}, because the two files write the reference numbers differently"
  selective_labels: "the truth is known for only {here:pct} of the {nouns} that it called {answer:label}, against {elsewhere:pct} of the rest"
  selective_labels.passed_only: "the outcome is known only for the {nouns} that were {passed}"
  selective_labels.nothing_flagged: "not one of these {nouns} was {flagged}, so the data may hold only those that were {passed}"
  selective_labels.few_listed: "only {share:pct} of the {nouns} that it flagged are in the label file, so flagging may have prevented the outcome"
  selective_labels.drops_at_cut: "the label file lists {below:pct} of the {nouns} just short of the threshold but {above:pct} of those just past it, so flagging may have prevented the outcome"
  decay: "{subject} is {move} since {since}, from {before:value} to {now:value}"
  score_shift.found: "its scores have moved: {share_now:pct} of {nouns} now fall in the band {band:label}, against {share_before:pct} in the {role:lower_term}"
  score_shift.early: "the scores of the newest {cases:cases} have moved: {share_now:pct} fall in the band {band:label}, against {share_before:pct} before"
  score_shift.early_flags: "it {flags} {rate:pct} of the newest {cases:cases}, against {mature_rate:pct} before"
  score_shift.early_unusable: "it gave no usable answer for {share:pct} of the newest rows"
  policy_override: "it is judged by looser rules than the policy sets"
  suspect_labels.total: "{label:label} looks like a total, so {nouns} are counted more than once"
  suspect_labels.sentinel: "{share:pct} of the {nouns} are labelled {label:label}, which looks like a mark for “no label”"
  suspect_labels.label_sets: "some {nouns} seem to have several labels at once, such as {label:label}"
  suspect_labels.slips: "{labels:labels} {count:plural:looks like a note or a typing slip|look like notes or typing slips} among the true labels"
  suspect_labels.scores: its answers look like scores, not like decisions
  suspect_labels.coding: "it answers {answers:labels}, but the true labels are {classes:labels}"
  suspect_labels.off_by_one: "its answers seem to be numbered from {answer:label}, and the true labels from {meant:label}"
  suspect_labels.challenger: "the answers of {name:label} seem to be written in another way, so that comparison is unsound"
  suspect_labels.previous: last period's answers seem to be written in another way, so that comparison is unsound
  score_inverted.found: "the score looks reversed, since {positive_nouns} score lower than the others"
  score_inverted.of_class: "the probabilities of {of_class:label} look reversed or swapped"
  dropped_rows.found: "{share:pct} of the {nouns} were left out for missing values"
  dropped_rows.one_class: "{share:pct} of the {of_class:label} {nouns} were left out for missing values"
  dropped_rows.no_prediction: "it gave no answer for {unanswered:cases} whose truth is known, and {share:pct} of all {nouns} were left out"
  dropped_rows.other_source: "{share:pct} of the {role:lower_term} was left out for missing values"
  train_test_overlap: "it was trained on {share:pct} of the audited {nouns}, which flatters every figure"
  stale_data.found: "the data stops on {last:date}, so it may not show how the model does now"
  stale_data.immature: "the newest labels seem not to have arrived, as the label file lists {newest:pct} of the {nouns} since {since:date}, against {earlier:pct} before"
  stale_data.labels: "the labels stop on {last:date}, so they may not show how the model does now"
  duplicate_ids.found: "{share:pct} of the rows repeat another {noun}"
  duplicate_ids.clustered: "the {rows:cases} come from {ids:count} {sources}, so some may be counted more than once"
  few_clusters.found: "the {nouns} come from only {count:count} {clusters}"
  few_clusters.one_class: "the {of_class:label} {nouns} come from only {count:count} {clusters}"
  protected_threshold: "its threshold depends on {column:label}, so people with the same score can get different decisions"
  fairness_gap: "{comparison}"
  decision_mismatch: "{share:pct} of its logged decisions do not follow the agreed threshold"
  regression.found: "it has got worse since last period, as {subject} {moved} from {before:value} to {now:value}"
  regression.in_slice: "it has got worse since last period where {where}, as {fall} there"
  regression.slice_only: "it has got worse since last period where {where}, as {fall} there"
  regression.amounts: "{subject} rose from {before:value} to {now:value} since last period, though it errs about as often"
  slice_gap.found: "where {where} {clause}, against {elsewhere:value} {in_rest}"
  slice_gap.differently: "its mistakes differ by {grouping:label}: it misses more for {misses_more_name:label}, and more are wrongly {flagged} for {alarms_more_name:label}"
  weak_class: "{clause}"
  weak_group: "where {where}, {fails}"
  low_support: "{smallest:label} has only {cases:cases}, and {needed:count} are required"
  low_support.weighted: "a few heavily weighted {nouns} could outweigh all that is known of {smallest:label}"
  threshold_suboptimal.over_capacity: "it {flags} {rate:pct} of {nouns}, and the team can review {capacity:pct}"
  threshold_suboptimal.over_max_rate: "it hands {rate:pct} of {nouns} to a person, and the team can take on {capacity:pct}"
  threshold_suboptimal.hand_over: another hand-over does clearly better
  threshold_suboptimal.hand_over_requirement: another hand-over would meet a target that it misses
  miscalibration.confidence: "it is {promised_share:pct} sure on average, and {right_share:pct} of its answers are right"
  threshold_suboptimal: another threshold does clearly better
  regression.decided_anew: "{subject} is {now:value}, clearly worse than the {before:value} that today's way of deciding gives on last period's cases"
  regression.beside_change: "its scores have got worse since last period, as {subject} {moved} from {before:value} to {now:value}"
  regression.short: "{subject} is {now:value}, where {before:value} was promised"
  decay.fall: "{subject} {moved} from {before:value} to {now:value} in {at} alone"
  decay.earlier_fall: "{subject} got worse at once in {at}, and has stayed so: {before:value} before, {now:value} now"
  decay.recovering: "{subject}, though better lately, is {now:value} against {before:value} in {since}"
  little_gain.found: "it saves only {share:pct} against {baseline:term}, which needs no model"
  little_gain.decides_few: "it decides only {decided:pct} of {nouns} itself, and people do the rest"
  too_good.found: "it made no mistake in {cases:cases}, which is so rare that the true answers may have leaked into it"
  too_good.nearly: "it is all but perfect on {cases:cases}, which is so rare that the true answers may have leaked into it"
  miscalibration: "{level}"
  miscalibration.band: "its scores promise a risk of {promised:pct} in the band {band:label}, and {observed:pct} are real"
  regression.slice_mix: "{subject} {moved} from {before:value} to {now:value} since last period, mostly because the harder {nouns}, where {where}, grew from {share_before:pct} to {share_now:pct} of all"
  threshold_suboptimal.over_lately: "since {since} it has sent the team {rate:pct} of {nouns}, and they can review {capacity:pct}"
  decay.unfair: "since {since} it has treated groups unequally: where {where}, {subject} is {now:value}"
  decay.in_slice: "where {where}, {subject} has been {now:value} since {since}"
  target_above_people.found: "a target of {target:pct} is stricter than the {people:pct} that a person reaches"
  dropped_rows.left_empty: "{share:pct} of the {nouns} that were drawn for checking were left without a label"
  selective_labels.not_random: "the {nouns} that were checked do not look like a random pick from those that they stand for"
  dropped_rows.no_label: "{share:pct} of the {nouns} were left out, mostly for lack of a true answer"
  dropped_rows.of_sample: "{share:pct} of the {nouns} that were checked were left out for missing values"
statements:
  recognised:
    some: "it recognises only {recall:pct} of {of_class:label} {nouns}"
    none: "it gets every {of_class:label} {noun} wrong"
  both: "{first}, and {second}"
  recall: "it catches {value} of {positive_nouns}"
  fnr: "it misses {value} of {positive_nouns}"
  precision: "it is right about {value} of the {nouns} {flagged}"
  fpr: "{value} of the other {nouns} are wrongly {flagged}"
  flag_rate: "it {flags} {value} of all {nouns}"
  accuracy: "it gets {value} of {nouns} right"
  credit: "it approves {approved} of {nouns}, and {bad} of them go bad"
  passed_only: "{share} are {positive_nouns}, and {subject} is {value}"
  automation_rate: "it decides {value} of {nouns} itself"
  top_k_accuracy: "the right answer is among its first {top_k:count} for {value} of {nouns}"
  within_one: "{value} of its answers are right or one step off"
  among_decided: "among the {nouns} that it decides, {clause}"
  decided_accuracy: "it is right on {value} of the {nouns} that it decides"
  on_test: "on the test data, {clause}"
  split: "it decides {share} of {nouns} itself, and gets {accuracy} of those right"
  decides_none: "it decides no {noun} itself"
  other: "{subject} is {value}"
  no_recall: "the data has no {positive_noun}"
  no_precision: "it {flags} no {noun} at all"
  in_slice: "where {where} {clause}"
  in_small_slice: "it clearly falls short on {subject}"
  together: "over all values of “{column}” together {clause}"
  of_class:
    recall: "it recognises {value} of {name:label} {nouns}"
    precision: "{value} of its {name:label} answers are right"
    fpr: "it wrongly answers {name:label} for {value} of the {nouns} of other classes"
    other: "{subject} for {name:label} is {value}"
  among_passed: "among the {nouns} that were {passed}, {clause}"
# The second sentence: how the spec's own rules came out, where that differs.
standing:
  in_parts: "{subject} in {failed:count} of {n:count} classes"
  overall: "{subject} overall"
  cure_costs: "But that would cost about {amount:money} more on {batch}."
  missed_in_parts: "It misses that target for {failed:count} of {n:count} classes."
  no_target: Nobody has yet said how good it must be, so this audit cannot say whether that is enough.
  met_by_majority: "It meets {n:plural:its target|its targets} only because {share:pct} of {nouns} are {name:label}: always giving that answer would do so too."
  met_in_vain: "It does meet {n:plural:its target, which does|its targets, which do} not show this."
  met_on_test: "It met {n:plural:its target|its targets} on a test where {test:pct} were {positive_nouns}. In real use {real:pct} are."
  met_but_check: "It does meet {n:plural:its target|its targets}."
  met_unproven:
    doubt: "On this data it meets {n:plural:its target|its targets}, but that proves nothing until the doubt is settled."
    few: "It meets {n:plural:its target|its targets} here, but that does not show that it works."
  missed_unproven:
    doubt: On this data it misses a target, which may be the data's fault.
    few: It misses a target here, but that could be bad luck.
  fails_anyway: "By the agreed rules, the audit still fails."
  also_missed: "It also misses the {n:plural:target|targets} for {subjects:list}."
  all_listed: "All are {place}."
  waived: "Its {n:plural:target|targets} for {subjects:list} {n:plural:is|are} not met, and {n:plural:is|are} waived until {until:date}."
  waived_variously: "Its targets for {subjects:list} are not met, and are waived; the first waiver ends on {until:date}."
  borderline: It clearly misses no target, though some groups are borderline.
  trend: "By edition: {values}."
  overrides: "This audit is looser than the policy: {changes:list}."
  overrides_more: "{n:count} more {place}"
  missed_on_passed: "On those {nouns} it misses the {n:plural:target|targets} for {subjects:list}."
  met_on_passed: "On those {nouns} it meets {n:plural:its target|its targets}."
  cures: "{way:cap} would meet that target, with no retraining."
  nearly_cures: "{way:cap} would put it about at that target, with no retraining."
  challenger_cures: "The challenger {name:label} meets that target."
  challenger_nearly_cures: "The challenger {name:label} is about at that target."
  cut_off_unjudged: "The cut-off itself is not judged: the figures are only of the {nouns} that were {passed}."
  met_on_passed_unproven: "On those {nouns} it seems to meet {n:plural:its target|its targets}."
  met_but_check_unproven: "It does seem to meet {n:plural:its target|its targets}."
  trend_over_periods: "By period: {values}."
  lapse: "That miss comes from {span}: the {n:count} periods since, taken together, meet the target."
  pooled: "The totals here mix the good periods with the bad, so they do not show how it does today."
  pooled_challengers: "The totals here, and the comparisons with challengers, mix the good periods with the bad, so they may not hold today."
  missed_lately: "The target of {bar} is met only over all the periods together. It has been missed since {since}: {clause}."
  more_missed_lately: "{n:count} more {n:plural:target is|targets are} missed lately too."
  also_missed_today: "As it is, the model also misses the {n:plural:target|targets} for {subjects:list}."
  may_cure: "{way:cap} may meet that target, but few of the checked {nouns} bear on that."
  challenger_may_cure: "The challenger {name:label} may meet that target, but few of the checked {nouns} bear on that."
  eased_check: "the check “{title}” is eased"
  eased_rules: "{n:plural:a rule is|some rules are} eased or dropped"
gauges:
  usual_name: "({name})"
  result: Result
  range: Likely range
  target: Target
  both_groups: "{column:label}: {here} for {group:label}, against {there} for {reference:label}"
  more: "{n:count} more {n:plural:requirement is|requirements are} {place}."
  on_test: "On the test: {value}"
  worst_slice: "The worst “{column}” by this measure: {name:label}"
  worst_large_slice: "The worst “{column}” by this measure that is large enough to show: {name:label}"
  small_slice: "A small group of “{column}”"
  together: "All values of “{column}” together"
  worst_class: "The worst class by this measure"
  of_class:
    recall: "{name:label} {nouns} recognised"
    precision: "{name:label} answers that are right"
    other: "{subject} for {name:label}"
  among_decided: Of those that it decides
money:
  these: "these {n:cases}"
  weighted: "these {n:cases} (counted by weight)"
  in_real_use: "every {n:cases} in real use"
  title: "The cost of {batch}"
  dated: "The cost of {batch}, {first:date} to {last:date}"
  today: The model as it is
  no_model: "No model: {baseline:term}"
  hand_over: With the advised hand-over
  other_hand_over: "With the alternative hand-over"
  challenger: "The challenger {name:label}"
  gain: "{amount:money} gained"
  about: "about {amount:money}"
  gain_about: "about {amount:money} gained"
  saves: "{batch:cap} would cost about {saving:money} less (likely {low:money} to {high:money})."
  may_save: "{batch:cap} would cost about {saving:money} less; chance alone could explain that ({low:money} to {high:money})."
  costs: "{batch:cap} would cost about {saving:money} more."
  same: "{batch:cap} would cost the same."
  threshold: "At the advised threshold"
  expected_loss: "By the money at risk, as advised"
  by_label: "With a threshold for each label"
  challenger_at: "The challenger {name:label} at {to:cut}"
  by_cost: "Answering by the costs"
  before_fees: "{name}, fees apart"
  challenger_handing: "The challenger {name:label}, with its own hand-over"
commentary:
  heading: The author's commentary
  on_section: "The author's commentary: {section}"
  not_computed: "What follows is the author's own text. It is not computed or checked."
  pointer: The author's commentary follows this summary.
  sign_off: Sign-off
  sign_off_pointer: The sign-off follows this summary.
  beside: "The computed conclusion is “{stamp}”. These decisions are recorded from the spec, and do not change it."
  role: Role
  name: Name
  awaited: Awaited
  predates: "{decision} (Dated before this report, so it does not cover these figures.)"
  undated: "{decision} (Not dated, so it may not cover these figures.)"
  changed: "The commentary has changed: {sections:labels}."
about:
  heading: About this audit
  title: Title
  untitled: Model audit
  see: See “About this audit”
  pointer: More from the author is under “About this audit”.
  pointer_named: "{names:list}: see “About this audit”."
summary:
  short_form: "This is the short form. The HTML and PDF reports have the other sections, and report.json has all the figures."
  heading: "{title}: {stamp}"
  verdict: "By the agreed rules: {verdict}"
  on_test: "On the test data:"
  on_test_by_weight: "On the test data, counted by weight:"
  counted_by_weight: "Counted by weight:"
  wrong: What does it get wrong?
  wrong_and_cost: What does it get wrong, and what does that cost?
  sure: How sure are we?
  to_do: What should we do?
  more_to_do: "These are only the most pressing steps. All the findings and targets are {place}."
  logo: Logo
  audited: "Audited {day:date}"
  dates: "{nouns:cap} from {first:date} to {last:date}"
  performance: "{clause:cap}."
  errors: "It missed {fn:positives}, and {fp:count} of the others {fp:plural:was|were} wrongly {flagged}."
  weighted_errors: "Counted by weight, it missed {fn:positives}, and {fp:count} of the others {fp:plural:was|were} wrongly {flagged}."
  by_weight: "These counts are by weight."
  no_errors: "It made no mistake on these {nouns}."
  passed_only: "Its mistakes cannot be counted, since nobody knows how the {nouns} that were {flagged} would have turned out. The report shows how well it ranks the rest."
  narrowed: "Without the riskiest {nouns}, the ranking looks weaker than it is for all."
  no_errors_decided: "It made no mistake on the {nouns} that it decided."
  all_handed_over: "It made no decision, and so no mistake."
  no_costs: No cost has been put on mistakes.
  cost: "Its decisions cost about {total:money} on {batch}."
  gain: "Its decisions gained about {total:money} on {batch}."
  forbidden: "{baseline:Term} would cost less, but would miss the {n:plural:target|targets} for {subjects:list}."
  doubt: Until the doubt about the data is settled, any figure in this report may be wrong.
  basis: "The audit rests on {n:cases}."
  basis_positive: "The audit rests on {n:cases}, with {positives:positives} among them."
  clustered: "The audit rests on {n:cases} from {count:count} {clusters}, and its ranges allow for that."
  clustered_positive: "The audit rests on {n:cases} from {count:count} {clusters}, with {positives:positives} among them. Its ranges allow for the repeats."
  immature: "{n:count} newer {n:plural:one is|ones are} left out, since it is too early to know the truth."
  dropped: "{n:count} more {n:plural:is|are} left out for a missing or unusable value."
  cost_range: "For {batch}, the total cost to expect is likely between {low:money} and {high:money}."
  shortfall: "Chance cannot explain why it misses the target for {subject}."
  miss_weighs: "Costs are in points, not money: one miss counts as much as {ratio:num} wrongly {flagged}."
  alarm_weighs: "Costs are in points, not money: one wrongly {flagged} counts as much as {ratio:num} misses."
  firm: Even allowing for chance, every target is met.
  close: "It is a close call: on other {nouns}, a target could go the other way."
  close_in_part: "In at least one class or group, there are too few {nouns} to be sure of the target."
  better: "Better than last period ({before})"
  worse: "Worse than last period ({before})"
  at_mix: "{value} at today's mix"
  shared_classes: on the classes in both
  dear_misses: "It misses the large ones most: it catches {cases:pct} of {positive_nouns}, but only {money:pct} of the money in them."
advice:
  lower: "Lower the threshold (the cut-off on the model's score) from {today:exact} to {to:exact}."
  raise: "Raise the threshold (the cut-off on the model's score) from {today:exact} to {to:exact}."
  set: "{flag:cap} every {noun} that the model scores {to:exact} or more."
  approve_under: "Approve the {nouns} that score under {to:exact}."
  approve_above: "Approve the {nouns} that score above {to:exact}."
  by_loss: "{flag:cap} each {noun} whose expected loss is {to} or more: that is the model's probability times the {noun}'s {column:label}."
  counts: "{caught} caught {caught_change}, and {wrong} wrongly {flagged} {wrong_change}"
  saves: "{batch:cap} would cost about {saving:money} less (likely {low:money} to {high:money}), with {counts}."
  may_save: "{batch:cap} would cost about {saving:money} less, with {counts}; chance alone could explain that ({low:money} to {high:money})."
  costs: "{batch:cap} would cost about {saving:money} more, with {counts}."
  same: "{batch:cap} would cost the same, with {counts}."
  moves: "On {batch}, {subject} would go from {now} to {then}, with {counts}."
  meets: "That would meet the {n:plural:target|targets} for {subjects:list}."
  worsens: "It would fall short, or further short, of the {n:plural:target|targets} for {subjects:list}."
  still_misses: "It would still miss the {n:plural:target|targets} for {subjects:list}."
  beyond_capacity: "A threshold of {to:cut} meets the targets, but {flags} {rate} of {nouns}, and the team can review {capacity:pct}."
  against_costs: So the targets and the costs pull apart. Check first that both are right.
  optimistic: "These figures are optimistic, since the threshold was picked on the same {nouns}."
  target: "{subject} ({value}; the target is {bar})"
  about_at: "That would put it about at the {n:plural:target|targets} for {subjects:list}, with no margin for chance."
  borderline: "It would be borderline on {subjects:list}."
  gives: "On {batch}, that gives {counts}."
  corrected: "Picking the threshold on these {nouns} flatters it; the total cost allows for that."
  before_recalibrating: "{move} (on today's scores, before they are recalibrated)."
  harms: "it would get {then:pct} of {name:label} {nouns} wrong, against {today:pct} today"
  fees_more_more: "That is for mistakes alone: its fees are about {fees:money} higher, so in all it costs about {net:money} more."
  fees_more_less: "That is for mistakes alone: its fees are about {fees:money} higher, so in all it costs about {net:money} less."
  fees_less_more: "That is for mistakes alone: its fees are about {fees:money} lower, so in all it costs about {net:money} more."
  fees_less_less: "That is for mistakes alone: its fees are about {fees:money} lower, so in all it costs about {net:money} less."
  harms_all: "it would get {then:pct} of {nouns} wrong, against {today:pct} today"
  harms_where: "where {where}, {clause}"
  harms_by_adding: "it would wrongly give the label {name:label} to {then:pct} of the {nouns} without it, against {today:pct} today"
  harms_since: "on the {nouns} since {since}, {clause}"
  target_in_gloss: "{subject}: {value}; the target is {bar})"
# By the action's id and detail. A check without one uses its cure; `why` follows unless the first
# sentence has already said it.
actions:
  keep: Keep using the model, and audit it again at regular intervals.
  worth: "About {worth:roughly} is at stake."
  guessing:
    found: Stop acting on its answers. Have the model's team check that the right model and data were connected, then retrain it.
    worse: Stop acting on its answers. Have the model's team check whether two labels were swapped, in the model or in the data.
    maybe: "Audit several times as many {nouns} before anyone relies on it."
    unknown: "Audit again on {nouns} of every class."
    all_handed_over: "Check the rule that hands {nouns} over, and audit again once the model decides some itself."
  requirement:
    set: Agree how good the model must be, so that the next audit can give a firm yes or no.
    improve_fn: "Have the model's team study the {positive_nouns} that it missed, and retrain on more like them. Until then, do not make it the only safeguard."
    improve_fp: "Have the model's team study the {nouns} wrongly {flagged}, and retrain on more like them. Until then, have a person confirm before acting."
    improve_any: Have the model's team study its commonest mistakes, and retrain. Until then, have a person check the decisions that matter most.
    no_threshold: No threshold meets all the targets at once.
    close: "Audit more {nouns} before rebuilding anything: on {subject}, the miss is within chance."
    class: "Have the model's team study its mistakes on {name:label}, and train it on more such {nouns}."
    slice: "Find out what differs where {where}, and train the model on more {nouns} from there."
    every_slice: "Have the model's team retrain it: the shortfall is spread over the values of {column:label}, so no one group is to blame."
    in_real_use: "Have the model's team tune it at the mix of real use, and audit that version before relying on the target."
    fairness: "Have the model's team find out which inputs or training labels set the groups of {column:label} apart, and review that with whoever answers for compliance. Do not close the gap with a threshold for each group."
    capacity: Raise the review capacity, or relax a target.
    prove: "Audit more {nouns}, or a longer period, to settle {subject}."
    measure: "Audit again on data that can measure {subject}; here, {reason}."
    lapse: "Find out what went wrong in {span}, and whether it can happen again. Before changing anything, audit the periods since on their own."
    find_cause: "Find out why the target on {subject} is missed: the {nouns} may have changed, an input may be broken, or the way it decides may no longer suit."
  costlier_than_baseline:
    found: "Stop using the model as it is, until it has been retuned or retrained: {baseline:term} would cost about {saving:money} less on {batch}."
    unsure: "Audit more {nouns} to see whether the model pays: {baseline:term} would cost about {saving:money} less on {batch}, though that could be chance."
    disagree: "Check the costs and the targets: by the costs {baseline:term} beats the model, yet a target forbids it."
  challenger: "Consider switching to {name:label}: it does clearly better on {subject}."
  challenger_cheaper: "Consider switching to {name:label}: it is cheaper to run, and at most slightly worse."
  threshold_suboptimal:
    over_capacity: Raise the review capacity, or improve the model.
    why: "It {flags} {rate:pct} of {nouns}, and the team can review {capacity:pct}."
    over_max_rate: "Give the team room for more reviews, or improve the model, so that it can decide more itself."
    over_max_rate_why: "It hands over {rate:pct} of {nouns}, and the team can take on {capacity:pct}."
    over_lately: "Find out why more {nouns} reach the team lately. Then raise its capacity, or audit those periods alone for another threshold."
    over_lately_why: "Since {since} that is {rate:pct} of {nouns}, and they can review {capacity:pct}."
  slice_gap:
    differently: "Find out why the groups of {grouping:label} get different mistakes, and whether that is acceptable."
    found: "Find out what differs where {where}, and train the model on more {nouns} from there."
    own_threshold: "Review the threshold that applies where {where}, and find out what else differs there."
    why: "There {clause}, against {elsewhere:value} {in_rest}."
  regression:
    found: Find out what changed in the data or the model since last period, then retrain or roll back.
    in_slice: "Find out what changed since last period where {where}, then retrain or roll back."
    there: "There {fall}."
    amounts: Check whether amounts have grown, before retraining.
    why: "At the same mix, {subject} went from {before:value} to {now:value}."
    decided_anew_why: "{subject:cap} is {now:value}; last period's cases, decided today's way, give {before:value}."
    short_why: "{subject:cap} is {now:value}, where {before:value} was promised."
    decided_anew: "Find out what changed in the {nouns} or the inputs since last period: your own change does not explain this fall."
    beside_change: "Find out what changed in the {nouns} or the inputs since last period: your own change does not explain this fall."
    short: "Find out why the change gave less than it promised: check whether the {nouns} or the inputs have changed."
    slice_mix: "Find out why there are more {nouns} where {where}, and train the model on more of them. It does about as well as before on each kind."
    slice_mix_why: "Their share grew from {share_before:pct} to {share_now:pct}."
  decay:
    found: "Find out what has drifted since {since}, in the {nouns} or in the inputs, and retrain on recent data."
    why: "{subject:cap} is {move} since then."
    recovering: "Find out what helped lately, and what still differs from {since}."
    fall: "Find out what changed in {at}, in the {nouns}, the inputs or the model, and mend that before retraining."
    fall_why: "{subject:cap} was {before:value} until then, and is {now:value} now."
    earlier_fall: "Find out what changed in {at}, in the {nouns}, the inputs or the model, and mend that before retraining."
    earlier_fall_why: "{subject:cap} was {before:value} until then, and is {now:value} now."
    unfair: "Find out what changed in {since} where {where}, and ask compliance to look at the decisions since. Have a person review them meanwhile, by one rule for all groups."
    in_slice: "Find out what changed in {since} where {where}, starting with the inputs from there, and mend that before retraining."
  score_shift:
    found: "Find out whether the {nouns} have changed or an input is broken, and check that the threshold still suits."
    early: "Check the model and its inputs now, without waiting for the labels of the newest {nouns}."
  selective_labels:
    passed_only: "To judge the cut-off, let through a small random sample of the {nouns} that would be {flagged}, or learn their outcomes elsewhere."
  weak_group:
    found: "Have the model's team study the {cases:cases} where {where}: check their inputs and labels, and train on more like them."
    why: "There {fails}."
  weak_class:
    found: "Give the model more examples of {of_class:label}, and check their labels."
    why: "{clause:cap}."
    refusals: "Find out why it gives no usable answer on {of_class:label} {nouns}, which is most of its mistakes there. Mend that, or send them to a person."
    fell: "Find out what changed for {of_class:label} since last period, when it did clearly better there, then retrain or roll back."
  low_support:
    to_decide: "Collect at least {counted}, then audit again before deciding."
    to_decide_handed_over: "Audit again once the model itself has decided at least {counted}; those that go to a person do not count."
    found: "Collect more {smallest:label} {nouns} for the next audit: it has {cases:count}, and {needed:count} are needed to judge that class."
    found_handed_over: "Collect more {smallest:label} {nouns} for the next audit: the model itself decided {cases:count}, and {needed:count} are needed to judge that class."
    weighted: "Check the true answer for more of the {nouns} that carry the most weight, then audit again."
    others: "The same goes for {n:count} other {n:plural:class|classes}."
  error_priority:
    found: Agree what each kind of mistake costs, so that the next audit can put a price on them.
  production_mismatch:
    found: "Plan staff and budgets by the figures for real use, where {real:pct} are {positive_nouns}, not by the test's."
  switch: "Consider switching to {name:label}."
  failing_that: "Failing that, {way} would save about {saving:money}; you cannot count both savings."
  failing_that_short: "Failing that, {way} would save about {saving:money} but not meet every target; you cannot count both savings."
  unknown_prediction.explains: "Before any retraining, have the model's team find out why it gives answers that are no class, and fix that. Until then, have a person decide those {nouns}."
  unknown_prediction.explains_why: "Such answers include {labels:labels}."
  worth_since: "Mistakes in that group cost about {worth:roughly} more than last period, for the same number and mix of {nouns}."
  worth_in_group: "At the error rates of the rest, that group would cost about {worth:roughly} less."
  review.unfavourable: "Meanwhile, have a person review decisions other than {favourable:label}, by one rule for all groups."
  review.flagged: "Meanwhile, have a person review the {nouns} {flagged}, by one rule for all groups."
  review.fp: "Meanwhile, have a person review the {nouns} {flagged} there."
  review.fn: "Meanwhile, have a person review the {nouns} {passed} there."
  review.any: "Meanwhile, have a person review any decision that could harm someone."
  little_gain.found: "Weigh what the model costs to run against what it saves, and improve it if it does not pay."
  little_gain.why: "It saves only {share:pct} against {baseline:term}."
  little_gain.decides_few: "Decide what share of {nouns} the model must handle to be worth running, and make that a target."
  little_gain.decides_few_why: "It decides only {decided:pct} itself."
  too_good.found: "Ask whether the true answers leaked: through an input that is known only afterwards, test {nouns} used in training, or answers copied from the model."
  too_good.why: "It is all but perfect on {cases:cases}."
  miscalibration.level: "Recalibrate its scores, and until then do not price or plan on them."
  miscalibration.replaced: "While today's model is in use, do not price or plan on its scores."
  miscalibration.still_off: "Do not price or plan on its scores. The correction that this audit fitted does not close the gap, so find its cause, and recalibrate on recent {nouns}."
  miscalibration.why: "{level:cap}."
  switch_at: "Consider switching to {name:label}, with a threshold of {to:cut}."
  switch_handing: "Consider switching to {name:label}, with another hand-over: {to}."
  target_above_people.found: "Review the target of {target:pct}, or make the labelling rules clearer."
  target_above_people.why: "Even a person, judged by the others' majority, reaches only {people:pct}."
  outcomes: "Audit these {nouns} again when their outcomes are in."
  policy_override.found: "Restore the rules of the policy, or record who agreed to ease them, and why."
requirement:
  in_real_use: "That is on the test data. In real use it would be {value} ({range}), which misses."
  together: "All together they score {value} ({range}), which clearly misses."
  min: "at least {min}"
  max: "at most {max}"
  min_max: "between {min} and {max}"
  of_class: "{subject} for {name:label}"
  in_slice: "{subject} where {where}"
  each_class: "{subject}, in every class"
  each: "{subject}, for every “{column}”"
  undefined: "It cannot be measured fully: {reason}."
  bar_inside: The bar lies inside the range, so more data could change this.
  bar_inside_part: The bar lies inside the range of at least one, so more data could change this.
  needs_interval: The whole range must clear the bar.
  worst: "Shown: the worst against this target, {name:label}."
  worst_large: "Shown: the worst against this target that is large enough, {name:label}."
  whole: "Shown: all groups together."
  parts:
    fail: "Not met in {names:list}."
    inconclusive: "Not proven in {names:list}."
    warn: "Borderline, within chance, in {names:list}."
    skipped: "Not judged: {names:list}."
  more.cases: "{n:count} more {n:noun}"
  more.clustered: "{n:count} more {n:noun} from {count:count} other {clusters}"
  more.among: "{cases}, with some {among} among them,"
  more.enough: "Adding about {cases} gives an {chance:pct} chance of settling it."
  more.too_close: "It is too close to promise how many more {nouns} would settle it."
  after_lapse: "To audit the periods since the lapse on their own, set data.test.window."
waiver:
  held: "Waived until {until:date}: {reason}"
  unused: "A waiver until {until:date} was not needed: {reason}"
  expired: "Its waiver ended on {until:date}: {reason}"
checklist:
  settle_first: Nothing yet. Settle the doubt about the data first, since it may be the cause.
  more_cases_first: Nothing yet. Audit more cases first.
  requirements: Requirements
  findings: Findings
  cure: "What to do:"
  passed: "{n:count} {n:plural:check|checks} raised no warning:"
  skipped: "{n:count} did not run:"
  because: "{names:list} ({reason})"
  follow_the_advice: "Make the change that page one advises."
  told_above: "See above."
  line: "{title} ({id}). {text}"
  others_passed: "{n:count} other {n:plural:check|checks} raised no warning."
  all_passed: "{n:count} {n:plural:check|checks} ran, and raised no warning."
  switched_off: "Switched off: {names:list}."
  note: "Note"
# For what a result from a later release holds, and this one has no words for.
later:
  fired: "A later release of reportgen found this ({finding}); the figures are in report.json."
  silent: It found nothing.
  skipped: for a reason that this release does not know
  cure: Render this result with the release that wrote it.
  undefined: a later release could not measure it
  found: "A later release found a problem that this one cannot describe."
skipped:
  label_sets: needs one class for each case
  disabled: switched off in the spec
  one_class: only one class occurs
  no_positive_class: no positive class
  no_train: no training data
  no_costs: no costs
  no_review: no review schedule
  no_score: no score for one class
  no_threshold: no threshold
  no_logged_decision: no logged decisions
  no_advice: no threshold can be advised
  no_probabilities: no probabilities
  no_fairness: no fairness groups
  no_production: no real-use share
  no_time: no dates
  no_slices: no slices
  score_bands: the slices are bands of the score
  no_discover: no search was asked for
  nothing_to_search: no column to search
  no_previous: no previous period
  no_id: no ids
  id_is_cluster: the ids are the clusters
  no_clusters: no clusters
  no_clusters_in_train: no clusters in the training data
  no_id_join: no labels joined by id
  too_few_cases: too few cases
  no_hand_over_advice: no other hand-over can be advised
  passed_only: the outcome of the flagged cases is unknown
  no_history: no history
  no_like_editions: no earlier edition of the same model
  no_baseline: no earlier scores
  across_change: "the previous period was decided the old way"
  needs_a_model: "no way without a model keeps the targets"
  dearer: "it costs more than using no model"
  automation_target: "the spec says how much it must decide"
  few_periods: "no history, and too few periods with enough cases"
  no_annotators: "one label for each case"
  too_few_votes: "too few cases with three votes"
  no_target_for_people: "no target that people are measured on"
  pending: "the outcomes are not in yet"

matrix:
  really: Really
  said: Model said
  no_class: No class
  person: To a person
  distance: Steps off
  furthest: The furthest mistakes
  share: Share of the true class
  of_row: "{share:pct} of the row"
  pairs: The commonest mistakes
  on_page_one: The full matrix is in the summary, at the start of this report.
  reading: Each row is a true class, and each column an answer. Right answers are bold, on the diagonal. Darker cells hold more of their row.
  shares: Each row is a true class, and each column an answer, as a share of the row. Right answers are bold, on the diagonal.
  too_large: "With {n:count} classes the full matrix is too large to print. It is in report.json."
  strays: "An answer that is no class is always wrong. Every metric and cost counts it as a false negative where the truth is {positive:label}, and as a false positive where it is {negative:label}."
  strays_in_what_if: "Among today's counts, an answer that was no class stands with the wrong answers."
  weighted: Cases are weighted, so cells are sums of weights.
shown:
  title: Examples of mistakes
  holds_rows: This report holds single cases from the data, so share it only with those who may see them.
  not_typical: They are not a random sample, and need not be typical.
  cut: A long text is cut off at “…”.
  confusion: "Really {truth:label}, but the model said {predicted:label}: {n:cases}."
  no_label: no label
  by:
    cost: "{n:plural:This one costs|These cost} most."
    confidence: "The model was surest of {n:plural:this one|these}."
    nothing: "No score or cost ranks them, so {n:plural:this is|these are} just the first in alphabetical order."
  id: Id
  score: Score
  confidence: Confidence
  details: Details
  named: "{name}: {text}"
metrics_section:
  intro: "The range allows for chance in which cases were audited: such ranges hold the true value {confidence:pct} of the time. The baseline is the score of always answering {name:label}, the commonest class, with the same odds for every case."
  undefined: "Undefined: {reason}."
  no_interval: "No range: {reason}."
  binned: "There were too many distinct scores to keep, so curves use fine bins; ROC AUC is within 0.0001 of exact, and figures at other cuts are approximate. The matrix and its cost are exact."
  among_decided: The rates of right and wrong answers are of the cases that the model decides. The cost and the figures for the scores are of all cases.
production:
  title: "In real use, where {prevalence:pct} of cases are {positive:label}"
  intro: The share caught stays the same at another class mix. Precision and cost do not.
  test: Test data
  real: Real use
  advice: "These figures are at the class mix of real use ({prevalence:pct} {positive:label}), for as many cases as were audited. The charts show the test data as it is."
  basis: That is for as many cases, at the class mix of real use.
  precision: "There, precision would be {real:pct}, not {tested:pct}."
classes:
  weakest: "The {shown:count} weakest of {n:count} classes, by recall. All are in report.json."
  macro: Macro average
  weighted: Weighted average
  micro: Micro average
  uneven: "The classes differ in size, so read the macro average: it counts every class equally. The weighted and micro averages count every case equally, and follow the big classes."
  even: "The classes are of similar size. The macro average counts every class equally; the other two count every case equally."
  never_predicted: "The model never answers {n:count} {n:plural:class|classes} ({names:labels}); the averages count that as a precision of 0."
  never_true: "The model also answers {names:labels}, which no case really is. The macro averages here run over the classes that have true cases; scikit-learn would add {n:plural:that answer|each such answer} with a score of 0, and so report less."
  among_decided: "The counts are of all cases, and the rates of those that the model decides."
  leads.by_count: "Of the {n:count} with such a low recall, it is the one missed in the most cases."
  leads.by_cost: "Of the {n:count} with such a low recall, it is the one whose mistakes cost most."
  that_matter: "The table shows {shown:count} of all {n:count}: those to look at first."
  how_to_read: "Recall is the share of its cases that the model finds; precision is how often that answer is right."
costs:
  on_test: "On the test data, where {share:pct} are {positive_nouns}:"
  total: "The total is {total:money} (likely {low:money} to {high:money}), or {each:money} a case."
  by_weight: "Cases are counted by weight."
  misses: "Misses dominate: they make up {share:pct} of what mistakes cost."
  alarms: "False alarms dominate: they make up {share:pct} of what mistakes cost."
  level: Misses and false alarms cost the same in total.
  dearest_class: "Cases of {name:label} cost the most: {cost:money}."
  few_dominate: "One case alone makes up {share:pct} of what mistakes cost, so the total can swing widely."
  weights: "Costs are weights, not money: only their proportions matter."
  each: Cost of each
  from_column: "its {column:label}"
  model: The model today
  advised: At the advised threshold
  alternative: At the alternative threshold
  flag_all: "{flag_all:cap}"
  flag_none: "{flag_none:cap}"
  one_answer: "Always answering {name:label}"
  hand_over_all: "Handing every {noun} to a person"
  by_loss: By the money at risk
  handed: Handed to a person
  with_reviews: "That includes {reviews:money} for the {n:cases} that went to a person."
  people_right: "A person is taken to decide rightly every time."
  people_err: "A person is taken to be right {accuracy:pct} of the time, and their mistakes are priced like the model's."
  any_wrong_answer: "Each wrong answer of theirs is taken to be equally likely."
  prices.assumed: "It is assumed that {prices:list}."
  prices.fn: "a miss costs {price}"
  prices.fp: "a false alarm costs {price}"
  prices.tp: "a catch costs {price}"
  prices.tn: "each {noun} rightly {passed} costs {price}"
  prices.review: "a review by a person costs {price}"
  prices.pair: "answering {answer:label} for {truth:label} costs {price}"
  prices.more: "{n:count} more {n:plural:pair of classes has a price of its own|pairs of classes have prices of their own}"
  prices.unlisted: "any other mistake costs {price}"
  prices.any: "any mistake costs {price}"
threshold:
  hold:
    doubt: No threshold is advised while the data is in doubt.
    unclear: No other threshold is clearly better.
    unsafe: No change of threshold is advised, since the alternative does worse on a requirement.
    flags_nothing: "No threshold is advised: the best one {flags} no {noun}, which needs no model."
    flags_everything: "No threshold is advised: the best one {flags} nearly every {noun}, which needs no model."
    same: The best threshold is the one that the spec already names.
    no_skill: No threshold is advised, since even the best one does no better than having no model.
    small: "No change of threshold is advised, since the gain is too small to be worth it."
    waived: Another threshold does better, but that finding is waived.
    few: Another threshold looks better, but audit more cases before moving it.
    second_best: "Another threshold does better than today's, but the challenger does better still."
    lapse: "No change is advised on figures that include a lapse that is over. Audit the periods since on their own."
    worse_error: "No change of threshold is advised: the alternative makes more of the mistake that matters most here. Agree what each mistake costs first."
    fall: "No change is advised on figures that mix the periods before and after it got worse. Audit the latest periods on their own."
    overload: "No change is advised: the alternative adds work, and the latest periods already give the team too much."
  alternative: "The best alternative is this threshold: {to:cut}."
  why:
    cost_per_case: "Of the thresholds allowed, it costs least on the {source:lower_term}."
    recall: "Of the thresholds allowed, it catches the most on the {source:lower_term}."
    fbeta: "With no costs given, it is the best balance of catches and false alarms (F-score) on the {source:lower_term}."
  keeps: "Only thresholds that keep the overall requirements there were considered, with a margin for chance where possible."
  capacity: "It flags at most {rate:pct} of cases there, which is what the team can review."
  replaces: "It is one threshold for all cases, in place of one for each {column:label}."
  ratio_above: "Costs are guesses: it beats today's decisions as long as a miss costs more than {low:num} times a false alarm (the spec implies {today:num})."
  ratio_below: "Costs are guesses: it beats today's decisions as long as a miss costs less than {high:num} times a false alarm (the spec implies {today:num})."
  ratio_only_above: "It would cost less than today's decisions only if a miss cost more than {low:num} times a false alarm, and the spec implies {today:num}."
  ratio_only_below: "It would cost less than today's decisions only if a miss cost less than {high:num} times a false alarm, and the spec implies {today:num}."
  ratio_any: "Costs are guesses, but it beats today's decisions whatever a miss costs beside a false alarm."
  logged: as logged
  by: "by {column:label}"
  by_risk: "Today's thresholds by {column:label}:"
  otherwise: "otherwise {cut:cut}"
  none:
    one_class: No threshold can be advised, because the data to choose it on has only one class.
    no_threshold_keeps_all: No threshold keeps all the requirements and the review capacity at once. The model must improve, or a bar must move.
    needs_full_matrix: No threshold can be advised, because a requirement concerns classes that this score says nothing about.
    costs_need_full_matrix: No threshold can be advised, because the costs depend on which other class is answered, and this score does not say.
    hand_over_without_aim: "No other hand-over is advised, since the spec has neither costs nor a requirement to choose one by."
    hand_over_in_production: "No other hand-over is advised, since this data has another class mix than real use. Audit a sample of real use to get advice."
    no_hand_over_keeps_all: "No hand-over keeps all the requirements and the team's capacity at once. The model must improve, or a bar must move."
  by_loss:
    rule: "score × {column:label} ≥ {to}"
    name: By the money at risk
    why: "Of the rules on the expected loss that are allowed, it costs least on the {source:lower_term}."
    saves: "It costs about {saving:money} less than the best single threshold (likely {low:money} to {high:money})."
    not_advised: "Flagging by the money at risk was tried too. It is not advised, since it does not clearly beat one threshold on cost and requirements alike."
    alternative: "The best alternative is this rule: {rule}."
    known: "It works only if {column:label} is known when the decision is made."
  no_worse: "No threshold meets all the targets, so only those that leave none worse off were considered."
  chart_on_test: "The chart is at the test data's class mix, not that of real use."
options:
  paste: "{name}, for the next audit: set {n:plural:this key|these keys} in its spec, or in one that extends it."
  removes: "A null removes its key."
  no_change: "A spec cannot say this change. Make it in the model's own code, and audit its new answers."
  names.threshold: "Another threshold"
  names.expected_loss: "By the money at risk"
  names.by_label: "A threshold for each label"
  names.hand_over: "Another hand-over"
  ways.threshold: "moving its threshold"
  ways.expected_loss: "flagging by the money at risk"
  ways.by_label: "a threshold for each label"
  ways.hand_over: "changing which {nouns} go to a person"
  missed: "Missed"
  wrong: "False alarms"
  targets: "Targets met"
  target: "Target"
  after: "After"
  met: "{met:count} of {n:count}"
  costs_for: "Costs are for {batch}. Where a cut was picked on the same {nouns}, its cost allows for that."
  urged: "Advised"
  not_urged: "Not advised"
  why_not.second_best: "Better than today, but second best"
  why_not.other_rule: "The other rule is preferred"
  why_not.unsafe: "Does worse on a target"
  why_not.unclear: "Not clearly better"
  why_not.unproven: "Not clearly better"
  why_not.small: "Gains too little"
  why_not.worse: "Clearly worse"
  why_not.dearer: "Costs more"
  why_not.same: "The same as today"
  why_not.no_skill: "No better than having no model"
  why_not.flags_nothing: "Needs no model"
  why_not.flags_everything: "Needs no model"
  why_not.hands_over_everything: "Needs no model"
  why_not.more_mistakes: "Adds more mistakes than it saves work"
  why_not.protected: "Its threshold depends on a protected group"
  why_not.waived: "That finding is waived or turned off"
  why_not.few: "Settle what page one asks for first"
  names.recalibration: "Recalibrated scores"
  ways.recalibration: "recalibrating its scores"
  why_not.not_needed: "Needed only if the scores are read as risks"
  why_not.still_off: "The risks would still be off"
  why_not.replaced: "Not needed once the model is replaced"
  why_not.trade_off: "Better in one way, worse in another"
  why_not.harms_class: "Does far worse on a class or a slice"
  why_not.unfair: "Treats groups unequally"
  why_not.fees: "Its fees take back the saving"
  names.by_cost: "The answer with the lowest expected cost"
  ways.by_cost: "answering by the costs"
  why_not.lapse: "Audit the latest periods on their own first"
  why_not.worse_error: "Makes more of the worse mistake"
  why_not.fall: "Audit the latest periods on their own first"
  why_not.worse_lately: "Has got far worse lately"
  why_not.overload: "More work for a team that has too much"
  no_margin: "Only just, with no margin"
  narrow: "{n:count} with no margin"
  advice: "Advice"
  too_long: "It is too long to print. Copy it from the HTML report."
  costs_as_counted: "Costs are for {batch}."

rule_change:
  keys.model: "the model"
  keys.threshold: "the threshold"
  keys.hand_over: "the rule for handing over to a person"
  keys.recalibrate: "the scores' calibration"
  changed: "{keys:list} changed"
  moved: "the threshold moved from {old:cut} to {new:cut}"
  switched: "the model was replaced by {name:label}"
  advised: "Since the audit of {since}, {what}, as advised."
  own: "Since the audit of {since}, {what}."
  went: "{subject:cap} went from {before} to {value}"
  went_likely: "{subject:cap} went from {before} to {value} (likely {range})"
  no_promise: "{moved}."
  as_promised: "{moved}, in line with the {promised} promised."
  better: "{moved}, better than the {promised} promised."
  short: "{moved}, clearly worse than the {promised} promised."
  same_cases: "Both audits cover largely the same {nouns}, so new ones have yet to test the change."
  basis.threshold: "last period's cases at today's threshold"
  basis.other: "last period's cases decided today's way"
  previous_anew: "The earlier figures are {basis}, and not the ones that were in force."
  previous_as_it_was: "The previous period was decided the old way, so the differences include the change."
  unlike: "The two periods' decisions cannot be compared like for like."
  with_change: "includes the change"
  quoted: "The comparison with last period uses {basis}."
  previous_cut: "The earlier figures are last period's cases at today's threshold."

people:
  never_err: "people never err"
  have_time: "the team has time for the extra work"
  assumes: "That assumes that {assumptions}."
  assuming: "{clause}, if {assumptions}"
  accuracy: "The costs assume that people get {accuracy:pct} of their {nouns} right."
  too_much: "{baseline:Term} would cost less, but the team can take on only {capacity:pct} of {nouns}."
  never_err_and_have_time: "people never err and have time for the extra work"

refusals:
  lead: "it gives no usable answer for {share:pct} of {nouns}, and these count as mistakes, so {news}"
  answered: "Where it does answer, {clause}."
  meets_there: "Its usable answers alone meet that target."

recalibration:
  formula: "{line}, where p is the model's own probability of {name:label}, and q the corrected one"
  do: "Recalibrate its scores, and until then do not price or plan on them. For the engineer: {formula}."
  same: "No decision changes."
  same_at: "Move the threshold to {to:cut} with it, and no decision changes."
  same_if_moved: "Move the cut-offs to the new scale with it, and no decision changes."
  joint_threshold: "The advised threshold of {old:cut} then becomes {to:cut}."
  joint: "The change to paste gives the advised cut-offs on the new scale."
  apart: "Use q only to quote risks: the advice on {way} is for the scores as they are today."
  by_loss: "Change the rule to {rule} with it: {counts}."
  other_decisions: "Some decisions change with it."
  understated: "the real risk is about {times} times what it states"
  overstated: "the real risk is only about {share:pct} of what it states"
  in_real_use: "in real use {clause}"
  applied: "The scores are recalibrated."
  applied_as: "The scores are recalibrated before every threshold, band and metric: {formula}."
  with: "{name}, on recalibrated scores"
  fitted_on_test: "The correction was fitted to these same {nouns}, so it will fit new ones a little less well."
  fitted_on_other: "The correction was fitted to the {role:lower_term}, and is judged on the test data."
  at_mix: "It is fitted for the class mix of real use, as are the figures that have no target."

versus:
  catches: "{name:label} catches {new} to today's {old}, with {new_wrong} false alarms against {old_wrong}"
  catches_and: "{name:label} catches {new} to today's {old}, with {new_wrong} false alarms against {old_wrong}, and {others:list}"
  metric: "{subject} is {new} against today's {old}"
  metrics: "with {name:label}, {others:list}"
  in_real_use: "in real use, {figures}"
  plain: "{figures:cap}."
  better: "{figures:cap}: it is clearly better."
  worse: "{figures:cap}: today's model is clearly better."
  trade_off: "{figures:cap}: a trade-off, which only costs can weigh."
  cost_better: "{figures:cap}. It would save about {amount:money} on {batch}."
  cost_worse: "{figures:cap}. It would cost about {amount:money} more on {batch}."
  slightly_better: "{figures:cap}: a real gain, but too small to switch for."
  slightly_worse: "{figures:cap}: today's model is better, by very little."
  no_use: "{figures:cap}, but that is no better than having no model."
  unproven: "{figures:cap}: which is better is unproven, and about {n:count} more {nouns} would settle it."
  level: "{figures:cap}: too close to call."
  meets: "It meets the {n:plural:target|targets} for {subjects:list}."
  no_gap: "Unlike today's model, {name:label} shows no clear gap between the groups, which may be reason enough to switch."
  cut_for.flag_rate: "Its scores are better and its cut is poor: at a threshold of {to:cut}, which flags no more than today, {figures}."
  cut_for.capacity: "With a threshold of {to:cut}, which the team can review, {figures}."
  cut_for.targets: "At a threshold of {to:cut}, picked on these {nouns} for the targets, {figures}."
  cut_for.hand_over: "With a hand-over picked on these {nouns} for the targets ({to}), {figures}."
  worse_lately: "Over all the periods, {figures}. But it has got far worse lately, so do not switch."

by_cost:
  move: "Have the model give the answer with the lowest expected cost, from its probabilities and your costs; this needs no retraining."
  surcharge: "In that rule, add {amount} to the cost of every mistake."
  optimistic: "These figures are optimistic, since the rule was picked on the same {nouns}."
  hold.unclear: "Answering by the costs is not advised."
  hold.unsafe: "Answering by the costs is not advised, since it does worse on a requirement."

annotators:
  agreement: "It agrees with a person {model} of the time; two people agree {people}."
  agreement_decided: "Where it decides, it agrees with a person {model} of the time; two people agree {people}."
  ties: "The annotators' votes were tied on {n:count} more, which {n:plural:counts|count} only in how often they and the model agree."
  truth: "The truth is the answer with the most votes from up to {n:count} people."
  section_ties: "Votes were tied on {n:cases}, which {n:plural:counts|count} here and in no other figure."
  compared: "Agreement is measured on the {n:cases} with two votes or more."
  compared_decided: "Agreement is measured on the {n:cases} with two votes or more that the model decides."
  better: "The model agrees with a person clearly more often than another person does."
  worse: "The model agrees with a person clearly less often than another person does."
  unclear: "They do not show whether the model or another person agrees with a person more often."
  too_few: "Too few {nouns} have two votes and an answer from the model to compare it with people."
  model_with_people: "The model agrees with a person"
  between_people: "Two people agree"
  alpha: "Krippendorff's alpha"
  person_with_majority: "A person's {metric:metric}, judged by the others' majority"
  read: "Alpha is 1 if people always agree, and 0 if they agree only by chance. Targets are judged by the majority, which is usually easier to agree with than one person."

proxy:
  misleads: "Going by “{column}” alone, {subject} would be {claimed}; people's labels put it at {value}."
  misleads_on_test: "On the test data, going by “{column}” alone, {subject} would be {claimed}; people's labels put it at {value}."
  intro: "The column “{column}” gives a stand-in label for {n:count} {nouns}. The report corrects it with {count:count} labels from people."
  blank: "It is blank for {n:count} more, which only the corrected figures include."
  alone: "Stand-in alone"
  corrected: "Corrected by people"
  agrees: "The stand-in agrees with people an estimated {value} of the time ({range})."
  agrees_bare: "The stand-in agrees with people an estimated {value} of the time."
  class: "Where people say"
  same: "The stand-in agrees"
  lowest: "These are the {n:count} of {count:count} classes with the least agreement."
  saved: "It saved about {n:count} labels: without it, people would have to give that many on top of the {count:count} to know {subject} as precisely."
  saved_none: "It cannot be shown to have saved any labels in measuring {subject}."
  agreement: "Agreement with people"

pending:
  flagged: "{value} of {n:cases} were {flagged}"
  flagged_of_decided: "of the {nouns} that it decided itself, {value} were {flagged}"
  answered: "it has been run on {n:cases}"
  unknown: "The outcomes are not in yet, so nobody knows how often it is right."
  targets: "{n:count} {n:plural:target needs|targets need} the outcomes, and {n:plural:is|are} neither met nor missed."
  heading: "What to expect"
  no_estimate: "Its mistakes cannot be counted or estimated here. An estimate needs its scores, and earlier scored {nouns} with known outcomes of every kind."
  estimated: "These figures are estimates, from how {n:cases} in the {role:lower_term} turned out at each score."
  cost: "The expected cost in all is between {low:money} and {high:money}."
  assumes: "The estimates hold only if a score still means what it meant. If that has changed, the model could be far worse, and nothing here would show it."
  moved: "The scores have moved, which is a reason to doubt it."
  record: "For {subject}, the outcome fell within the expected range in {held:count} of {n:count} earlier {n:plural:audit|audits}."
  within: "Before the outcomes were in, {subject} was expected to be {expected}. It is {actual}, within the expected range."
  outside: "Before the outcomes were in, {subject} was expected to be {expected}. It is {actual}, outside the expected range."
  commonest: "Its commonest answers"
  share: "Share"
  small: "{n:count} {n:plural:group has|groups have} fewer than {cases:cases}, and {n:plural:is|are} not shown."
  held: "Within the range"
  missed: "Outside the range"
  expected: "Expected"
  actual: "Actual"
  outturns: "Expected, and what happened"
  outturns_intro: "Each estimate was made while the outcomes were pending. The newest is first."
  periods: "By period, the newest first"
  each: "{subject} in each “{column}”"
  fairness: "This compares how often each group gets the answer “{favourable}”. Their mistakes can be compared only when the outcomes are in."
  as_expected: "expected: {value}"
  not_known: "not known yet"
  no_model: "Using no model and {baseline:term} is expected to cost less, about {total:money}, so check the costs and the threshold now."
  all_held: "{n:plural:The estimate|Every estimate} made while the outcomes were pending had the outcome within its range ({n:count} in all)."

sampled:
  checked: "Of {n:cases}, {labelled:count} {labelled:plural:was|were} checked."
  checked_positive: "Of {n:cases}, {labelled:count} {labelled:plural:was|were} checked, with {positives:positives} among them."
  clustered: "They come from {count:count} {clusters}, and the ranges allow for that."
  mistakes_rest_on: "About {cases:count} of the mistakes are estimated from only {counted} that the check found."
  option_rests_on: "That rests on only {counted} in the sample, standing for about {cases:count}."
  intro: "Labels were taken to be drawn at random within each of these groups, so each stands for the same number of its cases. Counts of right and wrong answers, and their costs, are estimates for all the cases. What needs no truth, such as the share flagged, is counted on every case."
  stands_for: "Each stands for"
  handed: "To a person"
  no_proxy: "No label"
  proxy: "The proxy said"
  more: "{n:count} smaller {n:plural:group is|groups are} not listed."

own_metrics:
  higher: "higher is better"
  lower: "lower is better"
  formula.name: "{name}"
  formula.means: "The team's own measure: {formula}"
  formula.formula: "{formula}"
  formula.misleads: "It is only as telling as its formula. One that counts cases grows with the data, and is never compared between sets of cases."
  formula.cure: "Read it with recall and precision, and divide a count by tp + fp + fn + tn to compare it."
  at.misleads: "It describes the scores at a cut that is fitted to this data, and not the decisions at today's threshold. Each slice, period and model gets a cut of its own."
  at.cure: "Read it with {of:metric} at today's threshold."
  at.formula: "{of:metric}, at a cut that lies on a score and is never interpolated; ties at the last of the top count in proportion"
  fpr.name: "{of:metric} at {level:exact_pct} false alarms"
  fpr.means: "{of:Metric} at the loosest cut whose false-alarm rate is at most {level:exact_pct}, whatever today's threshold is"
  precision.name: "{of:metric} at {level:exact_pct} precision"
  precision.means: "{of:Metric} at the loosest cut whose precision is at least {level:exact_pct}, whatever today's threshold is; if no cut reaches that, nothing is flagged"
  recall.name: "{of:metric} at {level:exact_pct} recall"
  recall.means: "{of:Metric} at the strictest cut whose recall is at least {level:exact_pct}, whatever today's threshold is"
  flag_rate.name: "{of:metric} in the top {level:exact_pct}"
  flag_rate.means: "{of:Metric} at the loosest cut that flags at most {level:exact_pct} of the cases, whatever today's threshold is"
  top.name: "{of:metric} in the top {level:count}"
  top.means: "{of:Metric} if the {level:count} cases that rank first were flagged, whatever today's threshold is"
  top_per_day.name: "{of:metric} in each day's top {level:count}"
  top_per_day.means: "{of:Metric} if the {level:count} cases that rank first in each day were flagged, whatever today's threshold is"
  top_per_week.name: "{of:metric} in each week's top {level:count}"
  top_per_week.means: "{of:Metric} if the {level:count} cases that rank first in each week were flagged, whatever today's threshold is"
  top_per_month.name: "{of:metric} in each month's top {level:count}"
  top_per_month.means: "{of:Metric} if the {level:count} cases that rank first in each month were flagged, whatever today's threshold is"
  top_per_quarter.name: "{of:metric} in each quarter's top {level:count}"
  top_per_quarter.means: "{of:Metric} if the {level:count} cases that rank first in each quarter were flagged, whatever today's threshold is"

against:
  points: "{amount} {n:plural:point|points}"
  previous: "the previous period"
  in_previous: "in the previous period"
  subject: "{subject} compared with {other}"
  label: "{subject}, compared with {other}"
  theirs: "{other:cap}: {value}"
  min_below: "at most {gap} lower"
  min_level: "no lower"
  min_above: "at least {gap} higher"
  max_above: "at most {gap} higher"
  max_level: "no higher"
  max_below: "at least {gap} lower"
  both: "{min} and {max}"
  higher: "{subject} is {gap} higher than {other}"
  lower: "{subject} is {gap} lower than {other}"
  same: "{subject} is the same as {other}"
  recall.lower: "it catches {gap} fewer {positive_nouns} than {other}"
  recall.higher: "it catches {gap} more {positive_nouns} than {other}"
  cost_per_case.higher: "it costs {gap} more for each {noun} than {other}"
  cost_per_case.lower: "it costs {gap} less for each {noun} than {other}"
  in_real_use: "in real use {clause}"
  allowed: "{clause}; up to {allowed} is allowed"
  only_allowed: "{clause}; a gap of only {allowed} is allowed"
  target: "{clause}, and the target is to be {bar}"
  may_miss: "{clause}, but there are too few {nouns} to rule out a miss"
  may_meet: "{clause}, though chance could account for the miss"
  no_range: "{clause}, but this data cannot show how much of that is chance"
  sentence: "{clause:cap}."
  first_edition: "there is no previous period to compare {subject} with, so that target is not judged"
  not_judged: "Not judged, since there is no previous period."
  at_real_mix: "Both are taken at the mix of real use."
  more_in_both: "Settling it may take more {nouns} from both periods."
  actions.first_edition: "Give the next audit the {nouns} of this period, so that it can compare the two."
  actions.challenger: "Do not prefer it to {other} yet. Have the model's team study the {nouns} on which the two differ, and improve {subject}."
  actions.previous: "Have the model's team compare the model and its data with {other}, to find why {subject} falls short."
  with_model: "with {name:label}"
  leeway: "{clause}; {bar} is allowed"
  as_it_is: "As it is, {clause}."

unchecked:
  sentence: "Not checked, though it could change the conclusion: {doubts:list}."
  no_slices: "whether it fails some group of {nouns} (name the groups under slices)"
  no_train: "whether it saw these {nouns} in training (give data.train and columns.id)"
  no_id: "whether it saw these {nouns} in training (give columns.id)"
  no_costs: "whether it pays (give costs)"
  no_score: "whether another threshold would meet the target (give columns.score)"

credit:
  approval_rate: "Approval rate"
  bad_rate: "Bad rate"
  advised: "an approval rate of {approval_rate} {approval_rate_change}, and a bad rate of {bad_rate} {bad_rate_change}"
  versus: "{name:label} approves {approval_rate} to today's {approval_rate_today}, with a bad rate of {bad_rate} against {bad_rate_today}"
  versus_and: "{name:label} approves {approval_rate} to today's {approval_rate_today}, with a bad rate of {bad_rate} against {bad_rate_today}, and {others:list}"
  understated: "actual defaults are about {times} times those predicted"
  overstated: "actual defaults are only about {share:pct} of those predicted"
  mispriced: "{level:cap}: do not price or provision on its scores until they are recalibrated."
  recalibrate: "Recalibrate its scores. For the engineer: {formula}."

rules:
  title: "For the engineer:"
  score: "the score in the column {column:label}"
  probability: "the model's probability of {positive:label}"
  from_confidence: "the probability of {positive:label} ({column:label} where that is the answer, and its complement otherwise)"
  recalibrated: "{score}, after today's recalibration,"
  confidence: "the confidence in the column {column:label}"
  top_probability: "the probability of the model's own answer"
  at_least: "{flag:cap} each {noun} for which {score} is {cut:exact} or more, and no other."
  at_most: "{flag:cap} each {noun} for which {score} is {cut:exact} or less, and no other."
  by_loss: "Take {score} as a probability of {positive:label} from 0 to 1, and multiply it by {column:label}. {flag:cap} the {noun} if that gives {cut:exact} or more, and not otherwise."
  unsure: "Hand a person each {noun} for which {confidence} is under {cut:exact}. Otherwise use the model's answer."
  band: "{flag:cap} each {noun} for which {score} is {strict:exact} or more. From {lenient:exact} to under {strict:exact}, hand it to a person. The rest are {passed}."
  band_lower: "{flag:cap} each {noun} for which {score} is {strict:exact} or less. Over that and up to {lenient:exact}, hand it to a person. The rest are {passed}."
  open_band: "Hand a person each {noun} for which {score} is {lenient:exact} or more. The rest are {passed}."
  open_band_lower: "Hand a person each {noun} for which {score} is {lenient:exact} or less. The rest are {passed}."
  by_label: "Give a label wherever its own score is at or above that label's threshold."
  by_cost: "For each possible answer, multiply each class's probability by what that answer costs if the class is true, and add these up. Give the answer with the lowest sum."
  by_cost_plus: "Add {amount} to the cost of every mistake. For each possible answer, multiply each class's probability by what that answer then costs if the class is true, and add these up. Give the answer with the lowest sum."
  switch: "Put {name:label} in place of today's model."
  recalibrate: "Replace each probability by {formula}."
  cut_first: "The rule in these words is for the scores before that correction."
  cuts_as_pasted: "The cut-offs below apply to the corrected scores."
  chosen_on_test: "This was chosen on the test data itself, so check it on new {nouns}."
  chosen_on_other: "This was chosen on the {source:lower_term}, and measured on the test data."

candidates:
  min_cost: Cheapest
  within_capacity: Best within capacity
  beyond_capacity: Keeps the requirements, over capacity
  recommended: Best at the test mix
  in_production: Best in real use
  max_f1: Highest F1
  pr_corner: Nearest to perfect precision and recall
  youden: Highest recall less false-alarm rate
what_if:
  title: What if?
  intro: "Try other settings on these same cases. This is not the audit's result, and it has no ranges."
  fp: Cost of a false alarm
  fn: Cost of a miss
  fp_scaled: "Cost of false alarms"
  fn_scaled: "Cost of misses"
  reset: Back to today
  go_to: "Go to: {mark}"
  go_to_cheapest: Go to the cheapest
  difference: Against today
  no_change: No change
  cheapest: "Cheapest threshold on the {source:lower_term}, if no limit or requirement applied"
  needs_number: Enter a number for each cost
  in_production: "Counts and costs are scaled to real use, where {prevalence:pct} of cases are {positive:label}."
  times: "× the audit's costs"
  points: "points"
  cheaper_rule: "“{mark}” costs less than the cheapest threshold, because it does not use one threshold for all cases."
  cheaper_here: "On these cases, “{mark}” costs less than the cheapest threshold, which was chosen on other cases."
screen:
  values: Show the values
  value: Value
  with_range: "{value} ({range})"
  filter: Filter the rows
  no_rows: No row matches.
  overview: "← Back to the overview"
  scrolls: "Scroll sideways for more"
  one_of_todays: "One of today's thresholds"
# These replace the messages of the same keys, where the score is of that sort.
variants:
  multilabel:
    sections.matrix: "Labels missed, added and swapped"
    sections.classes: "Label by label"
    discovery.excess: "Extra {nouns} with a mistake"
    discovery.failing.error_rate: "{nouns} with a label missed or wrongly added"
    discovery.fails.error_rate: "it misses or wrongly adds a label on {rate:pct} of {nouns}, against {rest:pct} elsewhere for those with as many true labels"
    discovery.how_to_read: "The figures cover all {nouns}, each with its {confidence:pct} range. Each {noun} counts once, however many of its labels are wrong and whatever they cost. “The rest” is all other {nouns}, matched on the number of true labels, and “extra” is what the group adds beyond their rates. A group that was picked for looking bad may do a little better next time. Its columns need not be the cause: it may just hold harder labels."
    discovery.why.truth: "gives away the true labels or their number"
    discovery.why.prediction: "gives away the model's labels or their number"
    checks.weak_group.rule: "A group that discover found in one half of the cases has significantly more cases with a label missed or wrongly added than the rest in the other half (Bonferroni), by max_gap or by max_ratio, at the same number of true labels. These limits also decide which groups are listed."
    table.class: "Label"
    terms.of_class: "{n:count} {n:noun} labelled {name:label}"
    vocabulary.any.flag_all: "giving every label"
    vocabulary.any.flag_none: "giving no label"
    vocabulary.any.flagged: "given the label"
    vocabulary.any.passed: "left without the label"
    undefined.nothing_flagged: "the model gave no such label"
    undefined.no_positive_cases: "no case really has such a label"
    undefined.no_negative_cases: "every case has the label"
    undefined.class_absent: "this label neither occurs nor is given"
    undefined.too_few_cases: "fewer than two cases have the label, or lack it"
    because.guessing.found: "it gives a typical label about as often to {nouns} that lack it as to those that have it"
    because.guessing.worse: "it gives a typical label more often to {nouns} that lack it than to those that have it"
    because.guessing.unknown: "every one of these {nouns} has the same true labels, so a guess could do as well"
    actions.guessing.unknown: "Audit again on {nouns} with and without each label."
    actions.low_support.found: "Collect more {smallest:label} {nouns} for the next audit: it has {cases:count}, and {needed:count} are needed to judge that label."
    clauses.threshold_suboptimal: "a threshold for each label would do clearly better"
    statements.recognised.none: "it never finds the label {of_class:label}"
    statements.of_class.fpr: "it adds {name:label} to {value} of the {nouns} that lack it"
    standing.in_parts: "{subject} for {failed:count} of {n:count} labels"
    standing.missed_in_parts: "It misses that target for {failed:count} of {n:count} labels."
    standing.met_by_majority: "It does meet {n:plural:its target, which does|its targets, which do} not show this."
    gauges.worst_class: "The worst label by this measure"
    requirement.each_class: "{subject}, for every label"
    summary.miss_weighs: "Costs are in points, not money: one label missed counts as much as {ratio:num} wrongly added."
    summary.alarm_weighs: "Costs are in points, not money: one label wrongly added counts as much as {ratio:num} missed."
    summary.shared_classes: "on the labels in both"
    costs.misses: "Missed labels dominate: they make up {share:pct} of what mistakes cost."
    costs.alarms: "Wrongly added labels dominate: they make up {share:pct} of what mistakes cost."
    metrics_section.intro: "The range allows for chance in which cases were audited, and treats a case with all its labels as one unit. The baseline is the score of giving every case the same labels: those that most cases have, which may be none."
    classes.weakest: "The {shown:count} weakest of {n:count} labels, by recall. All are in report.json."
    classes.uneven: "Some labels are much commoner than others, so read the macro average: it counts every label equally. The weighted and micro averages follow the common labels."
    classes.even: "The labels are about equally common. The macro average counts every label equally, the weighted one by its true cases, and the micro average pools their counts."
    classes.never_predicted: "The model never gives {n:count} {n:plural:label|labels} ({names:labels}); the averages count that as a precision of 0."
    charts.weakest_class: "Of these labels, {name:label} has the lowest {metric:metric}: {value}"
    scores.intro: "These charts judge the scores themselves, at every possible threshold. Each line is one label."
    scores.read.roc: "ROC: the nearer a curve bends to the top left, the better the scores separate the cases that have the label from the others."
    groups.rest_at_mix: "elsewhere at the same mix of true labels"
    slices.gap: "{value:label}: {metric:metric} {here}, against {elsewhere} for the rest at the same mix of labels."
    comparisons.fixed_mix: "The previous period is shown as if each label had been as common as today, so that a change in the cases is not taken for a change in the model. Subset accuracy is shown at today's number of labels for each case."
    comparisons.left_out: "It has no case of {n:count} {n:plural:label|labels} ({names:labels}), so recall and the macro averages leave {n:plural:it|them} out in both columns."
    data.mix: "Cases with the label"
    metrics.balanced_accuracy.plain: "Right decisions on a typical label | 50% is guessing"
    metrics.balanced_accuracy.phrase: "balanced accuracy (right decisions on a typical label)"
    metrics.balanced_accuracy.means: "The mean of recall and specificity, averaged over the labels; 50% is guessing"
    metrics.macro_precision.plain: "Right when given, for a typical label"
    metrics.macro_precision.phrase: "macro precision (how often a typical label is given rightly)"
    metrics.macro_precision.means: "Precision, with every label counting equally"
    metrics.macro_recall.plain: "Found, for a typical label"
    metrics.macro_recall.phrase: "macro recall (the share found of a typical label)"
    metrics.macro_recall.means: "Recall, with every label counting equally"
    metrics.macro_f1.plain: "Getting each label right | 1 is no label missed or wrongly added"
    metrics.macro_f1.phrase: "macro F1 (missed and extra labels in one score)"
    metrics.macro_f1.means: "F1, with every label counting equally"
    metrics.micro_precision.plain: "Given labels that are right"
    metrics.micro_precision.phrase: "micro precision (the share of given labels that are right)"
    metrics.micro_precision.means: "Of all the labels given, the share that are right"
    metrics.micro_recall.plain: "True labels found"
    metrics.micro_recall.phrase: "micro recall (the share of true labels found)"
    metrics.micro_recall.means: "Of all the true labels, the share found"
    metrics.micro_f1.plain: "Quality over all labels | 1 is perfect"
    metrics.micro_f1.phrase: "micro F1 (missed and extra labels in one score, over all labels)"
    metrics.micro_f1.means: "F1 of the counts of all labels together"
    metrics.weighted_precision.plain: "Right when given, by how common a label is"
    metrics.weighted_precision.phrase: "weighted precision (given labels that are right, by how common each is)"
    metrics.weighted_precision.means: "Precision, with each label counting by its true cases"
    metrics.weighted_recall.plain: "True labels found"
    metrics.weighted_recall.phrase: "weighted recall (the share of true labels found)"
    metrics.weighted_recall.means: "Recall, with each label counting by its true cases"
    metrics.weighted_f1.plain: "Quality, by how common a label is | 1 is perfect"
    metrics.weighted_f1.phrase: "weighted F1 (missed and extra labels in one score, by how common each is)"
    metrics.weighted_f1.means: "F1, with each label counting by its true cases"
    metrics.roc_auc.means: "How often a case with a label outscores one without it, averaged over the labels; 0.5 is guessing"
    metrics.average_precision.means: "Precision, averaged over all thresholds and then over the labels"
    metrics.ece.means: "The usual gap between promised and real risk (ECE), averaged over the labels"
    checks.class_imbalance.title: "Balance of labels"
    checks.class_imbalance.why: "Figures that pool the labels say little about the rare ones."
    checks.class_imbalance.cure: "Judge the model by the macro averages and label by label, not by the Hamming loss or the micro averages."
    checks.class_imbalance.pass: "The commonest label is {ratio:num} times as common as the rarest."
    checks.class_imbalance.found: "{largest:label} is {ratio:num} times as common as {smallest:label}, and {share:pct} of all cases have it."
    checks.low_support.pass: "The rarest label, {smallest:label}, has {cases:count} cases."
    checks.low_support.found: "{thin:count} {thin:plural:label has|labels have} fewer than {needed:count} cases. {smallest:label} has {cases:count}, so its recall could be anywhere from {low:pct} to {high:pct}."
    checks.low_support.empty: "{thin:count} {thin:plural:label has|labels have} fewer than {needed:count} cases. {smallest:label} has none, so nothing shows whether the model would find it."
    checks.accuracy_trap.title: "Against one fixed answer"
    checks.accuracy_trap.cure: "Do not quote the Hamming loss; decide on recall, precision and cost."
    checks.accuracy_trap.pass: "{accuracy:pct} of its decisions on single labels are right; giving every case the same labels gets {baseline:pct}."
    checks.accuracy_trap.found: "{accuracy:pct} of its decisions on single labels are right, and giving every case the same labels gets {baseline:pct}."
    checks.metric_choice.accuracy: "Some labels are rare, yet the headline follows the common ones: {headline:metrics}."
    checks.distribution_shift.title: "Mix of labels since training"
    checks.distribution_shift.cure: "Find out why the mix of labels differs from training, then retune the thresholds or retrain."
    checks.distribution_shift.pass: "{train:pct} of the training cases and {test:pct} of the test cases have {of_class:label}."
    checks.distribution_shift.found: "{train:pct} of the training cases and {test:pct} of the test cases have {of_class:label}."
    checks.weak_class.title: "Weak labels"
    checks.weak_class.cure: "Check the cases that have that label, add training examples of it, or lower its threshold."
    checks.weak_class.pass: "The weakest label by recall is {of_class:label}, with {recall:pct} found."
    checks.weak_class.found: "It finds only {recall:pct} of {of_class:label}, though {accuracy:pct} of all true labels."
    checks.weak_class.among_large: "Of the labels with at least {cases:count} cases, the weakest by recall is {of_class:label}, with {recall:pct} found."
    checks.weak_class.small_classes: "There are too few cases to name a weakest label."
    checks.score_inverted.why: "This is probably the probability of lacking the label, or another label's column. It has not been flipped."
    checks.score_inverted.cure: "Check that each column under probabilities belongs to its label, then audit again."
    clauses.score_inverted.found: "the scores look reversed, since {nouns} with a label score lower for it than the others"
    checks.threshold_suboptimal.cure: "Give each label the threshold that this report advises."
    checks.threshold_suboptimal.saving: "A threshold for each label would have cost {saving:money} less."
    checks.threshold_suboptimal.found: "A threshold for each label would move {metric:metric} from {today:value} to {advised:value}."
    checks.threshold_suboptimal.requirement: "A threshold for each label would reach the target for {targets:list}."
    checks.regression.found: "At the same mix of labels, {metric:metric} went from {before:value} to {now:value}."
    checks.regression.in_slice: "At the same mix of labels, {metric:metric} went from {before:value} to {now:value}. Where {where}, {fall}. {in_the_rest}"
    checks.regression.amounts: "At the same mix of labels, {metric:metric} went from {before:value} to {now:value}, though the model errs about as often."
    comparisons.cost_change: "The total went from {before:money} to {now:money}: {volume:signed} from the number of cases, {mix:signed} from the mix of labels, and {model:signed} from the model's mistakes and their size."
    checks.miscalibration.cure: "Recalibrate each label's scores, or disable this check if they are not meant as probabilities."
    diff.results.mix: "The mix of labels differs: {name:label} went from {old:pct} to {new:pct} of the cases. That alone moves precision, F1, subset accuracy and cost. To compare at one mix, name the earlier rows under data.previous."
    skipped.no_score: "no probabilities"
    discovery.fails.error_rate_plain: "it misses or wrongly adds a label on {rate:pct} of {nouns}, against {plain_rest:pct} elsewhere"
    discovery.fails.error_rate_both: "it misses or wrongly adds a label on {rate:pct} of {nouns}, against {plain_rest:pct} elsewhere ({rest:pct} for those with as many true labels)"
    advice.harms: "it would miss the label {name:label} on {then:pct} of the {nouns} that have it, against {today:pct} today"
    checks.class_imbalance.judged_otherwise: "{largest:label} is {ratio:num} times as common as {smallest:label}. That does no harm, since the model is not judged by figures that pool the labels."
    checks.accuracy_trap.judged_otherwise: "{accuracy:pct} of its decisions on single labels are right, and giving every case the same labels gets {baseline:pct}. The model is not judged by that figure."
  lower_score:
    advice.lower: "Lower the threshold from {today:exact} to {to:exact}: {flag} every {noun} that scores {to:exact} or less."
    advice.raise: "Raise the threshold from {today:exact} to {to:exact}: {flag} every {noun} that scores {to:exact} or less."
    advice.set: "{flag:cap} every {noun} that the model scores {to:exact} or less."
    clauses.score_inverted.found: "the score looks reversed, since {positive_nouns} score higher than the others"
    checks.score_inverted.why: The spec says that a low score means a real case. The score has been read that way.
    checks.score_inverted.cure: If a high score means a real case, remove score_direction. Otherwise check the score column and positive_class. Then audit again.
    checks.score_inverted.found: "Real cases get higher scores than the others (ROC AUC {auc:num}), so the score looks reversed."
    what_if.intro: "Try other settings on these same cases. This is not the audit's result, and it has no ranges. Scores at or below the threshold are flagged, so it falls as the slider moves right."
    scores.intro: These charts judge the scores themselves, at every possible threshold. A low score stands for a real case.
    scores.read.gains: "Cases flagged against cases caught: what a team catches by reviewing the lowest scores first."
    scores.read.reliability: "Promised against happened: the score is the other class's, so on the diagonal a 70% chance of that class leaves 30 real cases in 100. Upright lines show chance."
    charts.roc: "A real case scores below another case {value:pct} of the time (ROC)"
    charts.gains: "The lowest {flagged:pct} of scores hold {caught:pct} of the real cases"
    charts.trade_off: "A higher threshold catches more; recall and precision are closest near {cut:num}"
    metrics.roc_auc.means: How often a real case scores below another; 0.5 is guessing
    metrics.roc_auc.formula: P(a positive scores below a negative), with ties as half
    metrics.average_precision.plain: Right answers among the lowest scores
  confidence:
    advice.lower: "Lower the threshold (the cut-off on the probability of {positive:label}, not on the confidence) from {today:exact} to {to:exact}."
    advice.raise: "Raise the threshold (the cut-off on the probability of {positive:label}, not on the confidence) from {today:exact} to {to:exact}."
    advice.set: "{flag:cap} every {noun} whose probability of {positive:label} is {to:exact} or more, whichever class the model answered."
    checks.score_inverted.why: The score comes from the predicted class and its confidence. It has not been flipped.
    checks.score_inverted.cure: Check that the predictions use the labels of the truth, and that columns.confidence is the probability of the predicted class. If it is one class's probability, name it as score. Then audit again.
    scores.intro: "These charts judge the scores themselves, at every possible threshold. The score is the probability of {positive:label}: the confidence where the model gave that answer, and what the confidence leaves over where it did not."
  sampled.table.cases: "Checked"
  sampled.table.amount: "Cases (estimated)"
  sampled.money.weighted: "all {n:cases} (estimated)"
  sampled.summary.on_test_by_weight: "On the test data, estimated from those that were checked:"
  sampled.summary.counted_by_weight: "Estimated for all the {nouns}, from those that were checked:"
  sampled.summary.weighted_errors: "Estimated from those that were checked, it missed about {fn:positives}, and about {fp:count} of the others {fp:plural:was|were} wrongly {flagged}."
  sampled.summary.by_weight: "These counts are estimated from the {nouns} that were checked."
  sampled.summary.no_errors: "It made no mistake among the {nouns} that were checked."
  sampled.summary.no_errors_decided: "It made no mistake among the checked {nouns} that it decided."
  sampled.matrix.weighted: "The cells are estimates for all the cases, from those that were checked."
  sampled.costs.by_weight: "Cases and costs are estimated from those that were checked."
  sampled.costs.with_reviews: "That includes {reviews:money} for the {nouns} that went to a person."
  sampled.bands.positives: "{positive_nouns:cap} among them"
  sampled.hand_over.intro: "Of the {n:cases} that were checked, {handed:count} went to a person. Such {nouns} count as neither right nor wrong, but stay in any cost and in the figures for the scores."
  sampled.hand_over.none_handed: "Not one of the {n:cases} that were checked went to a person."
  sampled.because.for_now.cases: "{n:cases} checked"
  sampled.because.guessing.missed_all: "it missed all {n:positives} that the check found"
  sampled.because.guessing.maybe: "on the {n:cases} that were checked, its answers cannot be told from guesses"
  sampled.because.guessing.all_handed_over: "it handed all {n:cases} that were checked to a person, so nothing shows how well it decides"
  sampled.because.thin: "with only {counted} among those checked, it could be recognising anywhere from {low} to {high} of such {nouns}"
  sampled.because.thin_by_weight: "so few {nouns} were checked in some groups that it could be recognising anywhere from {low} to {high} of {name:label} {nouns}"
  sampled.clauses.low_support.weighted: "so few {nouns} were checked in some groups that those left could outweigh all that is known of {smallest:label}"
  sampled.clauses.too_good.found: "it made no mistake in the {cases:cases} that were checked, which is so rare that the true answers may have leaked into it"
  sampled.actions.low_support.weighted: "Have more {nouns} checked, at random, in the groups where the smallest share was checked. Then audit again."
  sampled.actions.low_support.found: "Have more {nouns} checked: the sample has {cases:count} that are {smallest:label}, and {needed:count} are needed to judge that class."
  sampled.actions.requirement.close: "Have more {nouns} checked before rebuilding anything: on {subject}, the miss is within chance."
  sampled.actions.requirement.prove: "Have more {nouns} checked, to settle {subject}."
  sampled.actions.costlier_than_baseline.unsure: "Have more {nouns} checked to see whether the model pays: {baseline:term} would cost about {saving:money} less on {batch}, though that could be chance."
  sampled.requirement.more.enough: "Checking about {cases} gives an {chance:pct} chance of settling it."
  sampled.requirement.more.too_close: "It is too close to promise how many more labels would settle it."
  sampled.checklist.more_cases_first: "Nothing yet. Have more cases checked first."
  sampled.threshold.hold.few: "Another threshold looks better, but have more cases checked before moving it."
  sampled.versus.unproven: "{figures:cap}: which is better is unproven, and about {n:count} more labels would settle it."
  sampled.comparisons.more_cases: "Roughly {n:count} more labels would settle it, if the gap is as large as it looks."
  sampled.checks.low_support.cure: "Have more cases checked."
  sampled.advice.counts: "an estimated {caught} caught {caught_change}, and {wrong} wrongly {flagged} {wrong_change}"
  sampled.slices.small: "{n:count} {n:plural:group has|groups have} fewer than {cases:count} checked cases, too few to judge or to show."
  sampled.comparisons.periods_hidden: "{n:count} {n:plural:period has|periods have} fewer than {cases:count} checked cases, and {n:plural:is|are} left out."
  sampled.comparisons.newly_flagged: "It would newly {flag} an estimated {cases:cases}, with {positives:positives} among them ({share:pct})."
  sampled.comparisons.newly_passed: "It would no longer {flag} an estimated {cases:cases}, with {positives:positives} among them ({share:pct})."
  sampled.actions.weak_group.found: "Have the model's team study the {cases:cases} that were checked where {where}: look at their inputs and labels, and train on more like them."
  sampled.checks.low_support.pass: "The smallest class, {smallest:label}, has {cases:count} checked {cases:plural:case|cases}."
  sampled.what_if.intro: "Try other settings on these same cases. The counts are estimated from those that were checked. This is not the audit's result, and it has no ranges."
  sampled.checks.weak_group.found: "In the {cases:cases} that were checked where {where}, {fails}. {groups:plural:No other group was found|Other groups stand out too}."
  sampled.checks.miscalibration.band: "In the band {band:label}, the scores promise a risk of {promised:pct}, and its {cases:count} checked cases put it at {observed:pct}."
  sampled.checks.low_support.weighted: "{cases:count} checked cases are {smallest:label}, but in some groups so few cases were checked that many more could hide there."
  gate.versus.catches: "{name:label} catches {new} to this model's {old}, with {new_wrong} false alarms against {old_wrong}"
  gate.versus.catches_and: "{name:label} catches {new} to this model's {old}, with {new_wrong} false alarms against {old_wrong}, and {others:list}"
  gate.versus.metric: "{subject} is {new} against this model's {old}"
  gate.versus.worse: "{figures:cap}: this model is clearly better."
  gate.versus.slightly_worse: "{figures:cap}: this model is better, by very little."
  gate.versus.no_gap: "Unlike this model, {name:label} shows no clear gap between the groups, which may be reason enough to prefer it."
  gate.models.lowest: "No challenger has a lower price than this model, whose answers cost {today} for {batch:cases}."
  gate.models.best: "Of {n:count} challengers, {name:label} does best, and is clearly better than this model."
  gate.models.all_worse: "All {n:count} challengers are clearly worse than this model."
  gate.models.none_better: "Of {n:count} challengers, not one is clearly better than this model."
  gate.actions.keep: "The model may be used. Audit it again at regular intervals."
  gate.actions.challenger: "Prefer {name:label} to this model."
  gate.actions.switch: "Prefer {name:label} to this model."
  gate.actions.switch_at: "Prefer {name:label} to this model, with a threshold of {to:cut}."
  gate.actions.switch_handing: "Prefer {name:label} to this model, with another hand-over: {to}."
  gate.conclusions.keep: "Fit for use"
  gate.terms.today: "This model"
  gate.money.today: "This model as it is"
  gate.comparisons.current: "This model"
  gate.options.no_change: "There are no keys to paste. Audit the model that you choose on its own answers."
  gate.comparisons.side_by_side: "{name:label} on the same {nouns}. Where it says “worse”, {name:label} does worse than this model."
scores:
  intro: These charts judge the scores themselves, at every possible threshold.
  confidence_intro: This chart judges how sure the model says it is.
  read:
    roc: "ROC: the nearer the curve bends to the top left, the better the scores separate the classes."
    precision_recall: "Precision against recall: the price of catching more, in false alarms."
    histogram: "Scores by class: where the two overlap, no threshold can avoid mistakes."
    gains: "Cases flagged against cases caught: what a team catches by reviewing the highest scores first."
    reliability: "Promised against happened: on the diagonal, a score of 30% comes true 30 times in 100. Upright lines show chance."
    confidence: "Confidence against outcome: on the diagonal, answers given with 80% confidence are right 80 times in 100. Upright lines show chance."
bands:
  intro: "The riskiest band comes first. Observed is the share of {positive_nouns}, and lift is that share over the share in all {nouns}. The last two columns add up from the top."
  jeffreys: "A small Jeffreys p says that a band's risk is understated. “Clearly” allows for the number of bands."
  band: Band
  positives: "{positive_nouns:cap}"
  promised: Promised
  observed: Observed
  p: Jeffreys p
  lift: Lift
  cumulative: "Of all {nouns}"
  captured: "Of all {positive_nouns}"
  in_order: No band shows more risk than the one before it.
  in_order_where_judged: "Of the bands that are large enough to judge, not one shows more risk than the band before it."
  too_small: "The bands are too small to tell whether their risks are in order."
  out_of_order: "Out of order: {names:labels} {n:plural:has|have} more risk than the band before, by more than chance."
  maybe_out_of_order: "{names:labels} {n:plural:shows|show} more risk than the band before, but chance could explain that."
  cut_offs: Cut-offs
  cut_offs_intro: "What approving a band and all the safer ones would give, on these {nouns}."
  of_approved: "These {nouns} were all approved, so the table can only show a stricter cut-off."
  approve: Approve
  everyone: Everyone
  at_least: "at {edge:exact} or more"
  under: "under {edge:exact}"
  down_to: "{name:label} and safer"
  scores: "Scores"
  over: "above {edge:exact}"
  today: "Today's cut-off: {cut}"
  today_mark: "the last approved today"
  understated: "{names:labels} clearly {n:plural:understates its|understate their} risk."
  all_understated: "Every band clearly understates its risk."
  none_understated: "No band clearly understates its risk."
  none_understated_where_judged: "No band that is large enough to judge clearly understates its risk."
  other_mix: "The bands are at the class mix of the test data, so they cannot show which understate their risk in real use."
  with_cut_offs: "The last two columns are for approving that band and all the safer ones."
benefit:
  calibration: "Whether the predicted risks can be taken at face value. The ideal is 1 for the ratio and the slope, and 0 for the intercept."
  too_low: On the whole the risks are too low.
  too_high: On the whole the risks are too high.
  too_extreme: "The risks are too extreme: high ones too high, and low ones too low."
  too_timid: "The risks are too cautious: high ones too low, and low ones too high."
  read: "Net benefit is the real cases found for each {noun}, less the false alarms at the weight that the threshold gives them. A model is of use where its line is above both others."
  best: "The model clearly beats treating all and none at thresholds from {low:pct} to {high:pct}"
  never: At no threshold is the model clearly better than treating all or none
  risk: Risk threshold
  model: The model
  all: Treat all
  none: Treat none
  in_production: "The decision curve is at the class mix of real use."
  sound: "The predicted risks show no clear bias."
  figure: "{metric:Metric}: {value} (likely {range})."
  figure_and_ideal: "{metric:Metric}: {value} (likely {range}; ideally {ideal})."
  bare_figure: "{metric:Metric}: {value}."
  on_test: "These are at the class mix of the test data."
stability:
  moved: "The scores have moved since the {role:lower_term}."
  slight: "The scores differ from the {role:lower_term}, but only slightly."
  unclear: "The scores show no clear shift from the {role:lower_term}."
  psi: "The stability index (PSI) is {value} (likely {range}); 0 is no change, and over {limit:exact} is taken as a shift."
  now: Now
  part: Part of the PSI
  mature: With a label
  young: Newest
  early: The newest cases
  early_intro: "{cases:cases} are too young for a label, and judge no requirement."
  early_rate: "It {flags} {value} of them (likely {range}), against {mature} of those with a label."
  unusable: "{share:pct} of their rows have no usable answer or score."
decay:
  down: "down {amount}"
  up: "up {amount}"
  separator: ", "
  span: "{first} to {last}"
overview:
  title: All the models
  dateline: "As of {day:date}, from {n:count} stored {n:plural:audit|audits}"
  opening: "{n:count} {n:plural:model has|models have} been audited. By the latest audit of each: {tally}."
  tally: "{stamp} ({n:count})"
  separator: "; "
  listed: "{n:count} {n:plural:matter is|matters are} listed for attention."
  no_models: No audit could be read.
  attention: What needs attention
  more_attention: "The list is cut short: {n:count} more {n:plural:matter is|matters are} in overview.html and overview.json."
  all_clear: Nothing in the stored audits calls for attention.
  labels:
    newly_failing: Newly failing
    failing: Failing
    decaying: Getting worse
    missing: No audit
    unreadable: Unreadable
    overdue: Audit overdue
    unproven: Not proven
    waiver_expired: Waiver expired
    waiver_expiring: Waiver expiring
    loosened: Rules loosened
    concern: Look into
    review_overdue: Review overdue
    duplicate: Stored twice
  before: "The previous audit, {edition}, said “{stamp}”."
  streak: "It has had {n:count} bad audits in a row, since {edition}."
  by_verdict: "Its latest audit, {edition}, says “{verdict}”."
  by_rules: "By its own rules: {verdict}."
  clause: "{clause:cap}."
  missing: "{path} describes an audit, but no readable result of it is stored."
  damaged: This result is damaged, or from a later release. It is left out, and may be newer than what is shown.
  bad_spec: This spec cannot be read, so nothing shows whether its audit has run.
  duplicate: "{path} is another result for {edition}, and says “{stamp}”. It is left out in favour of {kept}."
  overdue: "Its latest audit ran on {day:date}, {n:count} days ago. Its editions are usually about {gap:count} {gap:plural:day|days} apart."
  review_overdue: "A review by a person was due on {day:date}, and its latest audit records none since {last:date}."
  waiver_expiring: "The waiver for {what:label} ends on {day:date}; after that the finding counts again. Its reason: “{reason}”."
  waiver_expired: "The waiver for {what:label} ended on {day:date}, but the latest audit still relied on it. Its reason: “{reason}”."
  overrides: "It is held to less than the policy that it inherits: {changes:list}."
  waived_miss: "It misses that target: {value}, where it must be {bar}."
  overrides_waived: This has been accepted by a waiver.
  loosened: "Since {edition}, its own rules have been eased or redefined: {changes:list}."
  dropped: "the target for {metric:metric} is gone"
  setting: "the setting {key:label}"
  grid:
    title: Audit by audit
    other_editions: Models whose editions are not months
    model: Model
    editions: Editions, oldest first
    latest: Latest audit
    trend: Main measure
    cost: Cost in the latest audit
    none: No result
    by_verdict: "{verdict} (older audit, with no conclusion)"
    cut: "Only the latest {n:count} columns are shown; overview.json has every edition."
    note: Each mark opens its report. A line has its own scale, and its shading is the range that chance allows, so a move inside it may mean nothing.
  trend:
    single: "{now}"
    change: "{now}, against {before} in {edition}"
    scaled: "{label} ({scale})"
    lower_is_better: "{label} (lower is better)"
  money:
    title: Money at stake
    cost: "{amount:money}"
    gain: "a gain of {amount:money}"
    weighted: with the cases weighted
    test_mix: on the test sample, which differs from real use
    undated: cases with no dates
    points: not money
    in_doubt: in doubt, and in no sum
    not_set: No costs set
    sum: "for {names:list}, {period}."
    models: "{n:count} models"
    more: "{n:count} more {n:plural:sum is|sums are} in overview.json."
    note: "This is what the models' decisions cost on the cases of their latest audits, at the prices in their specs. It is no forecast, and no saving. Only the same currency and period are added, and a case that two models judge counts twice."
    left_out: "{n:count} {n:plural:model is|models are} in no sum, since the costs are not set, not money, or in doubt."
  markdown:
    line: "{stamp} ({edition})"
    money: What their decisions cost on the audited cases
    cut: "Cut short: {n:count} more {n:plural:line is|lines are} left out. The overview's other files have everything."
  pending: "{name} (outcomes pending)"
overrides:
  rule: "{subject} {bar}"
  interval: "{rule} by the whole range"
  waived: "{rule}, waived"
  each: "{subject} for every {column:label}"
  bar: "the target for {subject} is changed from “{old}” to “{new}”"
  replaced: "“{old}” became “{new}”"
  key: "{key} was {old}, and here is {new}"
calibration_gap: "The gap is largest where they promise {worst_promised:pct}, and {worst_observed:pct} are real."
hand_over:
  intro: "{handed:count} of {n:cases} went to a person. Such {nouns} count as neither right nor wrong, but stay in any cost and in the figures for the scores."
  none_handed: "Not one of the {n:cases} went to a person."
  handed: To a person
  share: Share of the class
  most: "The {shown:count} classes that send most cases to a person, of {n:count}."
  rule_title: Goes to a person
  rule:
    below: "confidence under {below:exact}"
    between: "scores from {low:exact} to under {high:exact}"
    between_lower: "scores over {low:exact}, up to {high:exact}"
    from: "scores of {cut:exact} or more"
    from_lower: "scores of {cut:exact} or less"
    none: nothing
    all: everything
    logged: as logged
  move:
    rule: "Hand a person the {nouns} with {rule}, and let the model decide the rest."
    none: "Let the model decide every {noun} that it answers."
    all: "Hand every {noun} to a person."
    threshold: "Hand nothing to a person, and {flag} the {nouns} with {rule}."
    clears: "Hand a person the {nouns} with {rule}, and let the model pass the rest; it should {flag} none by itself."
  effect: "It would then decide {share} itself {share_change}, and get {accuracy} of those right {accuracy_change}."
  effect_from_none: "It would then decide {share} itself, and get {accuracy} of those right."
  optimistic: "These figures are optimistic, since the rule was picked on the same {nouns}."
  alternative: "The best alternative hands over the {nouns} with {rule}."
  alternative_whole: "The best alternative hands over {rule}."
  hold:
    doubt: No other hand-over is advised while the data is in doubt.
    unsafe: "No change is advised, since the alternative does worse on a requirement."
    hands_over_everything: "No change is advised: the best rule hands nearly every {noun} to a person, which needs no model."
    more_mistakes: "No change is advised, since the alternative adds more mistakes than it takes {nouns} off people's hands."
    no_skill: "No change is advised, since even the best rule does no better than having no model."
    small: "No change is advised, since the gain is too small to be worth it."
    unclear: "No other hand-over is clearly better."
    waived: "Another hand-over does better, but that finding is waived."
    few: "Another hand-over looks better, but settle what page one asks for first."
    second_best: "Another hand-over does better than today's, but the challenger does better still."
    harms_class: "No change is advised, since the alternative does far worse on a class."
    lapse: "No change is advised on figures that include a lapse that is over. Audit the periods since on their own."
    fall: "No change is advised on figures that mix the periods before and after it got worse. Audit the latest periods on their own."
    overload: "No change is advised: the alternative adds work, and the latest periods already give the team too much."
  why:
    cost_per_case: "Of the rules allowed, it costs least on the {source:lower_term}."
    automation_rate: "Of the rules allowed, it lets the model decide most on the {source:lower_term}."
  keeps: "Only rules that keep the overall requirements there were considered, with a margin for chance where possible."
  capacity: "It hands over at most {rate:pct} there, which is what the team can take on."
  chart: "{metric:Metric} is {fewest} when the model decides {low:pct} of {nouns}, and {most} when it decides {high:pct}"
  read:
    confidence: "The model keeps the {nouns} that it is surest of, so further right it takes on harder ones. This is the test data."
    score: "Each point is the best band of scores that leaves the model about that share, with hindsight on the test data."
  corrected: "Picking the rule on these {nouns} flatters it; the total cost allows for that."
models:
  title: All the models
  model: Model
  unanswered: Unanswered
  intro: "Ranked by {metric:metric}, on the same {nouns}. Among {n:count} challengers one can look better by chance, so a verdict asks for more evidence than its range alone. Unanswered is the share with no usable answer, or handed to a person."
  cheapest: "The cheapest model that is not clearly worse than today's is {name:label}: its answers cost {price} for {batch:cases}, against {today}."
  thin: "But there are too few {nouns} to tell that it is as good: {subject} could be worse by up to {loss}."
  current: "No cheaper model can take its place: today's answers cost {today} for {batch:cases}, and any that cost less are clearly worse or miss a target."
  unproven: "No cheaper model is shown to be fit to take its place: today's answers cost {today} for {batch:cases}."
  lowest: "No challenger has a lower price than today's model, whose answers cost {today} for {batch:cases}."
  best: "Of {n:count} challengers, {name:label} does best, and is clearly better than today's model."
  all_worse: "All {n:count} challengers are clearly worse than today's model."
  none_better: "Of {n:count} challengers, not one is clearly better than today's model."
  too_thin: "There are too few {nouns} to tell for {names:labels}."
  in_units: "{amount} (in the units of {column:label})"
charts:
  alt:
    x: "Across: {label}."
    y: "Up: {label}."
  stretched: "{label} (log scale)"
  no_value: "{metric:Metric} cannot be measured on this data"
  chance: Chance
  required: Required
  changed: Spec changed
  cost_today: Today's cost
  other_cases: Other cases
  kept_promise: Perfect
  roc: "A real case outscores another case {value:pct} of the time (ROC)"
  precision_recall: "Averaged over all thresholds, precision is {value:pct}; chance gives {prevalence:pct}"
  gains: "The top {flagged:pct} of scores hold {caught:pct} of the real cases"
  trade_off: "A lower threshold catches more; recall and precision are closest near {cut:num}"
  cost: "Depending on the threshold, the test data costs from {low:roughly} to {high:roughly}"
  histogram: "The scores of real cases and of the others overlap by {overlap:pct}"
  reliability: "No clear gap between scores and outcomes ({promised:count} real cases promised, {observed:count} found)"
  small_gap: "The gap between scores and outcomes is real but small ({promised:count} real cases promised, {observed:count} found)"
  real_gap: "Scores and outcomes differ by more than chance ({promised:count} real cases promised, {observed:count} found)"
  miscalibrated: Scores are not true probabilities; some groups lie clearly off the diagonal
  confidence: "It is {promised_share:pct} sure on average, and {right_share:pct} of its answers are right"
  weakest_class: "Of these classes, {name:label} has the lowest {metric:metric}: {value}"
  heat_map: "{accuracy:pct} of answers are right, on the diagonal. Darker cells hold more of their row."
  rose: "{metric:Metric} rose from {first} to {last}"
  fell: "{metric:Metric} fell from {first} to {last}"
  same: "{metric:Metric} was {first} at the start and at the end"
  level: "{metric:Metric} went from {first} to {last}; the ranges overlap"
  axis:
    recall: Caught (recall)
    precision: Right when flagged (precision)
    fpr: False-alarm rate
    flag_rate: Share of cases flagged
    threshold: Threshold
    cost: Total cost
    score: Score
    share: Share of the class
    promised: Promised by the score
    observed: Really happened
    confidence: Confidence
    right: Right answers
    automated: Share that the model decides
  decay.found: "{measure} {moved} gradually from {before:value} to {now:value} since {since}"
  decay.fall: "{measure} {moved} from {before:value} to {now:value} in {at} alone"
  decay.earlier_fall: "{measure} got worse at once in {at}: {before:value} before, {now:value} now"
  decay.recovering: "{measure} is back to {now:value}, against {before:value} in {since}"
  went: "{metric:Metric} went from {first} to {last}"
  across_change: "{metric:Metric} went from {first} to {last}, with a change in how cases are decided"
  worse_lately: "{metric:Metric} is {last}, and clearly worse than in the previous period"
  gap_elsewhere: "Scores are not true probabilities: the calibration check found a gap that these groups do not show"
  confidence_off: "Its confidence is clearly off: {promised_share:pct} sure on average, with {right_share:pct} of answers right"
  in_real_use: "{title}, at the mix of real use"
fairness:
  intro: "The favourable answer is {favourable:label}, and a group's selection rate is the share that gets it. The impact ratio is that rate over the reference group's, so 1 is equal treatment. Recall, the false-alarm rate and precision are about {name:label}; each gap is the group's rate minus the reference group's."
  on_test: All are measured on the test data as it is, not at the mix of real use.
  limits: "These measures can conflict: where groups differ in their true outcomes, no useful model can make them all equal. They show where to look, and are not a legal opinion."
  favours: "it gives the favourable answer ({favourable:label}) to {value} of {nouns}"
  false_alarms: "{value} of the {nouns} that are really {negative:label} are wrongly {flagged}"
  alone: "where {group}, {clause}"
  against: "where {group}, {clause}, against {there} where {reference}"
  as_ratio: "{clause}. That is {value} times as often"
  as_gap: "{clause}. That is a gap of {value}"
  subject: "{subject} by “{column}”"
  worst: "Shown is the worst against this target: {clause}."
  not_judged: "{n:count} {n:plural:group has|groups have} too few cases to be judged."
  caution: "Have that reviewed first, since a gap between groups would grow: {clause}."
  of_alternative: "{title}: a gap between groups would grow. {clause:cap}."
  protected_challenger: "The threshold of the challenger {name:label} depends on {column:label}, so it is not advised, whatever it scores."
  threshold_unknown: What another threshold would do to the groups is unknown, since the score does not say who would get the favourable answer.
  reference:
    named: "The reference is the group where {group}."
    most_favoured: "The reference is the group where {group}, the most favoured of those that could be the reference."
  is_reference: reference
  nothing_compared: No group can be compared, since that takes a reference and another group with enough cases.
  clear: Gaps that are large, and that chance cannot explain, are marked “!”.
  none_clear: No gap is both large and beyond chance. That does not rule one out where a range is wide.
  gap: Gap
  unknown: "For {n:cases} ({share:pct}) the group is unknown, and they are never the reference."
  small: "{n:count} {n:plural:group has|groups have} fewer than {cases:count} cases, too few to judge, and {n:plural:is|are} not shown."
  alternatives: "The lowest impact ratio and the widest gaps, today and under other decisions on the same {nouns}:"
  pair: "{group:label} against {reference:label}"
  pairs: Groups
  handed_over: "Handed to a person"
  in_brief: "The selection rate is the share that gets {favourable:label}, and the impact ratio is that over the reference group's."
  rates_of: "The rates of mistakes are about {name:label}."
  not_legal: "These figures show where to look, and are not a legal opinion."
  under_the_advice: "With the advised change, the rates would be these."
mistakes:
  all_land: "All {total:count} mistakes land in {predicted:label}, among them {share_of_class:pct} of the {truth:label} cases."
  most_land: "{landed:count} of the {total:count} mistakes land in {predicted:label}, among them {share_of_class:pct} of the {truth:label} cases."
  dearest: "Its dearest mistake is to take {truth:label} for {predicted:label}: {count:count} {count:plural:case|cases}, costing {cost:money}."
  furthest: "Its furthest mistake is to take {truth:label} for {predicted:label}, {distance:count} {distance:plural:step|steps} off: {count:count} {count:plural:case|cases}."
  near: "{share:pct} of its {total:count} mistakes are only one step off."
  all_near: "Its {total:count} {total:plural:mistake is|mistakes are all} only one step off."
  one_answer: "It takes {mistakes:count} of the {support:count} {truth:label} cases for {predicted:label}, which is {share:pct} of its mistakes."
  several_answers: "{truth:label} accounts for {share:pct} of its mistakes: it gets {mistakes:count} of those {support:count} cases wrong, most often as {predicted:label}."
  only_tiny: "It made {total:count} {total:plural:mistake|mistakes}, only in classes with fewer than {cases:count} cases."
  title: What to fix first.
  by_count: The classes with the most mistakes lead.
  by_cost: The classes whose mistakes cost most lead.
  count: Mistakes
  share: Share of all mistakes
  taken_for: Most often taken for
  answer: "{name} ({share:pct} of them)"
  others: "{n:count} other {n:plural:class|classes}"
  leaning: "{share:pct} of them err towards {name:label}."
multilabel:
  missed: "It missed {n:count} true {n:plural:label|labels}, most often {name:label} ({most:count})."
  added: "It added {n:count} wrong {n:plural:label|labels}, most often {name:label} ({most:count})."
  none_missed: "It missed no true label."
  none_added: "It added no wrong label."
  swapped: "On {count:cases} it gave {predicted:label} and left out {truth:label}."
  true_cases: "Really has it"
  outcomes.tp: "Found"
  outcomes.fn: "Missed"
  outcomes.fp: "Wrongly added"
  outcomes.tn: "Rightly left off"
  matrices: "Each row is the whole matrix of one label: found (TP), missed (FN), wrongly added (FP) and rightly left off (TN). Every {noun} counts once in every row."
  by_count: "The labels with the most mistakes lead."
  by_cost: "The labels whose mistakes cost most lead."
  absent: "No {noun} really has {n:count} of the labels ({names:labels}). The macro averages leave such labels out, where scikit-learn counts them as 0. Giving one still counts as a mistake in the micro averages and the Hamming loss."
  swaps: "The commonest swaps"
  swaps_intro: "In a swap, one {noun} has a label missed and another wrongly added. With several of each, it counts for every pair."
  label_missed: "Label missed"
  label_added: "Label added"
  share_swapped: "Share of the missed label's cases"
  move: "Give each label the threshold that this report advises."
  moves: "With them, {subject} would go from {today:value} to {advised:value}."
  cheapest: "Each label's threshold is the one that costs least on the {source:lower_term}. The figures are measured on the test data."
  best_balance: "With no costs given, each label's threshold is its best balance of misses and wrong additions (F-score) on the {source:lower_term}. The figures are measured on the test data."
  keeps: "Only thresholds that keep that label's requirements there were considered, with a margin for chance where possible."
  today: "{title} today"
  no_advice.one_class: "No threshold is advised for {names:labels}: in the data to choose on, all cases have that label or none does."
  no_advice.no_threshold_keeps_all: "For {names:labels}, no threshold keeps all the requirements. The model must improve, or a bar must move."
  counts: "Summed over all labels: TP = {tp:count}, FP = {fp:count}, FN = {fn:count} and TN = {tn:count}. A macro average is the plain mean of the labels that have true cases; a weighted one counts each label by those cases."
  statements.micro_recall: "it finds {value} of the true labels"
  statements.micro_precision: "{value} of the labels that it gives are right"
  statements.subset_accuracy: "it gets every label right on {value} of {nouns}"
  statements.no_micro_precision: "it gives no label at all"
  most_mistaken: "Most mistakes: {shown:count} of {n:count} labels"
  dearest: "Dearest mistakes: {shown:count} of {n:count} labels"
  next: "Besides those on page one, {n:count} {n:plural:label has|labels have} mistakes. The table shows the next {shown:count}."
  many_without: "No threshold is advised for {n:count} labels. The HTML report names them, and says why."
discovery:
  singles: "The audit searched {n:count} {n:plural:column|columns} for groups in which the model does worse."
  pairs: "The audit searched {n:count} columns, alone and in pairs, for groups in which the model does worse."
  found: "It searched only half of the {nouns}, and {n:plural:this group|these groups} did clearly worse in the other half too."
  none: "It found none that held up on the half of the {nouns} that it had set aside. A small group or a small gap can escape the search, and groups of fewer than {cases:cases} are not judged."
  none_overall: "It found none that does worse in all, at the same mix of true classes. A small group or a small gap can escape the search, and groups of fewer than {cases:cases} are not judged."
  trade_offs:
    mistakes: "{n:plural:This group gets|These groups get} clearly more of one kind of mistake, but no more in all than the rest would at the same mix of true classes."
    cost: "{n:plural:This group gets|These groups get} clearly more of some mistakes, which cost no more in all than the rest's would at the same mix of true classes."
  too_few: "There are too few {nouns} to search: a group and the rest each need {cases:count}."
  no_columns: No column could be searched for groups in which the model does worse.
  how_to_read: "The figures cover all {nouns}, each with its {confidence:pct} range. “The rest” is all other {nouns}, at the group's own mix of true classes, and “extra” is what the group adds beyond their rates. A group that was picked for looking bad may do a little better next time, and its columns need not be the cause."
  overlap: "Groups can share {nouns}, so their extras do not add up."
  group: Where
  counted: Share of
  excess: Extra mistakes
  failing:
    error_rate: "{nouns} answered wrongly"
    fnr: "{positive_nouns} missed"
    fpr: "{negative:label} {nouns} wrongly {flagged}"
    fnr_of_class: "{name:label} {nouns} missed"
    fpr_of_class: "other {nouns} taken for {name:label}"
  fails:
    error_rate: "it is wrong on {rate:pct} of {nouns}, against {rest:pct} elsewhere at the same mix of true classes"
    fnr: "it misses {rate:pct} of {positive_nouns}, against {rest:pct} elsewhere"
    fpr: "{rate:pct} of {negative:label} {nouns} are wrongly {flagged}, against {rest:pct} elsewhere"
    error_rate_plain: "it is wrong on {rate:pct} of {nouns}, against {plain_rest:pct} elsewhere"
    error_rate_both: "it is wrong on {rate:pct} of {nouns}, against {plain_rest:pct} elsewhere ({rest:pct} at the same mix of true classes)"
    fnr_of_class: "it misses {rate:pct} of {name:label} {nouns}, against {rest:pct} elsewhere"
    fpr_of_class: "it wrongly answers {name:label} for {rate:pct} of the {nouns} of other classes, against {rest:pct} elsewhere at the same mix of true classes"
  searched: "Searched:"
  skipped: "Not searched:"
  because: "{names:labels} ({reason})"
  why:
    id: ids
    free_text: free text
    dates: dates
    nested: lists or objects
    mixed: numbers mixed with text, or not written plainly
    many_values: no value is common enough
    one_value: always the same
    ambiguous: several columns have this name
    not_in_every_file: missing from some files
    truth: gives away the true class
    prediction: "gives away the model's answer"
    score: repeats the score
    mistakes: marks the mistakes themselves
    other: unsuitable
  stark: "It has a weak spot: where {where}, {fails}."
  plainly.rates: "Where {where}, it errs on {rate:pct} of {nouns}, against {rest:pct} elsewhere."
  plainly.mix: "Where {where}, it errs on {rate:pct} of {nouns}, against {rest:pct} elsewhere, because {commoner:label} is commoner there."
  in_brief: "“Extra” is what a group adds beyond the error rates of the rest. Its columns need not be the cause."
groups:
  rest: elsewhere
  rest_at_mix: elsewhere at the same mix of true classes
  blank: (blank)
  other: (other)
  band:
    any: any number
    below: "under {high:exact}"
    from: "{low:exact} or more"
    between: "{low:exact} to under {high:exact}"
  is: "{column:label} is {value:label}"
  is_in_band: "{column:label} is {band}"
  is_blank: "{column:label} is blank"
  is_small: "{column:label} has a value too rare to name"
  small: "{n:count} {n:plural:group|groups} too small to show"
  is_other: "{column:label} has one of its rarer values"
slices:
  title: "By {column:label}, worst {metric:metric} first"
  gaps: "{n:count} {n:plural:value does|values do} clearly worse than the rest, marked “!”."
  gap: "{value:label}: {measure} {here}, against {elsewhere} for the rest at the same class mix."
  unranked_title: "By {column:label}"
  differently: "The model fails the values marked “!” in different ways."
  misses_more: "In {value:label} it misses more: {metric:metric} {here}, against {elsewhere} for the rest."
  alarms_more: "In {value:label} it flags more cases wrongly: {metric:metric} {here}, against {elsewhere} for the rest."
  score_bands: These values are bands of the score, so the decision in each follows from the score. Their rates differ by construction, and are not compared.
  here: This group
  elsewhere: The rest
  excess_mistakes: Extra mistakes
  excess_cost: Extra cost
  no_gap: No value does clearly worse than the rest.
  small: "{n:count} {n:plural:group has|groups have} fewer than {cases:count} cases, too few to judge or to show."
  merged: "For privacy, “(other)” holds the groups of fewer than {cases:count} cases, and any that would give them away."
  worst: "{shown:count} of {n:count} are shown; all are in report.json."
  too_small: too small to judge
  money_rounded: "Figures in money are rounded to two digits here, so that they give no single case away."
  plain_gap: "{value:label}: {measure} {here}, against {elsewhere} for the rest."
  how_to_read: "“Extra” is what the group adds beyond the error rates of the rest, at its own mix of true classes. The rest is taken at that mix too, except in recall and the false-alarm rate."
  measure: "{metric:metric}"
  measure_of_class: "{metric:metric} for {name:label}"
  elsewhere_at_mix: "The rest, at the same class mix"
  whole: "Overall"
  of_column: "{column}: {name}"
  none_worse: "By {columns:labels}, no group does clearly worse than the rest ({n:count} judged)."
  these_worse: "{n:plural:This group does|These groups do} clearly worse than the rest."
  extra: "“Extra” is what a group adds beyond the error rates of the rest. Fewer mistakes of one kind offset more of another."
  extra_cost: "“Extra cost” is what a group's mistakes of all kinds cost beyond the error rates of the rest. A dash means that they cost no more in all."
  about: "about {cost:roughly}"
  unmet: "A group marked “!” misses its target, or is not shown to meet it."
  thin: "Not judged by {column:label}, with fewer than {cases:count} checked in each: {names:list}."
  small_in_sample: "{n:count} {n:plural:group has|groups have} fewer than {cases:count} checked, too few to judge or to show."
  thin_intro: "{n:plural:This group looks|These groups look} weak, but too few of {n:plural:its|their} {nouns} were checked to judge."
  thin_weak: "It looks weak where {where}, but too few {nouns} were checked there to judge: have more checked."
  thin_others: "The same goes for {n:count} other {n:plural:group|groups}."
comparisons:
  previous: Against the previous period
  previous_better: "The model did better than in the previous period ({metric:metric})."
  previous_worse: "The model did worse than in the previous period ({metric:metric})."
  previous_unproven: "Chance could explain the change from the previous period ({metric:metric})."
  previous_tolerated: "The model did worse than in the previous period ({metric:metric}), but not by enough to raise a warning."
  previous_undefined: "The two periods cannot be compared on {metric:metric}, which is undefined in at least one."
  fallen_worse: "The model did worse than in the previous period on both {fallen:metric} and {metric:metric}."
  fallen_better: "The model did worse than in the previous period on {fallen:metric}, though better on {metric:metric}."
  fallen_unproven: "The model did worse than in the previous period on {fallen:metric}, while chance could explain the change in {metric:metric}."
  fallen_undefined: "The model did worse than in the previous period on {fallen:metric}, while {metric:metric} is undefined in at least one period."
  challenger_undefined: "{name:label} cannot be compared on {metric:metric}, which is undefined for at least one of the two models."
  fixed_mix: The previous period is shown at today's class mix, so that a change in the cases is not taken for a change in the model.
  left_out: "It lacks {n:count} {n:plural:class|classes} ({names:labels}), so both columns leave {n:plural:it|them} out."
  breaks: "It falls short, or further short, of the {n:plural:target|targets} for {subjects:list}."
  cost_change: "The total went from {before:money} to {now:money}: {volume:signed} from the number of cases, {mix:signed} from the class mix, and {model:signed} from the model's mistakes and their size."
  moved: "{subject} {moved} from {before:value} to {now:value}"
  rest:
    held: "The rest held ({before:value} then, {now:value} now)."
    unclear: "The rest shows no clear change ({before:value} then, {now:value} now)."
    worse: "The rest got worse too ({before:value} then, {now:value} now)."
    better: "The rest got better ({before:value} then, {now:value} now)."
    others: "{n:count} other {n:plural:group|groups} got worse too."
  slices:
    title: "What changed, by {column:label}"
    worse: "Clearly worse than before: {names:list}."
    better: "Clearly better: {names:list}."
    none: No single group shows a clear change.
    new: "New in this period: {names:list}."
    gone: "No longer in the data: {names:list}."
    left_out: "{n:count} {n:plural:group is|groups are} not compared, for too few cases in one of the periods."
    method: Among many groups some move by chance, so the last column asks for more evidence than the range alone.
  challenger: "The challenger {name:label}"
  challenger_better: "On the same cases, {name:label} is better than the current model ({metric:metric})."
  challenger_worse: "On the same cases, {name:label} is worse than the current model ({metric:metric})."
  challenger_unproven: "It is unproven whether {name:label} is better or worse ({metric:metric})."
  challenger_trade_off: "{name:label} cannot be called better or worse than the current model."
  more_cases: "Roughly {n:count} more cases would settle it, if the gap is as large as it looks."
  level: The two are level here, so more cases may never separate them.
  swap_title: The swap set.
  newly_flagged: "It would newly {flag} {cases:cases}, with {positives:positives} among them ({share:pct})."
  newly_passed: "It would no longer {flag} {cases:cases}, with {positives:positives} among them ({share:pct})."
  both_decide: "Only the {nouns} that both models decide are counted."
  trades: "The one that is right more often also decides fewer cases, and without costs the two cannot be weighed."
  trade_off: a trade-off
  current: Current model
  before: Before
  now: Now
  difference: Difference
  better: better
  worse: worse
  unproven: within chance
  periods: Over time
  latest: "The latest {shown:count} of {n:count} periods."
  periods_hidden: "{n:count} {n:plural:period has|periods have} fewer than {cases:count} cases, and {n:plural:is|are} left out."
  periods_merged: "For privacy, periods of fewer than {cases:count} cases are left out, with any that would give them away."
  history: Earlier editions
  spec_changed: spec changed
  threshold_changed: threshold changed
  skipped: "Skipped, since they cannot be read:"
  other_models: "{n:count} {n:plural:result is|results are} left out, as another model's: the name or the spec differs."
  slightly_better: "slightly better"
  slightly_worse: "slightly worse"
  challenger_slightly_better: "On the same cases, {name:label} is better than the current model ({metric:metric}), but by too little to matter."
  challenger_slightly_worse: "On the same cases, {name:label} is worse than the current model ({metric:metric}), but by too little to matter."
  both_sides: "It is clearly better on {gains:list}, and clearly worse on {losses:list}."
  in_real_use: "The comparison is at the mix of real use."
  held_back: "Among several tests one can look clear by chance, so the last column asks for more evidence than the range alone."
  at_threshold: "Its threshold here is {to:cut}, which flags no more than today."
  cut_for.flag_rate: "{name:label} at today's flag rate"
  cut_for.capacity: "{name:label} within the review capacity"
  cut_for.targets: "{name:label} at a threshold for the targets"
  cut_for.hand_over: "{name:label} with a hand-over for the targets"
  at_hand_over: "Handed over: {to}."
  promised: "Promised"
  at_todays_mix: "{figure} (at today's class mix)"
  before_at_mix: "Before, at today's class mix"
  share_of_cases: "{before:pct} of {nouns} before, {now:pct} now"
  side_by_side: "The challenger {name:label}, on the same {nouns}. The last columns say how it does against today's model."
  measure_where: "{measure}, where {where}"
  at_first: "Before the change"
  since: "Since {since}"
  steady_periods: "Within the audited time ({n:count} periods), it shows no clear slide."
  steady_editions: "Over {n:count} editions, it shows no clear slide."
  no_trend: "No trend over time was judged ({n:count} {n:plural:period|periods} on record)."
data:
  counted: "With their counts, the rows stand for {n:cases}."
  all_used: "{n:count} {n:plural:row was|rows were} read, and none was filtered out or dropped."
  read: Read
  filtered: Filtered out
  dropped: Dropped
  used: Used
  rows_used: Rows used
  of: "{used:count} of {selected:count}"
  not_selected: "Not part of this audit: {reasons}"
  filtered_by:
    where: "{n:count} {n:plural:row|rows} left out by the filter."
    window: "{n:count} {n:plural:row|rows} outside the window."
    immature: "{n:count} too young for a label."
    no_outcome: "{n:count} flagged, and so without an outcome."
    tied: "{n:count} with tied votes."
  window: "The window runs from {first:date} to {last:date}."
  time_zones: "Days are counted in the time {n:plural:zone|zones} {names:labels}."
  mature: "Labels are taken as complete for cases up to {day:date}."
  optional: "The {role:lower_term} is optional, and there is none."
  version: "The model's version is {version:label}."
  absent: "A case without a listed label counts as {name:label}. If flagging a case prevents its label, some false alarms were really catches."
  unmatched: "{n:count} {n:plural:label matches|labels match} no scored case."
  where: "Only rows where {column:label} is one of {names:labels} are used."
  unseen: "The spec names {names:labels} for {column:label}, but no row has that."
  coverage: Which cases got a label
  labelled: With a label
  unlabelled: Without
  covered: Coverage
  mix: Class mix
  unread: "{share:pct} of the cases count as mistakes of {name:label} because the pattern could not read its answer."
  unread_such_as: "Such answers include {unread:labels}."
appendix:
  arithmetic: The arithmetic
  counts: "For {name:label} against the rest: TP = {tp:count}, FP = {fp:count}, FN = {fn:count}, TN = {tn:count}, and N = {n:count} in all. Micro averages equal accuracy."
  decided: "The {nouns} that went to a person are left out."
  sums: R is the number of right answers. For each class, t is its true cases and p the times it was answered. Balanced accuracy equals macro recall.
  formula: Formula
  worked: With this audit's counts
  macro: sum over classes / classes
  weighted: sum of cases × value / N
  swapped: If the positive class were swapped
  swapped_intro: Precision, recall and F1 depend on which class is called positive. Accuracy and MCC do not.
  positive: Positive class
  candidates: Other thresholds, measured on the test data
  rule: Chosen as
  at_test_mix: "These figures are at the test data's class mix. The advice gives those of real use."
  uncorrected: "These costs are as counted. The threshold {cut:cut} was picked on the same {nouns}, which flatters it, so the advice allows for that and expects {cost:money}."
provenance:
  spec: Spec
  rows: "{n:count} {n:plural:row|rows}"
  hashes: Fingerprints are SHA-256.
  more: "{n:count} more {n:plural:file is|files are} listed in report.json."
  commit: "Git commit {commit}."
  dirty: "Git commit {commit}, with uncommitted changes."
  unchecked: "Git commit {commit}; uncommitted changes were not checked."
  no_commit: "The spec lies in a Git checkout whose commit could not be read."
  last_review: "Last human review: {day:date}."
  reviewer: Reviewed by
  decision: Decision
  date: Date
  signature: Signature
  in_full: "The HTML page has every metric, check and chart, and so has this document with report.detail: full."
review:
  id: id
  truth: truth
  prediction: prediction
  score: score
  confidence: confidence
  cost: cost
  picked_as: picked_as
  true_label: reviewed_label
  reviewer: reviewer
  note: note
  from_data: "{name} (data)"
  reasons: {costliest: costliest, most confident: most confident, random: random}
explain:
  formula: Formula
  rule: Fires when
  misleads: When it misleads
  why: Why it matters
  cure: What to do
  settings: Settings and defaults

# name: the usual term. plain: a gauge on page one, and its scale after a |. phrase: inside a sentence there.
metrics:
  accuracy:
    name: Accuracy
    plain: Right answers
    phrase: "accuracy (the share of right answers)"
    means: Of all cases, the share answered rightly
    formula: right answers / all cases
    misleads: When one class is rare, never predicting it still scores high.
    cure: Compare it with always answering the majority class, and read recall, precision and MCC.
  balanced_accuracy:
    name: Balanced accuracy
    plain: Right answers in a typical class
    phrase: "balanced accuracy (the share right in a typical class)"
    means: The share answered rightly, averaged over the classes
    formula: the mean of each class's recall; with sets of labels, the mean over the labels of (recall + specificity) / 2
    misleads: It ignores how many flags are false when a class is rare.
    cure: Read it with precision.
  precision:
    name: Precision
    plain: "Right, of those {flagged}"
    phrase: "precision (the share right among those {flagged})"
    of_class: "precision (the share of such answers that are right)"
    means: Of the cases flagged, the share that are real
    formula: TP / (TP + FP)
    misleads: Flagging only the surest case scores 100%, and it falls as positives get rarer.
    cure: Read it with recall, and set production_prevalence if the test set was rebalanced.
  recall:
    name: Recall
    plain: "{positive_nouns:cap} caught"
    phrase: "recall (the share of {positive_nouns} caught)"
    of_class: "recall (the share recognised)"
    means: Of the real cases, the share caught
    formula: TP / (TP + FN)
    misleads: Flagging everything scores 100%, and so does labelling only the flagged cases.
    cure: Read it with precision or the flag rate.
  specificity:
    name: Specificity
    plain: "Other {nouns} rightly {passed}"
    phrase: "specificity (the share of other {nouns} rightly {passed})"
    means: Of the other cases, the share left alone
    formula: TN / (TN + FP)
    misleads: With rare positives, 99% can still mean that most flags are false.
    cure: Read it with precision.
  npv:
    name: NPV
    plain: All-clears that are right
    phrase: "NPV (the share of all-clears that are right)"
    means: Of the cases passed, the share rightly passed
    formula: TN / (TN + FN)
    misleads: With rare positives it is near 100% for any model.
    cure: Read it with recall.
  fpr:
    name: False-alarm rate
    plain: "Other {nouns} wrongly {flagged}"
    phrase: "the false-alarm rate (other {nouns} wrongly {flagged})"
    means: Of the other cases, the share wrongly flagged
    formula: FP / (FP + TN)
    misleads: A small rate of a large class can be more flags than all the real cases.
    cure: Read it with precision and the count of false alarms.
  fnr:
    name: Miss rate
    plain: "{positive_nouns:cap} missed"
    phrase: "the miss rate ({positive_nouns} missed)"
    means: Of the real cases, the share missed
    formula: FN / (TP + FN)
    misleads: Flagging everything scores 0%.
    cure: Read it with precision or the flag rate.
  f1:
    name: F1
    plain: Balance of catches and false alarms | 1 is best
    phrase: "F1 (catches and false alarms in one score)"
    means: Precision and recall in one number; 1 is best
    formula: 2 TP / (2 TP + FP + FN)
    misleads: It weighs both errors alike, ignores true negatives, and changes with the positive class.
    cure: Give costs, or use fbeta, and read it with MCC.
  fbeta:
    name: F-beta
    plain: Weighted balance of catches and false alarms
    phrase: "F-beta (catches and false alarms in one weighted score)"
    means: "Like F1, with recall {beta:exact} times as important"
    formula: (1 + β²) TP / ((1 + β²) TP + FP + β² FN)
    misleads: Beta is not a cost ratio, so the best F-beta is not the cheapest model.
    cure: Give costs where you know them.
  mcc:
    name: MCC
    plain: Agreement with the truth | 0 is guessing, 1 is perfect
    phrase: "MCC (agreement with the truth)"
    means: Agreement with the truth; 0 is guessing, 1 is perfect
    formula: (TP TN − FP FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN)); the full matrix with more classes
    misleads: It uses all four cells but still depends on prevalence. At 90% recall and specificity it is 0.80 on balanced data and 0.26 at 1%.
    cure: Compare it only at the same class mix.
  kappa:
    name: Kappa
    plain: Agreement beyond chance | 1 is perfect
    phrase: "kappa (agreement beyond chance)"
    means: How far accuracy is from chance (0) to perfect (1)
    formula: (accuracy − chance agreement) / (1 − chance agreement)
    misleads: It depends on the class mix, and on how often the model gives each answer.
    cure: Compare it only at the same class mix, and prefer MCC.
  flag_rate:
    name: Flag rate
    plain: "{nouns:cap} {flagged}"
    phrase: "the flag rate (the share of {nouns} {flagged})"
    means: Of all cases, the share flagged
    formula: (TP + FP) / all cases
    misleads: It measures workload, not quality.
    cure: Set max_flag_rate, and read it with recall.
  macro_precision: &macro
    name: Macro precision
    plain: Answers that are right, in a typical class
    phrase: "macro precision (answers that are right, in a typical class)"
    means: Precision, with every class counting equally
    formula: the mean over the classes that have true cases; a class never predicted has precision 0
    misleads: A class with a handful of cases moves it as much as the largest.
    cure: Read the table of classes, and their ranges.
  macro_recall:
    <<: *macro
    name: Macro recall
    plain: Cases recognised, in a typical class
    phrase: "macro recall (the share recognised in a typical class)"
    means: Recall, with every class counting equally
  macro_f1:
    <<: *macro
    name: Macro F1
    plain: "Telling the classes apart | 1 is no mistake in any class"
    phrase: "macro F1 (how well it tells the classes apart)"
    means: "Misses and wrong answers in one number, with every class counting equally; 1 is best"
  micro_precision: &micro
    name: Micro precision
    plain: Right answers
    phrase: "micro precision (the share of right answers)"
    means: Pooled over all cases; with one label a case, equal to accuracy
    formula: pooled over all classes, which with one label a case equals accuracy
    misleads: It follows the big classes, and hides a small one that fails.
    cure: Read the macro average beside it.
  micro_recall: {<<: *micro, name: Micro recall}
  micro_f1: {<<: *micro, name: Micro F1}
  weighted_precision: &weighted
    <<: *micro
    name: Weighted precision
    plain: Answers that are right, by class size
    phrase: "weighted precision (answers that are right, by class size)"
    means: Precision, with each class counting by its size
    formula: the mean over the classes, weighted by their true cases
  weighted_recall: {<<: *micro, name: Weighted recall}
  weighted_f1:
    <<: *weighted
    name: Weighted F1
    plain: Quality, by class size | 1 is perfect
    phrase: "weighted F1 (misses and wrong answers in one score, by class size)"
    means: F1, with each class counting by its size
  subset_accuracy:
    name: "Subset accuracy"
    plain: "{nouns:cap} with every label right"
    phrase: "subset accuracy ({nouns} with every label right)"
    means: "Of all cases, the share with no label missed and none added"
    formula: "cases whose given set of labels is the true one / all cases"
    misleads: "One wrong label counts like many, it falls as labels are added, and where most cases have no label, giving none scores high."
    cure: "Compare it with its baseline, and read macro F1 beside it."
  hamming_loss:
    name: "Hamming loss"
    plain: "Wrong decisions on single labels | 0 is best"
    phrase: "Hamming loss (wrong decisions on single labels)"
    means: "Of the decisions on each label of each case, the share that are wrong"
    formula: "(labels missed + labels added) / (cases × labels)"
    misleads: "Most labels are absent from most cases, so giving no label at all scores near 0."
    cure: "Compare it with its baseline, and read recall and precision."
  selection_rate:
    name: Selection rate
    plain: "{nouns:cap} given the favourable answer"
    phrase: "the selection rate (the share given the favourable answer)"
    means: Of a group's cases, the share given the favourable decision
    formula: cases answered with the favourable class / all cases, in one group
    misleads: It ignores the truth, so a perfect model favours groups unequally if their outcomes differ.
    cure: Read it with the gaps in recall and the false-alarm rate.
  impact_ratio:
    name: Impact ratio
    plain: Ratio of favourable answers | 1 is equal
    phrase: "the impact ratio (how favourable answers compare)"
    means: A group's selection rate over the reference group's; 1 is equal
    formula: the group's selection rate / the reference group's
    misleads: Where nearly everyone is favoured it stays near 1, even if one group is refused several times as often. The usual bar of 0.8 is a rule of thumb.
    cure: Read both rates, and the gap in the false-alarm rate.
  recall_gap: &gap
    name: Recall gap
    plain: Gap in real cases caught
    phrase: "the recall gap (in real cases caught)"
    means: A group's recall minus the reference group's; 0 is equal
    formula: the group's recall − the reference group's
    misleads: It has a sign, so a bar on one side lets any gap on the other side pass. It trusts the true labels, which may be biased too.
    cure: Give a requirement both min and max, and ask how the labels were made.
  fpr_gap:
    <<: *gap
    name: False-alarm gap
    plain: False-alarm gap between groups
    phrase: "the false-alarm gap"
    means: A group's false-alarm rate minus the reference group's; 0 is equal
    formula: the group's false-alarm rate − the reference group's
  precision_gap:
    name: Precision gap
    plain: Gap in flags that are right
    phrase: "the precision gap (in flags that are right)"
    means: A group's precision minus the reference group's; 0 is equal
    formula: the group's precision − the reference group's
    misleads: With equal recall and false-alarm rates, it still differs from 0 where real cases are commoner in one group.
    cure: Read it with the other two gaps, and give a requirement both min and max.
  cost_per_case:
    name: Cost per case
    plain: "Cost per {noun}"
    phrase: "the cost per {noun}"
    means: The total cost, spread over all cases
    formula: total cost / N
    misleads: It is only as good as the costs, and a few large cases can dominate it.
    cure: Read its range, the baselines, and the cost ratios over which the advice holds.
  value_recall:
    name: Value recall
    plain: Value at stake that is caught
    phrase: "value recall (the share of the value at stake that is caught)"
    means: Of what missing every real case would cost, the share avoided
    formula: the FN cost of the positives caught / the FN cost of all positives
    misleads: One large case can decide it.
    cure: Read its range, and recall.
  roc_auc:
    name: ROC AUC
    plain: Ranking | 0.5 is guessing, 1 is perfect
    phrase: "ROC AUC (how well it ranks)"
    means: How often a real case outscores another; 0.5 is guessing
    formula: P(a positive scores above a negative), with ties as half; the macro average with more classes
    misleads: With rare positives it can be high while most flags are false. It ignores the threshold.
    cure: Read average precision, and the cost at today's threshold.
  average_precision:
    name: Average precision
    plain: Right answers among the top scores
    phrase: "average precision (right flags, over all thresholds)"
    means: Precision, averaged over all thresholds
    formula: the sum over thresholds of the gain in recall × precision; the macro average with more classes
    misleads: Chance scores the prevalence, so values at different class mixes do not compare.
    cure: Compare it with the prevalence.
  log_loss:
    name: Log loss
    plain: Error of the probabilities | 0 is best
    phrase: "log loss (the error of the probabilities)"
    means: Error of the probabilities, harsh on sure mistakes; 0 is best
    formula: the mean of −ln(the probability given to the true class), clipped at machine epsilon
    misleads: One certain, wrong answer adds 36 and can dominate it.
    cure: Read it with the Brier score.
  brier:
    name: Brier score
    plain: Squared error of the probabilities | 0 is best
    phrase: "the Brier score (the squared error of the probabilities)"
    means: Squared error of the probabilities; 0 is best
    formula: the mean of (probability − outcome)²; summed over the classes with three or more
    misleads: With rare positives, always saying 0 scores well.
    cure: Compare it with the majority baseline.
  ece:
    name: Calibration error
    plain: Gap between promise and outcome | 0 is best
    phrase: "the calibration error (promised against real risk)"
    means: The usual gap between promised and real risk (ECE)
    formula: the mean of |promised − observed| over 10 equal bins; the macro average with more classes
    misleads: A perfect model scores 0.1 on 100 rows, and with rare positives a doubled risk scores little.
    cure: Rely on the miscalibration check, which allows for both.
  automation_rate:
    name: Automation rate
    plain: Decided by the model itself
    phrase: "the automation rate (the share that it decides itself)"
    means: "Of all cases, the share that does not go to a person"
    formula: decided cases / all cases
    misleads: A model can raise it by guessing on hard cases.
    cure: Read it with accuracy.
  top_k_accuracy:
    name: Top-k accuracy
    plain: "Right answer among the first {top_k}"
    phrase: "top-{top_k} accuracy (the right answer is among its first {top_k})"
    means: "The share of cases whose true class is among the model's first {top_k} answers"
    formula: cases with the truth among the first top_k answers / all cases
    misleads: "With few classes, listing the commonest ones already scores high."
    cure: "Compare it with its baseline, and read accuracy too."
  confidence_ece:
    name: Confidence error
    plain: Gap between confidence and being right | 0 is best
    phrase: "the confidence error (how sure against how right)"
    means: The usual gap between how sure the model is of its answer and how often that is right (ECE of the top answer)
    formula: the mean of |confidence − share right| over 10 equal bins
    misleads: A perfect model scores about 0.1 on 100 rows.
    cure: "Rely on the miscalibration check, which allows for chance."
  quadratic_kappa:
    name: Quadratic kappa
    plain: "Agreement on the scale | 1 is perfect, 0 is guessing"
    phrase: "quadratic kappa (agreement on the scale)"
    means: "Agreement beyond chance, where a mistake weighs the square of its distance"
    formula: 1 − mean squared distance / the same for shuffled answers
    misleads: "It rises as the true classes spread out, though the model is the same."
    cure: Read it with the mean distance.
  within_one:
    name: Within one step
    plain: "Right, or one step off"
    phrase: "the share within one step (right or one step off)"
    means: "Of all cases, the share answered rightly or with a neighbouring class"
    formula: answers at most one step off / all cases
    misleads: "With three classes, always answering the middle one scores 100%."
    cure: Read it with quadratic kappa.
  mean_distance:
    name: Mean distance
    plain: "Steps off, on average | 0 is best"
    phrase: "the mean distance (how many steps it is off)"
    means: "How many steps an answer lies from the truth, on average"
    formula: the mean of |true step − answered step|
    misleads: "It takes all steps as equal, and hides a few far mistakes."
    cure: "Look at the furthest mistakes, or give costs.matrix."
  price_per_1000:
    name: "Price per 1,000"
    plain: "Price of 1,000 answers"
    phrase: "the price per 1,000 answers"
    means: "What the model's answers themselves cost, for 1,000 cases"
    formula: "1,000 × the mean of columns.price"
    misleads: It leaves out what mistakes cost.
    cure: Read it with the cost per case.
  gini:
    name: Gini
    plain: "Power to rank risks | 1 is perfect, 0 is guessing"
    phrase: "Gini (the power to rank risks)"
    means: How well the scores rank the cases by risk; 0 is guessing
    formula: 2 × ROC AUC − 1
    misleads: "It is lower on approved cases alone, and says nothing of the cut-off."
    cure: "Compare like with like, and read the bands of the score."
  ks:
    name: KS
    plain: "How well the best cut-off singles out {positive_nouns} | 1 is perfect, 0 is guessing"
    phrase: "KS (the power to single out {positive_nouns})"
    means: "The most by which the share caught exceeds the false-alarm rate, at any threshold"
    formula: the largest recall − false-alarm rate over all thresholds
    misleads: "It is reached at one threshold, perhaps far from yours, and a small sample flatters it."
    cure: Read it with Gini.
  observed_expected:
    name: "O:E ratio"
    plain: "{positive_nouns:cap}, actual over predicted | 1 is as predicted; above 1, there were more"
    phrase: "the O:E ratio (actual {positive_nouns} to those predicted)"
    means: "Real cases over those that the probabilities promise; over 1, risks are too low"
    formula: positive cases / the sum of the probabilities
    misleads: Risks that are too high for some and too low for others cancel out.
    cure: Read it with the calibration slope.
  calibration_slope:
    name: Calibration slope
    plain: Spread of the risks | 1 is best
    phrase: "the calibration slope (1 if risks are spread rightly)"
    means: "Under 1 the risks are too extreme, and over 1 too cautious"
    formula: the slope of a logistic regression of the truth on the logit of the probability
    misleads: "It can be 1 while every risk is too high, and a few probabilities of 0 or 1 can sway it."
    cure: Read it with the intercept and the reliability chart.
  calibration_intercept:
    name: Calibration intercept
    plain: Level of the risks | 0 is best
    phrase: "the calibration intercept (0 if risks are right on average)"
    means: "Over 0 the risks are too low on the whole, and under 0 too high"
    formula: "the intercept of that regression, with the slope held at 1"
    misleads: It is far from 0 on any sample with another class mix than real use.
    cure: "Judge it on cases as they come, or give them weights."
  net_benefit:
    name: Net benefit
    plain: "Real cases found for each case, less false alarms"
    phrase: "the net benefit (catches less weighted false alarms)"
    means: "Real cases found for each case, less false alarms at the weight that the threshold implies"
    formula: "(TP − FP × t / (1 − t)) / N, at the threshold t"
    misleads: "It cannot pass the share of real cases, and treating everyone may score as much."
    cure: Read the decision curve.
  psi:
    name: "PSI"
    plain: "Change in the scores since the earlier data | 0 is none; above 0.1 usually counts as a shift"
    phrase: "PSI (how far the scores have moved)"
    means: How far the scores have moved from the baseline's; over 0.1 is taken as a shift
    formula: Σ (share now − share before) × ln(share now / share before) over the bands
    misleads: "Chance alone gives 0.1 on a hundred rows, and a shift need not make the model worse."
    cure: "Rely on the score_shift check, which allows for chance."
  micro_recall.phrase: "micro recall (the share of right answers)"
  micro_f1.phrase: "micro F1 (the share of right answers)"
  weighted_recall.phrase: "weighted recall (the share of right answers)"

# pass, found and the other findings state the evidence. <finding>_cure replaces cure.
checks:
  class_imbalance:
    title: Class balance
    rule: "The largest class is at least max_ratio times the smallest. Pages show it as a note, unless the headline or a target leans on accuracy."
    why: With uneven classes, accuracy says little about the rare one.
    cure: Judge the model by recall, precision and cost, not by accuracy.
    pass: "The largest class is {ratio:num} times the smallest."
    found: "{largest:label} is {ratio:num} times as common as {smallest:label}, and {share:pct} of all cases."
    empty: "{smallest:label} has no cases at all."
    judged_otherwise: "{largest:label} is {ratio:num} times as common as {smallest:label}. That does no harm, since the model is not judged by accuracy."
    judged_otherwise_cure: "Nothing."
  low_support:
    title: Number of cases
    rule: A class has fewer than min_cases cases.
    why: With so few, one case more or less changes the picture.
    cure: Audit more cases, or a longer period.
    pass: "The smallest class, {smallest:label}, has {cases:count} {cases:plural:case|cases}."
    found: "{thin:count} {thin:plural:class has|classes have} fewer than {needed:count} cases. {smallest:label} has {cases:count}, so its recall could be anywhere from {low:pct} to {high:pct}."
    empty: "{thin:count} {thin:plural:class has|classes have} fewer than {needed:count} cases. {smallest:label} has none, so nothing is known about it."
    handed_over: "In {thin:count} {thin:plural:class|classes} the model decides fewer than {needed:count} cases. Of {smallest:label} it decides {cases:count}; the rest go to a person."
    few: "{thin:count} {thin:plural:class has|classes have} fewer than {needed:count} cases. {smallest:label} has {cases:count}."
    weighted: "{smallest:label} has {cases:count} cases, but together they weigh less than {needed:count} of the heavy cases that the sample could have missed."
  accuracy_trap:
    title: Accuracy against guessing
    rule: "Accuracy is at most min_gain above always answering the majority class, and the model does not beat both cost baselines. Pages show it as a note, unless the headline or a target leans on accuracy."
    why: A model should do better than one fixed answer.
    cure: Do not quote accuracy; decide on recall, precision and cost.
    pass: "Accuracy is {accuracy:pct}; always answering {majority:label} gives {baseline:pct}."
    found: "Accuracy is {accuracy:pct}, and always answering {majority:label} gives {baseline:pct}."
    judged_otherwise: "Accuracy is {accuracy:pct}, and always answering {majority:label} gives {baseline:pct}. The model is not judged by accuracy."
    judged_otherwise_cure: "Nothing."
  metric_choice:
    title: Choice of metrics
    rule: The headline is one metric, leans on accuracy under imbalance, or omits what the scenario needs.
    why: Any one metric can look good while the model fails in another way.
    cure: Lead with two or three metrics that complement each other.
    pass: "The headline is {headline:metrics}."
    single: "The headline is {headline:metrics} alone."
    accuracy: "The classes are uneven, yet the headline leans on accuracy: {headline:metrics}."
    scenario: "The headline omits {needed:metric}, which this scenario depends on."
    single_cure: &advised "Lead with {advised:metrics}."
    accuracy_cure: *advised
    scenario_cure: *advised
    ece: "A target is set on the calibration error averaged over {classes:count} classes, which shrinks as classes are added, however wrong the confidence is."
    ece_cure: Set the target on confidence_ece instead.
    ece_owner_cure: "Set the target on how far its confidence is from being right instead."
  error_priority:
    title: Which error is worse
    rule: The spec has neither costs nor a scenario, or its costs contradict its scenario.
    why: Without that, nobody can say which trade-off is right.
    cure: Correct the costs or the scenario; the two costs may be swapped.
    pass: The spec says which error is worse.
    found: "A miss costs {miss:money} and a false alarm {alarm:money}, which contradicts the {scenario:term} scenario."
    unnamed: "Nobody has said whether a miss or a false alarm is worse."
    unnamed_cure: Add costs or a scenario to the spec.
  positive_is_majority:
    title: The positive class
    rule: The positive class is more than max_share of the cases.
    why: Recall and precision flatter a common class, and the business usually cares about the rare one.
    cure: Confirm that the positive class is the one that the business cares about.
    pass: &share "{positive:label} is {share:pct} of all cases."
    found: *share
  distribution_shift:
    title: Class mix since training
    rule: The class mix of train and test differs significantly, and by max_distance in all or by max_ratio in the positive class.
    why: A model and its threshold are tuned to the mix that they were trained on.
    cure: Find out why the class mix differs from training, then retune the threshold or retrain.
    pass: &mix "{of_class:label} is {train:pct} of the training data and {test:pct} of the test data."
    found: *mix
  weak_group:
    title: Weak spots
    rule: "A group that discover found in one half of the cases has significantly more mistakes, misses or false alarms than the rest in the other half (Bonferroni), by max_gap or by max_ratio, at the same class mix. These limits also decide which groups are listed."
    why: A model can fail in a group that nobody thought to look at.
    cure: Check the inputs and labels of that group, and give it more training data.
    pass: "A search of {columns:count} {columns:plural:column|columns} found no group that does clearly worse than the rest."
    found: "In the {cases:cases} where {where}, {fails}. {groups:plural:No other group was found|Other groups stand out too}."
  weak_class:
    title: "Weak classes"
    rule: A class of ten or more cases has a recall significantly below accuracy, by max_gap or more. With two classes it is silent if the spec has costs, a scenario or a requirement, and does not configure this check.
    why: The overall figure hides it.
    cure: Check the labels of that class, and add training examples of it.
    pass: "The weakest class by recall is {of_class:label}, with {recall:pct} right."
    found: "{recall:pct} of {of_class:label} cases are answered rightly, against {accuracy:pct} of all cases."
    among_large: "Of the classes with at least {cases:count} cases, the weakest by recall is {of_class:label}, with {recall:pct} right."
    small_classes: There are too few cases to name a weakest class.
    trade_off: "{recall:pct} of {of_class:label} cases are answered rightly. With two classes that is one side of a trade-off, left to the spec's costs, scenario or requirements."
  unknown_prediction:
    title: Answers that are no class
    rule: "More than max_share of the answers are labels that are no class, or such answers explain a target that is clearly missed."
    why: Each counts as an error, and may be a fault in the pipeline.
    cure: Fix the model's output, or map those labels under rename.prediction.
    pass: "{count:count} {count:plural:answer is|answers are} no class."
    found: "{count:count} {count:plural:answer is|answers are} no class ({share:pct}), such as {labels:labels}."
    unread: "{count:count} {count:plural:answer is|answers are} no class ({share:pct}). The pattern could not read {unread_count:count}, most often {unread:labels}."
    unquoted: "{count:count} {count:plural:answer is|answers are} no class ({share:pct}). An answer that only a few cases gave is not quoted."
    unread_cure: If those answers do name a class, widen answers.pattern. If not, fix the model's output.
    owner_cure: "Have the model's team fix the answers that are no class, or say which class each means."
    unread_owner_cure: "Have the model's team look at the answers that could not be read, and mend the model or the way they are read."
  suspect_labels:
    title: Labels that look wrong
    rule: A class looks like a total, a mark for “no label”, a set of labels or a typing slip, or the predictions look like scores or like another coding.
    why: Labels are taken as written, so such a one distorts every figure that rests on it.
    cure: Check that the truth and the predictions name the same classes in the same way, then audit again.
    pass: No label looks like a total, a placeholder, a set, a slip, a score or another coding.
    total: "The counts of {label:label} are the sums of the others, so it looks like a total, not a class."
    total_cure: "Delete the totals from the table, then audit again. Listing {label:label} under data.test.missing, with on_missing: drop, also leaves them out, but reports them as dropped rows."
    sentinel: "{label:label} is the true label of {share:pct} of the {nouns} and is never predicted. It commonly stands for “no label”."
    sentinel_cure: "If {label:label} means “no label”, list it under data.test.missing and set on_missing: drop. If it is a real class, list every class under classes."
    label_sets: "{count:count} {count:plural:class looks like a set|classes look like sets} of labels, such as {label:label}. Each set is judged as one class, so a partly right answer counts as wrong."
    label_sets_cure: "If a case can have several labels, set task: multilabel, with label_separator unless the sets are lists. If each combination is a class of its own, list every class under classes."
    slips: "{count:count} {count:plural:class has|classes have} only one or two cases, such as {labels:labels}. A note or a typing slip among the true labels is judged as a class of its own, which distorts every average."
    slips_cure: Delete the rows of notes, and correct a slip or map it under rename. If the classes are real, list every class under classes.
    scores: "The predictions hold numbers that are no class, such as {labels:labels}. They look like scores."
    scores_cure: Name that column as columns.score in place of columns.prediction, and set a threshold. With more than two classes, turn the numbers into classes first.
    coding: "The predictions are {answers:labels}, but the classes are {classes:labels}."
    coding_cure: "Check what the model's codes mean, and map them under rename.prediction. The data fits best if {answers:labels} mean {meant:labels}, in that order."
    off_by_one: "The predictions seem to be numbered from {answer:label} and the classes from {meant:label}: moved by one, they fit far better."
    off_by_one_cure: "Check how the model numbers its classes, and map each number under rename.prediction: {answer:label} to {meant:label}, and so on."
    challenger: "The predictions of {name:label} look like scores or like another coding, so the comparison with it is unsound."
    challenger_cure: If they are scores, name the column as that challenger's score. Otherwise write them in the audited model's coding, since rename.prediction applies to every model.
    previous: Last period's predictions look like scores or like another coding, so the comparison with it is unsound.
    previous_cure: If they are scores, name the column as data.previous.columns.score. Otherwise write them in this period's coding, since rename.prediction applies to both.
    total_owner_cure: "Have the totals taken out of the data, then audit again."
    sentinel_owner_cure: "Ask whoever supplied the data whether {label:label} is a real class or means “no label”, then audit again."
    label_sets_owner_cure: "Ask whoever supplied the data whether one {noun} can have several labels, then audit again accordingly."
    slips_owner_cure: "Have the notes and typing slips among the true labels corrected, or confirm that they are real classes. Then audit again."
    scores_owner_cure: "Ask the model's team how its scores become decisions, then audit those decisions."
    coding_owner_cure: "Ask the model's team what its codes mean, then audit again. The data fits best if {answers:labels} mean {meant:labels}, in that order."
    off_by_one_owner_cure: "Ask the model's team whether its {answer:label} means {meant:label}, and so on. Then audit again."
    challenger_owner_cure: "Have the other model's answers written in the same way as this one's, then audit again."
    previous_owner_cure: "Have last period's answers written in the same way as this period's, then audit again."
  costlier_than_baseline:
    title: Cost against no model
    rule: Flagging everything, or nothing, would cost less than the model.
    why: A model should beat a rule that needs no model.
    cure: Retune or retrain the model; until then the simple rule is cheaper.
    pass: &costs "The model costs {cost:money}; {baseline:term} would cost {baseline_cost:money}."
    found: *costs
    disagree: "The model costs {cost:money}; {baseline:term} would cost {baseline_cost:money}, but would break the bar for {breaks:metrics}. The costs and that requirement disagree."
    disagree_cure: Decide which is right, the costs or the requirement, and correct the other.
    beyond_capacity: "The model costs {cost:money}; {baseline:term} would cost {baseline_cost:money}, but the team can take on only {capacity:pct} of cases."
  protected_threshold:
    title: One threshold for all groups
    rule: threshold.by names a column under fairness, and its thresholds differ.
    why: Deciding by a protected trait is unlawful in many places, in lending and hiring above all.
    cure: Use the same threshold for every group, unless your legal adviser has approved this one.
    pass: The threshold depends on no fairness column.
    found: "The threshold depends on {column:label}, so people with the same score can get different decisions."
  fairness_gap:
    title: Treatment of groups
    rule: A group's impact ratio is significantly under min_ratio, or its recall, false-alarm rate or precision differs significantly from the reference group's, by max_gap, or by max_ratio for the false-alarm rate (Holm). A group needs as many cases as a slice does, or 5 where exact tests find its impact ratio too low.
    why: A model can meet every overall target and still treat one group of people worse.
    cure: Have the model's team find out which inputs or training labels set the groups apart, and review that with whoever answers for compliance. Do not close the gap with a threshold for each group.
    pass: "In {compared:count} {compared:plural:group|groups} compared with a reference, no impact ratio is clearly under {min_ratio:exact}, and no large gap in mistakes is clear."
    found: "{comparison:cap}. {groups:plural:No other group stands out|Other groups stand out too}."
  manual_review:
    title: Human review
    rule: The last human review is more than review.every_days ago.
    why: Metrics cannot see wrong labels or new kinds of mistake.
    cure: Have a person review a sample of the mistakes.
    pass: "The last review was on {last:date}."
    found: "The last review was {days:count} days ago, on {last:date}; one is due every {every:count} days."
    never: "No review is on record; one is due every {every:count} days."
  score_inverted:
    title: Direction of the score
    rule: ROC AUC is significantly under 0.5.
    why: This is probably the other class's score. It has not been flipped.
    cure: Check that the score column belongs to the class named. If a low score means a real case, set score_direction to lower; if it is the probability of the predicted class, name it as confidence. Then audit again.
    pass: "ROC AUC is {auc:num}."
    found: "Real cases get lower scores than the others (ROC AUC {auc:num}), so the score looks reversed."
    of_class: "Cases of {of_class:label} get lower scores for it than other cases do (ROC AUC {auc:num})."
    owner_cure: "Ask the model's team what its scores stand for, and which way they run. Then audit again."
  decision_mismatch:
    title: Logged decisions
    rule: More than max_share of the logged decisions disagree with the score and the threshold.
    why: The live system is not running the rule that the spec describes.
    cure: Find out which threshold is live, and whether other rules override it.
    pass: &mismatch "{count:count} logged {count:plural:decision disagrees|decisions disagree} with the score and the threshold ({share:pct})."
    found: *mismatch
  threshold_suboptimal:
    title: Threshold
    rule: The advised threshold is significantly better, by max_gain or more, or meets a requirement that today's decisions miss; or those clearly exceed max_flag_rate.
    why: Moving a threshold needs no retraining.
    cure: Move the threshold as the report advises.
    pass: No threshold is clearly better.
    saving: "A threshold of {threshold:cut} would have cost {saving:money} less."
    found: "A threshold of {threshold:cut} would move {metric:metric} from {today:value} to {advised:value}."
    requirement: "A threshold of {threshold:cut} would reach the target for {targets:list}."
    over_capacity: "The model flags {rate:pct} of cases, and the team can review {capacity:pct}."
    over_capacity_cure: No other threshold can be advised, so raise the capacity, relax a requirement or improve the model.
    loss_saving: "Flagging where the expected loss is {threshold:cut} or more would have cost {saving:money} less."
    loss_requirement: "Flagging where the expected loss is {threshold:cut} or more would reach the target for {targets:list}."
    hand_over: "Another hand-over would move {metric:metric} from {today:value} to {advised:value}."
    hand_over_requirement: "Another hand-over would reach the target for {targets:list}."
    hand_over_kept: "No other hand-over is clearly better."
    over_max_rate: "The model hands {rate:pct} of cases to a person, and the team can take on {capacity:pct}."
    over_max_rate_cure: "No other hand-over can be advised, so raise the capacity, relax a requirement or improve the model."
    rule_cure: Change the rule as the report advises.
    small: "Another rule does better, but by too little to be worth a change."
    held_back: "Another rule does better by one measure, but gives up too much for it."
    by_cost: "Giving the answer with the lowest expected cost would have cost {saving:money} less."
    by_cost_requirement: "Giving the answer with the lowest expected cost would reach the target for {targets:list}."
    by_cost_kept: "Answering by the costs is not clearly better."
    over_lately: "Since {since}, {rate:pct} of cases have gone to the team, which can review {capacity:pct}."
    over_lately_cure: "Raise the capacity, or choose a threshold on those periods alone."
  miscalibration:
    title: Probabilities
    rule: "Promised and observed positives differ significantly, by max_ece in all or by max_relative_error of the rarer side; or a band of score_bands clearly has max_band_ratio times its promise; or the confidence is off by max_ece. It needs attention where the scores are read as risks and O:E is clearly outside 2/3 to 3/2. The key recalibrate corrects them on the logit."
    why: Anyone who reads the score as a probability will misjudge the risk.
    cure: Recalibrate the scores, or set score_kind to rank if they are not meant as probabilities.
    pass: Scores and outcomes show no clear gap.
    found: "In groups of like score, the probabilities of {of_class:label} differ clearly from what happened."
    tolerated: "The probabilities of {of_class:label} differ from what happened, but within tolerance."
    confidence: "The model is {promised_share:pct} sure on average, and {right_share:pct} of its answers are right. Taken in groups of like confidence, the usual gap is {ece:pct}."
    confidence_cure: Recalibrate the confidence before anyone reads it as a probability.
    confidence_kept: Confidence and outcomes show no clear gap.
    confidence_tolerated: "The gap between confidence and outcomes is real but within tolerance: usually {ece:pct}."
    band: "In the band {band:label}, the scores promise a risk of {promised:pct}, and {observed:pct} of its {cases:count} cases are real."
    level: "{level:cap}."
    owner_cure: "Have the scores recalibrated before anyone reads them as probabilities."
  production_mismatch:
    title: Test mix against real use
    rule: The positive class's odds in the test data and in production_prevalence differ by max_ratio or more.
    why: Precision, MCC and cost all change with the class mix.
    cure: Plan with the figures for real use.
    pass: "{positive:label} is {test:pct} of the test data and {real:pct} in real use."
    found: "{positive:label} is {test:pct} of the test data but {real:pct} in real use."
  dropped_rows:
    title: Dropped rows
    rule: "More than max_share of the cases were dropped, or of one class and significantly more than of the rest; or more than max_share of a label file's cases have no prediction, or of the cases drawn for labelling have no label."
    why: The rows that are left may not be typical.
    cure: Find out why values are missing, and fill them in.
    pass: "{count:count} {count:plural:case was|cases were} dropped."
    found: "{count:count} {count:plural:case was|cases were} dropped for missing values ({share:pct})."
    one_class: "The dropped cases come mostly from one class: {share:pct} of {of_class:label} ({count:count})."
    no_prediction: "{unanswered:count} labelled {unanswered:plural:case has|cases have} no prediction, and {share:pct} of all cases were left out."
    no_prediction_cure: Find out why the model gave no answer for them, and add their predictions. If they are not meant to be judged, take them out of the label file.
    other_source: "{role:term}: {count:count} {count:plural:row was|rows were} dropped for missing values ({share:pct})."
    left_empty: "{count:count} of the cases that were drawn for labelling {count:plural:was|were} left empty ({share:pct})."
    few_left_empty: "Only {count:count} of the cases that were drawn for labelling {count:plural:was|were} left empty ({share:pct})."
    left_empty_cure: "Label the cases that were drawn and left empty. Those that people skip are often the hard ones, so the rest cannot stand for them."
    no_label: "{count:count} {count:plural:case was|cases were} dropped ({share:pct}), most of them for lack of a label."
    no_label_cure: "If only a random sample was checked, add sampled_by: [] under data.test. If not, find out why labels are missing."
    of_sample: "{count:count} of the labelled cases {count:plural:was|were} dropped for missing values ({share:pct})."
    no_label_owner_cure: "Find out why so many {nouns} have no true answer. If only a random sample was checked, have it audited as a sample."
  unmatched_labels:
    title: Matching labels to cases
    rule: More than max_share of the labels that belong to a case miss it, because the two tables write its id differently. Labels of other cases do not count.
    why: A case that misses its label is judged against the wrong truth, or left out.
    cure: Export the predictions and the labels again with the ids as text, without saving them in a spreadsheet, then audit again.
    pass: "{count:count} {count:plural:label matches its case|labels match their cases} by id."
    zeros: "{role:term}: {count:count} {count:plural:label misses its case|labels miss their cases} ({share:pct}). Ids lost their leading zeros in one table, as when 007 becomes 7."
    case: "{role:term}: {count:count} {count:plural:label misses its case|labels miss their cases} ({share:pct}). The tables write the same ids in different letter case."
    case_cure: Write the ids in the same letter case in the predictions and the labels, then audit again.
    scientific: "{role:term}: about {count:count} {count:plural:label misses its case|labels miss their cases} ({share:pct}). Long ids were shortened in one table, to a form such as 1.23E+18."
    rounded: "{role:term}: {count:count} {count:plural:label misses its case|labels miss their cases} ({share:pct}). Ids of over 15 digits were stored as numbers in one table, and lost their last digits."
    formatted: "{role:term}: {count:count} {count:plural:label misses its case|labels miss their cases} ({share:pct}). Ids gained a decimal point, thousands marks or quotes in one table, as when -17 becomes -17.0."
  selective_labels:
    title: Who gets a label
    rule: "Label coverage differs significantly between predicted classes, by max_gap of the higher coverage or more. Or labels.absent is set and outcomes is not, and under a fifth of the flagged cases are listed, or the share listed drops in that way at the threshold. Or, under sampled_by, the scores of a stratum's labelled cases are not those of a random sample."
    why: If mostly flagged cases are checked, misses stay unseen and recall looks far better than it is.
    cure: Have a random sample of the unchecked cases checked too, then audit again.
    pass: "{share:pct} of the cases have a label."
    found: "The truth is known for only {here:pct} of the cases that the model called {answer:label}, against {elsewhere:pct} of the rest."
    passed_only: "Flagged cases never got an outcome, so the cut-off, the mistakes and their cost cannot be judged. The ranking and the calibration are of the cases that were passed."
    passed_only_cure: "Let a small random sample of the flagged cases through, or learn their outcomes elsewhere."
    nothing_flagged: "Not one of the {cases:count} cases was declined. A lender usually knows the outcome only of those that it approved."
    nothing_flagged_cure: "If declined applicants are missing, add outcomes: passed_only under data.test. If the model really declined nobody, add outcomes: all."
    few_listed: "Only {share:pct} of the flagged cases are in the label file. If flagging prevents the outcome, as a declined payment never charges back, catches were counted as false alarms."
    few_listed_cure: &state_outcomes "If a flagged case cannot get its outcome, add outcomes: passed_only under data.test, or add reviewers' verdicts to the labels. If it can, add outcomes: all."
    drops_at_cut: "The label file lists {below:pct} of the cases just short of the threshold, and only {above:pct} of those just past it. If flagging prevents the outcome, catches were counted as false alarms."
    drops_at_cut_cure: *state_outcomes
    sampled: "{share:pct} of the cases have a label, and sampled_by says how they were picked."
    found_cure: "If the checked cases were picked at random within each answer, add sampled_by: [] under data.test. If not, have a random sample of the unchecked cases checked too."
    not_random: "{role:term}: the labelled cases have other scores than the cases that they stand for, by more than chance allows."
    not_random_cure: "Add to sampled_by whatever decided which cases were checked. If the threshold or the model has changed since, that is the old cut, as edges of the score column, or the old prediction column."
    nothing_flagged_owner_cure: "Ask whoever supplied the data whether the {nouns} that were {flagged} are missing from it, then audit again accordingly."
    few_listed_owner_cure: "Find out whether the {nouns} that are {flagged} can still get their outcome. If not, add the reviewers' verdicts to the true answers. Then audit again."
    drops_at_cut_owner_cure: "Find out whether the {nouns} that are {flagged} can still get their outcome. If not, add the reviewers' verdicts to the true answers. Then audit again."
    found_owner_cure: "Find out how the checked {nouns} were picked. If at random within each answer, have them audited as a sample; if not, have a random sample of the unchecked {nouns} checked too."
    not_random_owner_cure: "Find out what decided which {nouns} were checked, and have the audit allow for it."
  stale_data:
    title: Age of the data
    rule: Predictions or labels are more than max_age_days old, predictions stop more than max_gap_days before a window ends, or joined labels stop while cases go on. Or labels.absent is set, and far fewer of the newest cases are listed though the model sees no such fall.
    why: When a feed stops, old data passes under a new date.
    cure: Check that the data feeds are still running, then audit again.
    pass: "The newest case is from {last:date}."
    found: "The newest case is from {last:date}, but cases were expected up to {due:date}, {days:count} days later."
    labels: "Labels stop on {last:date}, {days:count} days before this audit."
    immature: "The label file lists {newest:pct} of the cases since {since:date}, against {earlier:pct} before, and the model's answers show no such fall. A case whose label is yet to come is judged against the wrong truth."
    immature_cure: "Check that labels are still coming in. Then leave out the newest cases, with mature_after_days: {wait} under data.test.labels, and audit again."
    immature_owner_cure: "Check that labels are still coming in. Then audit again without the newest {nouns}, whose outcomes are not in yet."
  slice_gap:
    title: Gaps between slices
    rule: A slice's recall, false-alarm rate or headline is significantly worse than the rest (Holm), by max_gap, or by max_ratio for the false-alarm rate and the cost. A slice needs min_cases cases, by default those of low_support. Bands of the score are left out.
    why: A good total can hide a group that the model fails.
    cure: Find out what differs in that slice, in its inputs or its labels, and give it more training data.
    pass: "None of {judged:count} slices is clearly worse than the rest."
    found: "Where {where}, {measure} is {here:value}, against {elsewhere:value} {in_rest}. {slices:plural:No other slice stands out|Other slices stand out too}."
    differently: "The groups of {grouping:label} fail in different ways. In {misses_more_name:label} the model misses more (recall {recall:pct}, against {recall_elsewhere:pct} elsewhere); in {alarms_more_name:label} it flags more cases wrongly ({fpr:pct} of those it should pass, against {fpr_elsewhere:pct})."
    differently_cure: Find out why the model leans one way in one group and the other way in the other; compare their inputs and labels.
  regression:
    title: Change since last period
    rule: At today's class mix, cost or a headline metric is significantly worse than in previous (Holm), by max_drop, or by max_relative_rise for costs, losses and the false-alarm rate. Each slice is tested likewise, and one that fell while the whole did not only warns.
    why: Models decay as the world changes.
    cure: Look for changes in the inputs or the model; retrain or roll back.
    pass: Nothing is clearly worse than in the previous period.
    found: "At the same class mix, {metric:metric} went from {before:value} to {now:value}."
    in_slice: "At the same class mix, {metric:metric} went from {before:value} to {now:value}. Where {where}, {fall}. {in_the_rest}"
    in_slice_cure: "Look for changes in the inputs or the labels where {where}; retrain or roll back."
    slice_only: "The whole raises no warning, but where {where}, {fall}. {in_the_rest}"
    slice_only_cure: "Look for changes in the inputs or the labels where {where}."
    amounts: "At the same class mix, {metric:metric} went from {before:value} to {now:value}, though the model errs about as often."
    amounts_cure: Check whether amounts have grown, before retraining.
    across_change: "The scores are not clearly worse than in the previous period, whose decisions were made the old way."
    decided_anew: "{metric:Metric} is {now:value}, against {before:value} for last period's cases, decided today's way and at today's mix."
    beside_change: "{metric:Metric} went from {before:value} to {now:value}, which the change in how cases are decided does not explain."
    short: "{metric:Metric} is {now:value}, where the last edition promised {before:value} for this way of deciding."
    decided_anew_cure: "Look for changes in the cases or the inputs, and retrain if they last."
    beside_change_cure: "Look for changes in the cases or the inputs, and retrain if they last."
    short_cure: "Look for changes in the cases or the inputs since the last edition."
    slice_mix: "{metric:Metric} went from {before:value} to {now:value}, but little of that is left at today's mix of slices: the share of cases where {where} grew from {share_before:pct} to {share_now:pct}."
    slice_mix_cure: "Find out why that slice has grown, and train the model on more cases from it."
  decay:
    title: "Change over time"
    rule: "Over the editions of one model, or else the periods of this audit, recall, the false-alarm rate or AUC worsens significantly, by max_drop or max_relative_rise. The test allows for a year of looks, and for windows that overlap."
    why: A slow slide never shows between two neighbouring months.
    cure: "Find out what has drifted, and retrain. Set a new model_version afterwards."
    pass: "No clear slide over {editions:count} periods."
    found: "{measure} is {move} since {since}, from {before:value} to {now:value}, over {editions:count} periods."
    fall: "{measure} {moved} from {before:value} to {now:value} in {at} alone."
    earlier_fall: "{measure} got worse at once in {at}, and has stayed so: {before:value} before, {now:value} now."
    recovering: "{measure} has improved lately, but is still {move} since {since}, from {before:value} to {now:value}."
    fall_cure: "Find out what changed in {at}: the cases, an input or the model."
    earlier_fall_cure: "Find out what changed in {at}: the cases, an input or the model."
    recovering_cure: "Find out what still differs from {since}."
    unfair: "Where {where}, the figure for “{measure}” has been {now:value} since {since}, which clearly misses its target."
    unfair_cure: "Audit those periods alone, and find out what changed for that group."
    in_slice: "Where {where}, the figure for “{measure}” has been {now:value} since {since}, which clearly misses its target."
    in_slice_cure: "Check the inputs from there, and audit those periods alone."
    owner_cure: "Find out what has drifted, and retrain."
  score_shift:
    title: Stability of the scores
    rule: "The PSI against the baseline is significant and over max_psi. Or the rows that are too young for a label differ so from the rest, or are flagged max_flag_ratio times as often or as rarely, or over max_unusable of them have no usable answer."
    why: "Moved scores mean other cases or a broken input, and need no label to be seen."
    cure: Find out whether the cases have changed or an input is broken.
    pass: "The PSI against the {role:lower_term} is {psi:num}."
    found: "The PSI against the {role:lower_term} is {psi:num}. The band {band:label} went from {share_before:pct} to {share_now:pct} of the cases."
    early: "The {cases:count} cases that are too young for a label have a PSI of {psi:num} against the rest. The band {band:label} went from {share_before:pct} to {share_now:pct}."
    early_flags: "The model flags {rate:pct} of the {cases:count} cases that are too young for a label, against {mature_rate:pct} of the rest."
    early_unusable: "{share:pct} of the rows that are too young for a label have no usable answer or score."
    early_steady: "The {cases:count} cases that are too young for a label show no clear shift."
  policy_override:
    title: Inherited rules
    rule: "The spec loosens a requirement, a check or a limit that a spec it extends has set."
    why: A pass then says less than the policy asks for.
    cure: "Restore the inherited rule, or waive this check with the reason and who agreed."
    pass: No inherited rule is loosened.
    found: "The spec loosens {count:count} inherited {count:plural:rule|rules}: {changes:list}."
  duplicate_ids:
    title: Repeated cases
    rule: More than max_share of the test rows repeat an earlier row's id.
    why: A case that was copied counts twice in every figure.
    cure: Remove the repeated cases from the data, then audit again.
    pass: &repeats "{count:count} {count:plural:row repeats|rows repeat} the id of another ({share:pct})."
    found: *repeats
    clustered: "The {rows:cases} come from {ids:count} {sources}, most of which occur more than once."
    clustered_cure: If an id stands for a person or thing with several cases, say so by naming that column under columns.cluster. If the rows are copies, remove them.
    clustered_owner_cure: "Ask whoever supplied the data whether the repeats are separate {nouns} or copies. Have any copies removed, then audit again."
  few_clusters:
    title: Enough independent sources
    rule: The cases, or those of a class, come from fewer than min_clusters clusters. Under 10, the audit cannot tell.
    why: Cases from one source resemble each other. A few sources say little about the next, however many cases each gives.
    cure: Audit again on cases from more sources.
    found_cure: "Audit again on {nouns} from at least {needed:count} {clusters}."
    pass: "The {nouns} come from {count:count} {clusters}."
    found: "The {nouns} come from only {count:count} {clusters}, and sound ranges need {needed:count}."
    one_class: "The {of_class:label} {nouns} come from only {count:count} {clusters}, and sound ranges need {needed:count}."
    one_class_cure: "Audit again with {of_class:label} {nouns} from at least {needed:count} {clusters}."
  shared_clusters:
    title: Sources seen in training
    rule: More than max_share of the test data's clusters are also in the training data.
    why: That is fair if the same ones return in real use. On new ones the model may do less well.
    cure: If the model will mostly meet new ones, audit it on sources that it was not trained on.
    pass: &shared "Of the {total:count} {clusters}, {count:count} ({share:pct}) also {count:plural:occurs|occur} in the training data."
    found: *shared
  train_test_overlap:
    title: Overlap with training
    rule: More than max_share of the test rows have an id that is in the training data.
    why: A model does well on cases that it has learned by heart.
    cure: Audit again on cases that the model was not trained on.
    pass: &overlap "{count:count} test {count:plural:row was|rows were} also in the training data ({share:pct})."
    found: *overlap
  too_good.title: "Too good to be true"
  too_good.rule: "In min_cases cases or more, with 100 in each of two classes, it makes no mistake. Or, with two classes, its ROC AUC is over max_auc and under 0.1% of its answers are wrong."
  too_good.why: "Real models make mistakes. A perfect result more often means that the truth reached the model, and then it will not last in real use."
  too_good.cure: "Check that no input is known only after the outcome, that no test case was trained on, and that the truth was not copied from the model. If the task is really that easy, waive this check."
  too_good.pass: "The results are not suspiciously perfect."
  too_good.found: "It made no mistake in {cases:cases}."
  too_good.nearly: "In {cases:cases}, its scores part the classes all but perfectly, and under 0.1% of its answers are wrong."
  little_gain.title: "Worth having"
  little_gain.rule: "It saves under min_saving of the cost of the cheapest way with no model that keeps the targets. Or, with no costs and no target on how much it decides, it decides under min_decided of the cases."
  little_gain.why: "A model can meet its targets and still add too little to pay for its upkeep."
  little_gain.cure: "Weigh what the model costs to run against what it saves, and improve it if it does not pay."
  little_gain.pass: "The model costs {cost:money}; {baseline:term}, which keeps the targets, would cost {baseline_cost:money}."
  little_gain.found: "The model costs {cost:money}, only {share:pct} less than the {baseline_cost:money} of {baseline:term}."
  little_gain.decides_enough: "It decides {decided:pct} of {nouns} itself."
  little_gain.decides_few: "It decides only {decided:pct} of {nouns} itself."
  little_gain.decides_few_cure: "Set a target on automation_rate, or give the costs, to say how much the model must decide."
  target_above_people.title: "Targets within what people reach"
  target_above_people.rule: "A target is stricter than the whole interval of what one annotator reaches, judged by the majority of the others. It compares accuracy, and the positive class's recall, precision, specificity, NPV, F1 and error rates."
  target_above_people.why: "Where people disagree, some of the model's mistakes are matters of opinion, and a better model may not remove them."
  target_above_people.cure: "Review the target, or make the labelling rules clearer and label the disputed cases again."
  target_above_people.pass: "No target that was compared is clearly stricter than what a person reaches."
  target_above_people.found: "The target for {metric:metric} is {target:pct}. That is stricter than the {people:pct} that a person reaches, judged by the majority of the others."

diff:
  change: "{key}: {text}"
  kinds: {loosened: Loosened, tightened: Tightened, other: Other changes}
  specs:
    title: "Spec changes from {old} to {new}"
    same: "No changes: the two specs mean the same."
    none_looser: No change makes the audit's rules easier to pass.
    one_looser: This change can make the audit easier to pass.
    some_looser: "{loosened} of {changes} changes can make the audit easier to pass."
    required: (required)
  conclusion:
    kept: "The conclusion is still {new}."
    moved: "The conclusion went from {old} to {new}."
  verdict:
    kept: "The verdict is still {new}."
    moved: "The verdict went from {old} to {new}."
  verdicts: {pass: pass, warn: warn, inconclusive: inconclusive, fail: fail}
  statuses: {pass: pass, warn: warn, inconclusive: inconclusive, fail: fail, waived: waived, skipped: skipped, pending: pending}
  headings: {requirement: Requirements, check: Checks, spec: Spec, data: Data}
  table: {group: Group, requirement: Requirement, check: Check, old: Old, new: New, reading: Reading}
  readings:
    not_comparable: not comparable
    unchanged: unchanged
    too_few: too few cases to tell
    borderline: borderline
    noise: within noise
    wider: wider, more than noise
    narrower: narrower, more than noise
    class_mix: more than noise, but may be the class mix
    better: better, more than noise
    worse: worse, more than noise
  results:
    title: "Results: {old} to {new}"
    worse: "Clearly worse: {names:list}."
    better: "Clearly better: {names:list}."
    wider: "A gap between the groups of {names:labels} clearly widened."
    narrower: "A gap between the groups of {names:labels} clearly narrowed."
    borderline: "Borderline (significant only if tested alone): {names:list}."
    unchanged: No metric below changed.
    noise: No change in a comparable metric can be told from noise.
    mix: "The class mix differs: {name:label} went from {old:pct} to {new:pct} of the cases. That alone moves precision, accuracy, MCC and cost. To compare at one mix, name the earlier rows under data.previous."
    estimate: "{value} ({low} to {high})"
    method: Noise is judged from the two intervals, adjusted for the number of metrics (Holm), as if the audits shared no rows. Where they do, a challenger is the sharper test.
    rule: "{subject} {bar}"
    # It may use {id} and {title}.
    check: "{id}"
    same_spec: The same.
    same_files: The same files.
    same_sources: The same sources; not all are files with a hash.
  sources:
    # It may use {role}, as in test, and {name}, as in Test data.
    role: "{role}"
    name: "{path} ({role})"
    added: "{source} is new."
    removed: "{source} is no longer read."
    changed: "{source} changed: {details}."
    hash: "SHA-256 from {old} to {new}"
    rows: "rows from {old:count} to {new:count}"
    separator: ", "

# What a changed key of a spec means. `loosened` and `tightened` word its two directions.
changes:
  none: none
  no_column: “no such column”
  separator: ", "
  set: "Set to {new}."
  removed: "Removed; it was {old}."
  changed: "Changed from {old} to {new}."
  reordered: Only the order differs.
  unknown_key: This release does not know that key, so it may loosen the audit.
  subject:
    metric: "{metric}"
    of_class: "{subject} of class {name}"
    each_class: "{subject} of each class"
    each: "{subject} in each {column}"
    against: "{subject} less that of {name}"
  demand:
    min: "{subject} at least {min}"
    max: "{subject} at most {max}"
    min_max: "{subject} at least {min} and at most {max}"
    interval: "{demand}, over the whole interval"
    waived: "{demand}, waived until {until} ({reason})"
  requirement:
    added: "Now required: {demand}."
    removed: "Removed, so no longer required: {demand}."
    id: "The id for {subject} is now {new}; it was {old}."
    standard: "A target is against the challenger {name}, which now decides otherwise."
    optional: "Where the previous period is missing, the targets against it are no longer judged."
  bar:
    min: "The minimum for {subject}"
    max: "The maximum for {subject}"
    new: "{bar} is new: {new}."
    removed: "{bar}, {old}, is removed."
    raised: "{bar} is raised from {old} to {new}."
    lowered: "{bar} is lowered from {old} to {new}."
  evidence:
    loosened: "The evidence for {subject} is now the estimate alone, not the whole interval."
    tightened: "The evidence for {subject} is now the whole interval, not the estimate alone."
  waiver:
    new: "A new waiver accepts a miss until {until}: {reason}."
    removed: "The waiver until {until} is removed, so a miss counts again."
    reason: "The waiver's reason is now {new}; it was {old}."
    loosened: "The waiver is extended from {old} to {new}."
    tightened: "The waiver is shortened from {old} to {new}."
    concerns: "It concerns {subject}."
  enabled:
    loosened: The check is disabled.
    tightened: The check is enabled.
  severity:
    loosened: A finding now only warns.
    tightened: A finding now fails the audit.
  limit:
    loosened: The check fires less readily.
    tightened: The check fires more readily.
  slice_size:
    loosened: "Slices with fewer than {new:count} cases are no longer judged; the limit was {old:count}."
    tightened: "Slices are now judged from {new:count} cases; the limit was {old:count}."
    same: "Slices are still judged from {new:count} cases."
    shared: checks.slice_gap.min_cases keeps the two apart.
  role:
    loosened: "That ends {ability}."
    tightened: "That allows {ability}."
  abilities:
    train: the checks on class mix and on overlap with the training data
    previous: the check for regression
    validation: the choice of a threshold on separate rows
    id: the checks on repeated and leaked cases
    time: the check for stale data
    score: the checks on the score and the threshold
    probabilities: the checks on the probabilities
    confidence: the use of the model's confidence
    reference: "the check of the scores against a fixed baseline"
  recounted: The cases are counted differently, so every number may move.
  rows:
    loosened: Some rows that were used no longer are.
    tightened: More rows are used.
  missing_values:
    loosened: More values count as missing, so their rows may go unjudged.
    tightened: Fewer values count as missing.
  read_only_account:
    loosened: The query may run on a connection that is not read-only, so only the account keeps it from writing.
    tightened: The query runs only on a connection that is read-only.
  on_missing:
    loosened: Rows with a missing value are dropped, where they stopped the audit.
    tightened: A missing value now stops the audit.
  paths:
    loosened: "No longer read: {names}."
  query: The query may leave out rows that it held.
  labels: That changes which rows have a known truth, or what it is.
  first_costs: The model must now cost less than having no model.
  redefines:
    positive_class: Recall, precision, the costs and their bars now describe another class.
    costs: Mistakes are priced differently, which moves the cost, its checks and the advice.
    scenario: That changes which error counts as the worse one.
    classes: Their order names the positions in the data, so the same numbers may belong to other classes.
    rename: Labels map to other classes, which changes what counts as a mistake.
    score_direction: The score is read the other way round, so other cases are flagged.
    answers: Other labels may be read from the same answers, which changes what counts as a mistake.
    beta: F-beta now weighs recall against precision differently.
    production_prevalence: The test data is held against another picture of real use.
    task: It changes what is measured.
    time_zone: Cases may fall on other days, and so in another period, window or stage of maturity.
    hand_over: "It changes which cases the model is judged on, or what they cost."
    top_k: It changes how many answers count as a hit.
    order: It changes how far a mistake is off.
    own_metrics: "The metric now measures something else, so its bars mean something else."
  judge_by:
    loosened: Only the rules now decide the verdict, so a model that cannot be relied on may pass.
    tightened: The conclusion now counts too, so a model that meets every rule may not pass.
  confidence:
    loosened: Intervals narrow, so they clear a bar more easily.
    tightened: Intervals widen. It takes more evidence to clear a bar, and to fail a slice.
  max_flag_rate:
    loosened: The advice may flag more cases.
    tightened: The advice may flag fewer cases.
  max_rate:
    loosened: More cases may go to a person.
    tightened: Fewer cases may go to a person.
  top_k:
    loosened: More answers count as a hit.
    tightened: Fewer answers count as a hit.
  outcomes:
    loosened: The decisions and their cost are no longer judged.
    tightened: The decisions and their cost are now judged.
  outcomes_stated:
    loosened: The audit no longer asks whether flagged cases could get an outcome.
    tightened: The audit may ask whether flagged cases could get an outcome.
  optional:
    loosened: The audit goes on if this source is missing.
    tightened: The audit stops if this source is missing.
  model_version: The trend that decay judges starts again.
  score_bands:
    added: Each band's risk is now tested.
    changed: It changes the bands that calibration and stability are judged on.
  hand_over_removed: The model is now judged on every case.
  review_interval:
    never: A human review is never due.
    loosened: A human review is due less often.
    tightened: A human review is due more often.
  review_sample:
    loosened: Fewer mistakes go to a reviewer.
    tightened: More mistakes go to a reviewer.
  review_rows:
    loosened: The report shows more single cases to its readers.
    tightened: The report shows fewer single cases.
  review_columns:
    loosened: The sample of mistakes reveals other columns of the data.
    tightened: The sample of mistakes reveals fewer columns.
  cluster:
    loosened: Cases count as independent, so intervals narrow and clear a bar more easily.
    tightened: Intervals widen for cases that belong together. It takes more evidence to clear a bar, and to fail a slice.
    other: Other cases belong together, so intervals may narrow.
  groups:
    rebanded: "Cut into other groups, which may hide a gap or be too small to judge: {names}."
  fairness:
    loosened: "No longer compared for fairness: {names}."
    tightened: "Now also compared for fairness: {names}."
    reference: "Compared with another reference group, which moves every ratio and gap: {names}."
    favourable: Another decision counts as the wanted one, which moves every impact ratio.
  discover:
    loosened: Weak groups are no longer searched for.
    tightened: Weak groups are now searched for.
  discover_depth:
    loosened: Pairs of columns are no longer searched.
    tightened: Pairs of columns are searched too.
  discover_all:
    loosened: The other columns are no longer searched.
    tightened: Every column without another role is searched.
  privacy:
    more: More groups are merged. That guards people, and may hide a group that the model fails.
    less: Smaller groups are shown, which may tell something about single people.
  calibration:
    loosened: Calibration goes unchecked.
    tightened: Calibration is checked.
  slices:
    loosened: "No longer searched for gaps: {names}."
    tightened: "Now also searched for gaps: {names}."
  metrics:
    loosened: "No longer in the headline, where a regression is looked for: {names}."
    tightened: "Now also in the headline, where a regression is looked for: {names}."
    replaced: A regression is looked for in other metrics.
  sections:
    loosened: "No longer in the report: {names}."
    tightened: "Now also in the report: {names}."
  all_sections:
    loosened: The other sections are left out.
    tightened: All are shown.
  notes:
    threshold: Other cases are flagged.
    challengers: The verdict is not affected.
    wording: Only the report's words change.
    recalibrate: "The probabilities change, and a threshold that did not move with them flags other cases."
  reviewer.loosened: "People are taken to err less, so every hand-over looks cheaper."
  reviewer.tightened: "People are taken to err more, so every hand-over looks dearer."
  own_metrics.added: "One more figure is reported."
  own_metrics.removed: "That figure is no longer reported."
  own_metrics.reworded: "That changes no figure."

verify:
  outcomes:
    verified: "Verified: {spec} and its data still give {result}."
    numbers: "Mismatch: numbers differ."
    numbers_alone: "Mismatch: numbers differ, though no file changed."
    file_alone: "Mismatch: same numbers, file changed."
  spec_changed: "The spec changed: {hashes}."
  spec_key: "spec: {key}: {text}"
  number: "{key}: stored {stored}, now {fresh}"
  absent: absent
  present: present
  entries: "{n} entries"
  more: "and {n:count} more."
  version: "{name} {old} to {new}"
  other_versions: "Versions differ ({versions}), so intervals, checks, the conclusion and the verdict were not compared."
  no_hash: "The {role} source has no hash, so only its numbers were compared."
