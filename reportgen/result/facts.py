"""What is known of the data, and the measurements that checks judge."""

from datetime import date

from reportgen.records import Record
from reportgen.result.discovery import Search
from reportgen.result.evaluation import ConfusedPair
from reportgen.result.pending import Outturn
from reportgen.result.validation import Lapse, LateMiss, RuleChange, Shift, Trend
from reportgen.spec.models import Override


class Rows(Record):
    read: int
    filtered: int
    dropped: int
    used: int


class Coverage(Record):
    labelled: int
    unlabelled: int


class LabelLag(Record):
    """The label file lists far fewer of the newest cases, and the model saw no such fall."""

    since: date
    newest: float
    earlier: float
    """The shares listed from that day on, and before it."""
    mature_to: date
    """The last day whose labels seem to have arrived."""


class DataFacts(Record):
    rows: Rows
    filtered_by: dict[str, int]
    dropped_by_class: dict[str, int]
    dropped_without_label: int
    label_coverage: dict[str, Coverage]
    first_day: date | None
    last_day: date | None
    window: tuple[date, date] | None
    complete_to: date | None
    mature_to: date | None
    listed: int | None
    last_listed_day: date | None
    rows_after_last_listed: int
    unmatched_labels: int
    unseen: dict[str, list[str]]
    time_zones: list[str] = []
    """The zones that the days are counted in. Empty where no time has a zone."""
    matched_labels: int | None = None
    """The ids of a label file that found a case. Null without a join by id."""
    mangled_ids: dict[str, int] = {}
    """The labels that miss their case through the way an id is written, by cause."""
    drawn: int = 0
    """The cases that `reportgen sample` drew for labelling."""
    left_empty: int = 0
    """Those of them that got no label."""
    unanswered: int = 0
    """The labelled cases without a prediction, where the label file is of these cases."""
    listed_by_decision: dict[str, Coverage] = {}
    """Where `labels.absent` has no `outcomes` beside it: how many the label file lists of the
    `flagged` cases, and of those just `above_cut` and `below_cut`."""
    label_lag: LabelLag | None = None
    unread: list[str] = []
    """The commonest answers that `answers.pattern` cannot read, shortened."""
    unread_by_challenger: dict[str, list[str]] = {}
    """The same for each challenger that has some which may be quoted."""
    p_random: float | None = None
    """Under `sampled_by`: at most the chance that random samples would have scores so unlike
    those of their strata."""


class ClassMix(Record):
    train: dict[str, float]
    test: dict[str, float]
    p_value: float


class Calibration(Record):
    of_class: str
    ece: float
    relative_error: float
    """The gap between promised and observed positives, as a share of the rarer side."""
    promised: float
    observed: float
    p_value: float
    worst_promised: float | None = None
    worst_observed: float | None = None
    """The two rates in the group of like scores whose gap holds the most cases."""


class ConfidenceCalibration(Record):
    """The confidence in the model's own answers, against how many of them are right."""

    ece: float
    promised_share: float
    right_share: float
    p_value: float


class SliceGap(Record):
    column: str
    value: str
    metric: str
    here: float
    elsewhere: float
    """The other slices, at this slice's class mix."""
    p_value: float
    """Adjusted by Holm's method over all slices."""
    excess_cost: float | None
    excess_mistakes: float | None = None
    """The slice's mistakes, less those that it would have at the other slices' rates of error."""
    of_class: str | None = None
    """Where the gap is in the recall of a class that a requirement names."""


class ClusterFacts(Record):
    of_thin_classes: dict[str, int]
    """How many clusters a class's cases come from. Classes with 60 or more may be left out."""
    in_train: int | None
    """The clusters that the training data has too. Null where it lacks the column."""
    design_effects: dict[str, float]
    """By class: how many of its cases tell as much about its recall as one independent case."""


class Answered(Record):
    """A missed target, among the cases whose answer is a class."""

    value: float | None
    """Null under `each`, and where no such case is left to measure."""
    meets: bool


class Facts(Record):
    """Measurements for the checklist, apart from its verdicts."""

    class_mix: ClassMix | None = None
    calibration: list[Calibration] = []
    confidence: ConfidenceCalibration | None = None
    mismatched_decisions: int | None = None
    repeated_ids: int | None = None
    ids_that_repeat: int | None = None
    ids_in_train: int | None = None
    clusters: ClusterFacts | None = None
    slice_gaps: list[SliceGap] = []
    too_small: dict[str, list[str]] = {}
    hidden_slices: dict[str, int] = {}
    """By grouping: how many more slices there are, too small even to be stored."""
    hidden_periods: int = 0
    score_bands: list[str] = []
    """Slice columns whose values are bands of the score, and so are not compared."""
    search: Search | None = None
    """What `discover` looked at."""
    shift: Shift | None = None
    """The scores against `reference`, else `validation`, else `previous`."""
    trends: list[Trend] = []
    lapses: dict[int, Lapse] = {}
    """By position in `requirements`."""
    late_misses: dict[int, LateMiss] = {}
    """By position in `requirements`."""
    late_overload: LateMiss | None = None
    """The latest periods give the team more than it can review."""
    rule_change: RuleChange | None = None
    """Since the last edition of the `history`."""
    outturns: list[Outturn] = []
    """From the `history`, oldest first: how the expected figures of pending editions turned out."""
    overrides: list[Override] = []
    dearest_confusion: ConfusedPair | None = None
    mistake_costs: dict[str, float] = {}
    """What the wrong answers cost, by true class."""
    explained_by_refusals: dict[int, Answered] = {}
    """By position in `requirements`: the misses mostly due to answers that are no class."""


class SourceRecord(Record):
    role: str
    path: str
    sha256: str | None
    rows: int


class Provenance(Record):
    spec_sha256: str
    resolved_spec_sha256: str
    sources: list[SourceRecord]
    versions: dict[str, str]
    engine: str
    git_commit: str | None
    git_dirty: bool | None
    git_unreadable: bool = False
    """The spec lies in a checkout whose commit could not be read."""
    spec_path: str | None = None
    """The spec's file, from the root of its Git checkout."""
    named_after_file: bool = False
    """The spec writes no `name`, so another spec may have the same one."""
