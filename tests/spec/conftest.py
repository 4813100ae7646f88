import pytest

from reportgen import InputError
from reportgen.spec.load import load_spec


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Load `text` as report.yaml, beside the `files`."""
    monkeypatch.chdir(tmp_path)

    def loaded(text, files=None, variables=None, **options):
        for name, content in {"report.yaml": text, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content, encoding="utf-8")
        return load_spec("report.yaml", variables, **options)

    return loaded


@pytest.fixture
def errors(load):
    def lines(*arguments, **options):
        with pytest.raises(InputError) as refusal:
            load(*arguments, **options)
        return str(refusal.value).splitlines()

    return lines
