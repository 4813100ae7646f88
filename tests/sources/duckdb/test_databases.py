"""SQL sources, on SQLite and on a real PostgreSQL and MariaDB that the tests start on loopback."""

import json
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
import sqlalchemy as sa

from reportgen.errors import InputError, SetupError
from reportgen.pipeline import check_columns
from reportgen.sources.duckdb import sessions
from reportgen.spec.load import load_spec
from tests.sources.payments import HEADER, NUMBERS, ROWS, SPEC, lacking, numbers, refusal, run, save
from tests.support import COMMAND, cli

USER, PASSWORD = "auditor7", "s3cret-Pw"
POSTGRESQL = ["postgresql+psycopg", "postgresql+psycopg2", "postgresql+pg8000"]
MARIADB = ["mariadb+pymysql", "mariadb+mysqlconnector"]
ENDLESS = "with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) from n"
SLOW = {
    "sqlite": ENDLESS,
    "postgresql": "select 1 from pg_sleep(200)",
    "mariadb": "select sleep(200)",
}
every = partial(pytest.mark.parametrize, "database", indirect=True)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def filled(url):
    types = [sa.Text, sa.Date, sa.Text, sa.Text, sa.Text, sa.Double, sa.Numeric(12, 3)]
    table = sa.Table("scored", sa.MetaData(), *map(sa.Column, HEADER, types))
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        table.create(connection)
        connection.execute(table.insert(), [dict(zip(HEADER, row, strict=True)) for row in ROWS])
    return url


def unprivileged():
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    users = {user.pw_name: user for user in pwd.getpwall()}
    user = users.get("postgres") or users["nobody"]
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


