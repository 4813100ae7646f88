"""What page one and the proxy's section both say of it."""

from reportgen.i18n import clipped
from reportgen.report.words.quoted import rounded_like
from reportgen.report.words.wording import Wording
from reportgen.spec.rules import columns_for


def proxy_name(words: Wording) -> str:
    return clipped(columns_for(words.result.spec, "test").proxy or "", 30)


def proxy_misleads(words: Wording) -> str | None:
    result, sampling = words.result, words.result.sampling
    if sampling is None or sampling.proxy is None or words.doubts_the_data:
        return None
    if (metric := sampling.proxy.misleads_on) is None:
        return None
    corrected, claimed = result.overall.metrics[metric], sampling.by_proxy[metric].value or 0.0
    return words.say(
        "proxy.misleads_on_test" if result.production else "proxy.misleads",
        column=proxy_name(words),
        subject=words.say.metric_words(metric, "phrase"),
        claimed=rounded_like(words, metric, corrected, claimed),
        value=words.shown(metric, corrected)["value"],
    )
