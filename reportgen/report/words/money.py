"""Page one's money: for one batch of cases, and rounded to what its range supports."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from reportgen.checks.costlier_than_baseline import judged_cost
from reportgen.report.blocks import Cell, Number, Table
from reportgen.report.compose import bar_table, label
from reportgen.report.words.rounding import rough, supported
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate
from reportgen.result.options import ADJUSTMENTS, Option, challenger_of

# A saving that is read off two bars may be this far off. Less would ask for digits that are chance.
_MOST_ERROR = 0.1
_MOST_ADDED_DIGITS = 6


@dataclass(frozen=True)
class Batch:
    """The cases that money refers to: the audited ones, or a round number in real use."""

    name: str
    # From the audited cases to these.
    scale: float
    # The width of the interval that settles the digits, on these.
    width: float = 0.0
    # Today's cost on the audited cases, and the options whose bars stand beside it.
    today: float = 0.0
    bars: Sequence[Option] = ()

    def rounded(self, cost: float) -> float:
        """`cost` is that of the audited cases."""
        return supported(cost * self.scale, self.width)

    def _less(self, first: float, second: float) -> float:
        """The difference of two rounded sums, with one digit more: 67,000 less 525 is 66,500."""
        return supported(round(first - second, 9), self.width / 10)

    def saving(self, option: Option) -> float:
        """Where the option has a bar, as a reader would work it out from that and today's."""
        saving = (option.saving and option.saving.value) or 0.0
        if option not in self.bars:
            return self.rounded(saving)
        return self._less(self.rounded(self.today), self.rounded(self.today - saving))

    def net_saving(self, option: Option) -> float:
        """As a reader would take the fees from the saving, unless that would misstate it."""
        net = option.net_saving or Estimate()
        shown = self._less(self.saving(option), self.rounded(option.more_fees or 0.0))
        is_true = not option.more_fees or self.is_true_to(shown, net)
        return shown if is_true else self.rounded(net.value or 0.0)

    def is_true_to(self, shown: float, saving: Estimate | None) -> bool:
        """Whether that sum is near the saving, and inside the range that is shown with it."""
        if saving is None or saving.value is None:
            return True
        if saving.low is not None and saving.high is not None and saving.low < saving.high:
            low, high = rough(saving.low * self.scale, saving.high * self.scale)
            if not low <= shown <= high:
                return False
        return abs(shown / self.scale - saving.value) <= _MOST_ERROR * abs(saving.value)


def _with_bars(words: Wording) -> dict[str, Option]:
    """The options whose cost page one draws beside today's: no model, and those it asks for."""
    if words.no_model is None:
        return {}
    ways = ("no_model", *filter(None, (one.option for one in words.result.conclusion.actions)))
    return {way: words.result.options[way] for way in ways}


def batch_of(words: Wording) -> Batch:
    result, say, cost = words.result, words.say, judged_cost(words.result)
    name, scale = say("money.these", n=result.overall.cases), 1.0
    if result.production and words.shows_real_use:
        # With at least 100 positive ones among them.
        cases = 10 ** math.ceil(math.log10(100 / result.production.prevalence))
        name, scale = say("money.in_real_use", n=cases), cases / result.overall.weight
    elif words.is_weighted:
        name = say("money.weighted", n=result.overall.size)
    if cost is None or cost.low is None or cost.high is None:
        return Batch(name, scale)
    bars = list(_with_bars(words).values())
    batch = Batch(name, scale, (cost.high - cost.low) * scale, cost.total, bars)
    # 20,600 and 20,400 would round to bars that are 1,000 apart, so they get another digit.
    for _ in range(_MOST_ADDED_DIGITS):
        if all(batch.is_true_to(batch.saving(option), option.saving) for option in bars):
            break
        batch = replace(batch, width=batch.width / 10)
    return batch


def rounded_cost_cell(words: Wording, cost: float) -> Cell:
    """`cost` is that of the audited cases. Where digits are left out, the text says so."""
    say, batch = words.say, batch_of(words)
    exact, shown = cost * batch.scale, batch.rounded(cost)
    is_rounded = say.amount(shown) != say.amount(exact)
    if shown < 0:
        text = say("money.gain_about" if is_rounded else "money.gain", amount=-shown)
    else:
        text = say("money.about", amount=shown) if is_rounded else say.money(shown)
    return Cell(text, "figure", Number(exact, "money"))


def saving_sentence(
    words: Wording, option: Option, group: str = "money", **slots: str
) -> str | None:
    """What other decisions would do to the cost, in the messages of that group."""
    saving = option.saving
    if saving is None or saving.value is None or saving.low is None or saving.high is None:
        return None
    if saving.low > 0:
        reading = "saves"
    elif saving.value > 0:
        reading = "may_save"
    else:
        reading = "costs" if saving.value else "same"
    batch = batch_of(words)
    low, high = rough(saving.low * batch.scale, saving.high * batch.scale)
    amount = abs(batch.saving(option))
    return words.say(
        f"{group}.{reading}", batch=batch.name, saving=amount, low=low, high=high, **slots
    )


def cost_title(words: Wording) -> str:
    """Which cases, and which days, the money is for."""
    result, batch = words.result, batch_of(words)
    test = result.data["test"]
    if test.first_day and not (result.production and result.production.cost):
        return words.say("money.dated", batch=batch.name, first=test.first_day, last=test.last_day)
    return words.say("money.title", batch=batch.name)


def option_name(words: Wording, way: str) -> str:
    if (name := challenger_of(way)) is not None:
        if cuts := words.result.options[way].cuts:
            kind = "handing" if words.result.spec.hand_over else "at"
            return words.say(f"money.challenger_{kind}", name=name, to=cuts[0])
        return words.say("money.challenger", name=name)
    if way == "no_model":
        return words.say("money.no_model", baseline=words.result.options[way].baseline)
    key = f"options.names.{way}"
    return words.say(key) if key in words.say else way


def cost_under(words: Wording, option: Option) -> float | None:
    """Today's cost less its saving, which allows for a cut that was picked on the same cases."""
    cost, saving = judged_cost(words.result), option.saving
    return cost.total - saving.value if cost and saving and saving.value is not None else None


def cost_bars(words: Wording) -> Table | None:
    """Today, no model, and the advice."""
    cost, options = judged_cost(words.result), _with_bars(words)
    if cost is None or not options:
        return None
    totals = {words.say("money.today"): cost.total}
    for way, option in options.items():
        if (total := cost_under(words, option)) is None:
            continue
        name = words.say(f"money.{way}") if way in ADJUSTMENTS else option_name(words, way)
        totals[words.say("money.before_fees", name=name) if option.more_fees else name] = total
    return bar_table(
        [(label(name), rounded_cost_cell(words, total), total) for name, total in totals.items()]
    )