@pytest.fixture(scope="module")
def postgresql():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    assert initdb, "These tests need PostgreSQL: apt-get install postgresql"
    tools, owner, port = Path(initdb).resolve().parent, unprivileged(), free_port()
    # Not pytest's folder, which another user cannot enter.
    with tempfile.TemporaryDirectory(prefix="reportgen-pg-") as folder:

        def call(tool, *arguments):
            command = [tools / tool, "-D", "data", *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=120, **owner)
            assert done.returncode == 0, done.stderr

        save(Path(folder, "password"), PASSWORD).chmod(0o644)
        if owner:
            os.chown(folder, owner["user"], owner["group"])
        login = ["-U", USER, "--pwfile=password", "--auth=scram-sha-256"]
        call("initdb", *login, "--no-sync", "--no-locale", "--encoding=UTF8")
        options = f"-h 127.0.0.1 -p {port} -k '' -F -c timezone=America/New_York"
        call("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield filled(f"postgresql+psycopg://{USER}:{PASSWORD}@127.0.0.1:{port}/postgres")
        finally:
            call("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture(scope="module")
def mariadb():
    server = shutil.which("mariadbd", path=os.environ["PATH"] + ":/usr/sbin")
    assert server, "These tests need MariaDB: apt-get install mariadb-server"
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="reportgen-maria-") as folder:
        own = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=4M"]
        own += [f"--tmpdir={folder}", *(["--user=root"] if os.geteuid() == 0 else [])]
        subprocess.run(["mariadb-install-db", *own], capture_output=True, timeout=120, check=True)
        account = f"'{USER}'@'127.0.0.1'"
        setup = [
            "create database audit character set utf8mb4;",
            f"create user {account} identified by '{PASSWORD}';",
            f"grant all on *.* to {account};",
        ]
        save(Path(folder, "setup.sql"), "\n".join(setup) + "\n")
        own += [f"--init-file={folder}/setup.sql", f"--socket={folder}/socket"]
        own += ["--bind-address=127.0.0.1", f"--port={port}", "--skip-name-resolve"]
        with subprocess.Popen([server, *own], stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("ready for connections" in line for line in process.stderr)
                threading.Thread(target=process.stderr.read, daemon=True).start()
                yield filled(f"mariadb+pymysql://{USER}:{PASSWORD}@127.0.0.1:{port}/audit")
            finally:
                process.kill()


@pytest.fixture
def sqlite(tmp_path):
    return filled(f"sqlite:///{tmp_path}/a.db")


@pytest.fixture(params=["sqlite", *POSTGRESQL, *MARIADB])
def database(request, monkeypatch):
    """Puts the URL in DB, and gives the kind of database. The account may do anything."""
    kind = request.param.partition("+")[0]
    address = request.getfixturevalue(kind).partition("://")[2]
    # Most people reach MariaDB under the name mysql.
    scheme = request.param.replace("mariadb+mysqlconnector", "mysql+mysqlconnector")
    monkeypatch.setenv("DB", f"{scheme}://{address}")
    return kind


def execute(statement):
    with sa.create_engine(os.environ["DB"], poolclass=sa.NullPool).begin() as connection:
        result = connection.execute(sa.text(statement))
        return result.all() if result.returns_rows else None


def spec_file(folder, query):
    return save(folder / "a.yaml", json.dumps(SPEC | {"data": {"test": source(query)}}))


def validate(query, **keys):
    check_columns(load_spec(SPEC | {"data": {"test": source(query, **keys)}}), "local")


def source(query="select * from scored", **keys):
    return {"url_env": "DB", "query": query, **keys}


def test_same_numbers(database):
    assert numbers(source()) == NUMBERS


def test_percent_signs_and_colons_are_no_parameters(database):
    query = "-- all\nselect * from scored where id like 'a%' and region <> ':x ?';\n"
    assert numbers(source(query)) == NUMBERS


def test_more_rows_than_one_batch(database):
    query = "select a.* from scored a, scored b, scored c, scored d, scored e"
    assert run(source(query))["rows"]["used"] == 8**5


def test_labels_from_a_second_query(database):
    labels = source("select id, label from scored where label = 'fraud'", absent="legit")
    assert numbers(source(labels=labels)) == NUMBERS


@every(POSTGRESQL)
def test_an_instant_has_the_day_that_the_server_shows(database):
    def at_midnight(zone):
        others = ", ".join(name for name in HEADER if name != "day")
        return source(f"select {others}, day::timestamp at time zone '{zone}' as day from scored")

    late = at_midnight("America/New_York")
    late["query"] = late["query"].replace("day::timestamp", "(day + time '23:30')")
    assert numbers(late) == NUMBERS
    assert run(late)["data"]["test"]["time_zones"] == ["UTC-04:00", "UTC-05:00"]
    assert numbers(at_midnight("Asia/Tokyo"), time_zone="Asia/Tokyo") == NUMBERS


def test_timestamps_as_ids_stay_whole(database, tmp_path):
    stamp = "concat('2026-11-30 0', substr(id, 2), ':30:00')"
    stamp = {
        "sqlite": "'2026-11-30 0' || substr(id, 2) || ':30:00'",
        "postgresql": f"{stamp}::timestamp",
        "mariadb": f"cast({stamp} as datetime)",
    }[database]
    labels = "".join(f"2026-11-30T0{row[0][1]}:30:00.000,{row[3]}\n" for row in ROWS)
    path = save(tmp_path / "labels.csv", "id,label\n" + labels)
    query = f"select {stamp} as id, day, region, decision, score, amount from scored"
    assert numbers(source(query, labels=str(path))) == NUMBERS


@pytest.mark.parametrize(
    "query",
    [
        "delete from scored returning *",
        "with gone as (delete from scored returning *) select * from gone",
        "select * from scored; commit; delete from scored; commit",
        "select * from scored; rollback; delete from scored; commit",
        "drop table scored",
        "truncate table scored",
    ],
)
@pytest.mark.parametrize("screened", [True, False], ids=["screened", "by the database alone"])
def test_a_query_cannot_write(database, query, screened, monkeypatch):
    if not screened:
        monkeypatch.setattr(sessions, "one_select", lambda query, *others: query)
    if screened or ";" not in query:
        assert "data.test.query" in refusal(source(query))
    else:
        # A driver may answer the first statement, and not report the failure of a later one.
        with suppress(InputError, SetupError):
            run(source(query))
    assert execute("select count(*) from scored") == [(8,)]


# Each is a whole condition to its database, and holds a quote or a semicolon that means nothing.
CONDITIONS = {
    "sqlite": [r"id <> '\'", "id <> 'it''s;'", "1 /* /* '; */", "(select 1 as [a;'])", "1 -- ';\n"],
    "postgresql": [
        r"id <> '\'",
        r"id <> E'\';'",
        "id <> 'a' -- more\n';'",
        "id <> $a$ $$ ';$a$",
        "true /* /* */ '; */",
        "(select true as a$$)",
        """(select true as "a;'")""",
        "true -- ';\r",
    ],
    "mariadb": [r"id <> '\';'", r'id <> "\";"', "1 # ';\n", "1--1", "(select 1 as `a;'`)"],
}


def test_a_second_statement_is_told_from_quoted_text(database):
    for condition in CONDITIONS[database]:
        query = f"select * from scored where {condition}"
        assert run(source(query + "; -- all"))["rows"]["read"] == 8
        assert "second statement" in refusal(source(query + "; select 1 -- '"))


@every(MARIADB)
def test_what_a_read_only_mariadb_would_run(database, tmp_path):
    for query in (
        f"select * from scored into outfile '{tmp_path}/rows'",
        f"select * from scored /*! into outfile '{tmp_path}/rows' */",
        *(
            f"select * from scored where {glued}into {kind} '{tmp_path}/rows'"
            for glued in ("1=1e0", "1=1.", "1=1.0", ".1", "1=1E+0", r"id is not null or \N", "'1'")
            for kind in ("outfile", "/**/DUMPFILE")
        ),
        "select 1e0into@x",
        f"select * from scored order /*M!by 1 into outfile '{tmp_path}/rows' # */ by 1",
        f"select begin execute from (select 1 as begin) a into outfile '{tmp_path}/rows'",
        "set statement tx_read_only = 0 for drop table scored",
    ):
        assert "was not run" in refusal(source(query))
    assert not list(tmp_path.iterdir())


@every(MARIADB)
def test_what_only_sqlglot_takes_for_a_comment_is_not_sent(database, tmp_path):
    written = f"into outfile '{tmp_path}/rows'"
    refusal(source(f"select {{#\nd '2026-11-30'}} {written} #}}"))
    refusal(source(f"select 1--\u00a0 from (select 1 as `\u00a0`) a {written}"))
    assert not list(tmp_path.iterdir())


@every(["postgresql+psycopg2"])
def test_what_only_sqlglot_takes_for_quoted_is_not_run(database):
    wipe = "; commit; set default_transaction_read_only = off; commit; delete from scored; commit"
    for start in ("1 /*/* */ ' */", "E'a'\n'\\''"):
        with suppress(InputError):
            run(source(f"select {start}{wipe} --'"))
    assert execute("select count(*) from scored") == [(8,)]


@pytest.fixture
def server_setting(database):
    changed = []

    def change(name, value):
        changed.append(name)
        execute(f"set global {name} = {value}")

    yield change
    for name in changed:
        execute(f"set global {name} = default")


@every(["mariadb+pymysql"])
@pytest.mark.parametrize(
    ("mode", "condition"),
    [
        ("NO_BACKSLASH_ESCAPES", r"id <> '\'"),
        ("ANSI_QUOTES", r'(select 1 as "a\")'),
        ("MSSQL", "(select 1 as [a'])"),
    ],
)
def test_quotes_follow_the_servers_mode(server_setting, mode, condition, tmp_path):
    server_setting("sql_mode", f"'{mode}'")
    query = f"select * from scored where {condition}"
    assert run(source(query))["rows"]["read"] == 8
    assert "INTO" in refusal(source(f"{query} into outfile '{tmp_path}/rows' -- '\""))


@every(MARIADB)
def test_a_servers_limits_cut_no_result(server_setting):
    server_setting("sql_select_limit", 3)
    assert numbers(source()) == NUMBERS
    server_setting("max_recursive_iterations", 2)
    nine = "with recursive n(i) as (select 1 union all select i + 1 from n where i < 9)"
    message = refusal(source(f"{nine} select scored.* from scored, n"))
    assert not lacking(message, "only a part", "max_recursive_iterations")


def test_words_that_only_look_like_into(database):
    query = "select /*+ no_icp(scored) */ *, 1 as pinto from scored where id <> 'into outfile'"
    assert numbers(source(query)) == NUMBERS


@every(["sqlite"])
def test_an_unknown_database_needs_a_read_only_account(database, monkeypatch):
    monkeypatch.delitem(sessions.READ_ONLY_SESSIONS, "sqlite")
    assert "data.test.read_only_account: true" in refusal(source())
    assert numbers(source(read_only_account=True)) == NUMBERS
    assert "was not run" in refusal(source("delete from scored", read_only_account=True))


@every(["postgresql+psycopg"])
def test_so_does_a_server_that_lacks_the_setting(database, monkeypatch):
    def restrict(session):
        session.connection.exec_driver_sql("set no_such_setting = 1")

    monkeypatch.setattr(sessions.READ_ONLY_SESSIONS["postgresql"], "restrict", restrict)
    assert not lacking(refusal(source()), "no_such_setting", "read_only_account: true")
    assert numbers(source(read_only_account=True)) == NUMBERS


@every([*POSTGRESQL, *MARIADB])
def test_a_function_cannot_write(database):
    body = {
        "postgresql": "language sql as 'delete from scored; select 1'",
        "mariadb": "begin delete from scored; return 1; end",
    }
    execute(f"create or replace function wipe() returns int {body[database]}")
    message = refusal(source("select scored.*, wipe() from scored"))
    assert "read only" in message.lower().replace("-", " ")
    assert execute("select count(*) from scored") == [(8,)]


def test_validate_asks_for_no_rows(database):
    # One row of these would outlast the limit.
    validate(
        f"select * from scored where amount > ({SLOW[database]}) limit 5; -- x", timeout_seconds=20
    )
    validate("select *, 1 as x, 2 as x from scored -- twice")
    with pytest.raises(InputError, match="no column 'label'"):
        validate("select id from scored")
    with pytest.raises(InputError, match="second statement"):
        validate("select * from scored; commit; delete from scored")


def test_bytes_are_text(database):
    form = {"sqlite": "cast({} as blob)", "postgresql": "convert_to({}, 'UTF8')"}
    as_bytes = form.get(database, "cast({} as binary)").format
    columns = [f"{as_bytes(name)} as {name}" for name in ("id", "region", "label", "decision")]
    assert (
        numbers(source(f"select {', '.join(columns)}, day, score, amount from scored")) == NUMBERS
    )


def test_bytes_that_are_no_text_are_hexadecimal(sqlite, monkeypatch):
    monkeypatch.setenv("DB", sqlite)
    query = "select id, day, x'ff0a' as region, label, decision, score, amount from scored"
    assert numbers(source(query))["regions"] == {"FF0A": 8}


@every(MARIADB)
def test_a_bit_is_a_number(database):
    execute("create or replace table bits (id text, fraud bit(1))")
    execute("insert into bits select id, label = 'fraud' from scored")
    others = "id, day, region, score, amount, decision = 'fraud' as decision"
    query = f"select {others}, fraud as label from scored join bits using (id)"
    assert numbers(source(query), positive_class=1) == NUMBERS


@every(["postgresql+psycopg", "postgresql+pg8000", "mariadb+pymysql"])
def test_sigterm_while_the_server_works(database, tmp_path):
    mark = uuid.uuid4().hex
    spec = spec_file(tmp_path, f"select *, '{mark}' from scored where amount > ({SLOW[database]})")
    sleepers = {
        "postgresql": "select count(*) from pg_stat_activity where wait_event = 'PgSleep'",
        "mariadb": "select count(*) from information_schema.processlist "
        f"where state = 'User sleep' and info like '%{mark}%'",
    }[database]
    before = execute(sleepers)
    with subprocess.Popen([*COMMAND, "run", spec, "--format", "json"], cwd=tmp_path) as process:
        while process.poll() is None and execute(sleepers) <= before:
            time.sleep(0.1)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 143


def test_the_transaction_is_read_only(postgresql, monkeypatch):
    monkeypatch.setenv("DB", postgresql)
    query = "select * from scored where current_setting('transaction_read_only') = 'on'"
    assert run(source(query))["rows"]["read"] == 8


def test_time_limit(database):
    query = f"select * from scored where amount < ({SLOW[database]})"
    assert "data.test.timeout_seconds" in refusal(source(query, timeout_seconds=0.2))


def test_mistakes_in_the_query(database):
    assert not lacking(refusal(source("select * from nowhere")), "data.test.query", "nowhere")
    assert "no column 'label'" in refusal(source("select id from scored"))
    assert "empty" in refusal(source("select * from scored where id = ''"))


def test_the_result_has_no_credential(postgresql, tmp_path):
    spec = save(tmp_path / "a.yaml", json.dumps(SPEC | {"data": {"test": source()}}))
    done = cli("run", spec, "--out", tmp_path / "out", "--format", "json", env={"DB": postgresql})
    written = (tmp_path / "out" / "report.json").read_text("utf-8") + done.stdout + done.stderr
    assert lacking(written, USER, PASSWORD) == [USER, PASSWORD]


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        (PASSWORD, PASSWORD + "-wrong", SetupError),
        ("/postgres", "/absent", SetupError),
        ("/postgres", f"/postgres?pasword={PASSWORD}", SetupError),
        ("postgresql+psycopg", "unknown", InputError),
        ("://", " ", InputError),
    ],
)
def test_no_message_has_a_credential(postgresql, monkeypatch, old, new, error):
    monkeypatch.setenv("DB", postgresql.replace(old, new))
    with pytest.raises(error, match="DB") as caught:
        run(source())
    assert lacking(str(caught.value), USER, PASSWORD) == [USER, PASSWORD]
    assert caught.value.__suppress_context__


def test_a_columns_name_is_not_masked(postgresql, monkeypatch):
    monkeypatch.setenv("DB", f"{postgresql}?application_name=risk&keepalives=1")
    for column in ("risk", "risk_1", f"{USER}_id"):
        assert f'"{column}"' in refusal(source(f"select {column} from scored"))
    assert PASSWORD not in refusal(source(f'select "x{PASSWORD}" from scored'))


def test_a_url_in_the_spec_is_not_repeated():
    message = refusal(source(url_env=f"sqlite://{USER}:{PASSWORD}@/a.db"))
    assert lacking(message, "environment variable", PASSWORD) == [PASSWORD]


def test_a_database_that_is_not_there(tmp_path, monkeypatch):
    monkeypatch.delenv("DB", raising=False)
    assert "DB is not set" in refusal(source())
    monkeypatch.setenv("DB", f"sqlite:///{tmp_path}/none.db")
    assert "does not exist" in refusal(source())
    assert not list(tmp_path.iterdir())
