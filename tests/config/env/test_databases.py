from pathlib import Path

import pytest

from config.env import databases
from config.env.variables import BadSetting


@pytest.fixture
def read(monkeypatch):
    def read(url):
        monkeypatch.setenv("URL", url)
        if url.startswith(("redis", "unix")):
            return databases.redis_url("URL")
        return databases.database("URL", Path("unused"))

    return read


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://u@%2Fvar%2Frun%2FPG/db", {"HOST": "/var/run/PG", "NAME": "db", "USER": "u"}),
        ("postgres://u@%2Fvar%2Frun:5433/db", {"HOST": "/var/run", "PORT": 5433}),
        ("postgres://u@//srv/c++/db", {"HOST": "/srv/c++", "NAME": "db"}),
        ("postgresql://u:a+b%2Fc@h/c++?sslmode=require", {"PASSWORD": "a+b/c", "NAME": "c++"}),
        ("psql://u:a@b@[::1]:5433/db", {"PASSWORD": "a@b", "HOST": "::1", "PORT": 5433}),
        ("postgres://u:a+b#c@h/db", {"PASSWORD": "a+b#c", "HOST": "h", "NAME": "db"}),
        ("sqlite:////srv/c++/p.db", {"NAME": Path("/srv/c++/p.db")}),
        ("sqlite:////srv/my%20games/%231.db?timeout=5", {"NAME": Path("/srv/my games/#1.db")}),
        ("sqlite:///p.db", {"NAME": Path("p.db").resolve()}),
        ("sqlite:///~/p.db", {"NAME": Path.home().resolve() / "p.db"}),
    ],
)
def test_a_database_url_is_read_as_it_was_meant(read, url, expected):
    settings = read(url)
    assert {key: settings[key] for key in expected} == expected


@pytest.mark.parametrize(
    "url",
    ["redis://h", "rediss://u:a%2Fb@h:6380/2", "redis://h?password=a@b", "unix:///run/r@1.sock"],
)
def test_a_sound_redis_url_is_taken(read, url):
    assert read(url) == url


@pytest.mark.parametrize(
    "url",
    [
        "redis://:hunter/2@h:6379/0",
        "redis://:12/hunter@h/0",
        "redis://:/hunter@h",
        "redis://:12?hunter@h",
        "redis://:12#hunter@h",
        "redis://h:port",
        "postgres://u:hunter/2@h/db",
        "postgres://u:12/hunter@h/db",
        "postgres://u:hunter@h",
        "sqlite://data/p.db",
        "sqlite:////srv/#1/p.db",
        "sqlite:////srv/why?/p.db",
        "sqlite://:memory:",
        "sqlite:///",
    ],
)
def test_a_url_that_would_be_misread_is_refused_without_its_password(read, url):
    with pytest.raises(BadSetting, match="URL must look like") as refusal:
        read(url)
    assert "hunter" not in str(refusal.value)
