"""What `explain` says of a metric or a check."""

from pathlib import Path

from reportgen.errors import InputError, did_you_mean, quote
from reportgen.i18n import Locale
from reportgen.metrics.registry import BUILT_IN, OTHER_NAMES, usual_name
from reportgen.spec.check_settings import Checks
from reportgen.spec.load import load_spec


def settings_of(check: str) -> str:
    defaults = getattr(Checks(), check).model_dump(exclude={"enabled", "waive"}, exclude_none=True)
    return ", ".join(f"{name}: {value}" for name, value in defaults.items())


def explanation(name: str | None, language: str, spec: Path | None = None) -> str:
    registry = BUILT_IN if spec is None else load_spec(spec, to_run=False).registry
    say, checks = Locale(language, registry=registry, beta=2), list(Checks.model_fields)
    if name is None:
        metrics = [f"  {metric:24}{say.metric_words(metric, 'means')}" for metric in registry]
        titles = [f"  {check:24}{say(f'checks.{check}.title')}" for check in checks]
        return "\n".join(
            [say("sections.metrics"), *metrics, "", say("sections.checklist"), *titles]
        )
    key = name.lower() if name.lower() in registry else usual_name(name.replace("-", "_"))
    if key in registry:
        head = f"{say.metric(key)}: {say.metric_words(key, 'means')}"
        parts = {part: say.metric_words(key, part) for part in ("formula", "misleads", "cure")}
    elif key in checks:
        head = say(f"checks.{key}.title")
        parts = {part: say(f"checks.{key}.{part}") for part in ("rule", "why", "cure")}
        parts["settings"] = settings_of(key)
    else:
        hint = did_you_mean(name, [*registry, *OTHER_NAMES, *checks])
        raise InputError(
            f"{quote(name)} is no metric or check.{hint} 'reportgen explain' lists them."
            + " For one under own_metrics, add --spec." * (spec is None)
        )
    return "\n\n".join(
        [head, *(f"{say(f'explain.{part}')}\n  {text}" for part, text in parts.items())]
    )
