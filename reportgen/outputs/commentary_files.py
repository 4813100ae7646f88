"""The author's Markdown files. The result stores their text, so `render` needs none of them."""

from reportgen import limits
from reportgen.errors import quote
from reportgen.report.exhibits.commentary import tokens_of
from reportgen.spec.models import Spec, home_of, refusal


def _text_of(spec: Spec, section: str, name: str) -> str:
    key = ("commentary", section)
    path = home_of(spec).folder / name
    sections = spec.report.sections
    if sections is not None and section not in ("summary", *sections):
        raise refusal(spec, key, "report.sections leaves this section out. Add it there.")
    try:
        if path.stat().st_size > limits.COMMENTARY_BYTES:
            raise refusal(spec, key, "a commentary is limited to 200 KB. Is this the right file?")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        problem = f"cannot read {quote(name)}: {error.strerror}."
        raise refusal(spec, key, f"{problem} Give a Markdown file, relative to the spec.") from None
    except UnicodeDecodeError:
        raise refusal(spec, key, f"{quote(name)} is not UTF-8 text. Save it as that.") from None
    if any(token.level > limits.COMMENTARY_DEPTH for token in tokens_of(text)):
        raise refusal(spec, key, f"{quote(name)} nests its lists or quotes too deeply.")
    return text


def commentary_of(spec: Spec) -> dict[str, str]:
    texts = {section: _text_of(spec, section, name) for section, name in spec.commentary.items()}
    return {section: text for section, text in texts.items() if text.strip()}
