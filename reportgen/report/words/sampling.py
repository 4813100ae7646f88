"""How many cases were checked, and how few of them an estimate rests on."""

from reportgen.report.words.wording import Wording
from reportgen.result.sampling import Handful


def how_many_checked(words: Wording) -> str | None:
    result, say, sampling = words.result, words.say, words.result.sampling
    if sampling is None or not result.is_sampled:
        return None
    overall, positive = result.overall, result.positive_class
    key, positives = "sampled.checked", None
    if positive is not None:
        key, positives = "sampled.checked_positive", overall.per_class[positive].cases
    sentences = [say(key, n=sampling.cases, labelled=sampling.labelled, positives=positives)]
    if overall.clusters is not None:
        sentences.append(say("sampled.clustered", count=overall.clusters))
    return say.sentences(sentences)


def how_few(words: Wording, key: str, handful: Handful | None) -> str | None:
    if handful is None:
        return None
    counted = words.of_class(handful.labelled, handful.of_class)
    # Two digits, since so few cases support no more.
    return words.say(key, counted=counted, cases=float(f"{handful.cases:.2g}"))
