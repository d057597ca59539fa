"""Which addresses are accepted, and how text is made safe. Nothing here sends anything."""

import logging
import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from hypothesis import given
from hypothesis import strategies as st

from campaigns.notifications.discord.addresses import accepted
from campaigns.notifications.discord.formatting import as_messages
from dob import environment
from dob.logs import Discreet
from tests.notifications.discord_stand_in import TOKEN

HOOK = f"webhooks/123456789012345678/{TOKEN}"
STORED = f"https://discord.com/api/v10/{HOOK}"


@pytest.mark.parametrize(
    "pasted",
    [
        STORED,
        f"https://discord.com/api/{HOOK}",
        f"https://discordapp.com/api/{HOOK}",
        f"https://ptb.discord.com/api/v9/{HOOK}/",
        f"https://canary.discordapp.com/api/{HOOK}?wait=false",
        f"  HTTPS://Discord.com/api/\n{HOOK}\u00a0",
        f"<https://discord.com/api/{HOOK}/github>",
    ],
)
def test_an_address_is_taken_as_people_paste_it(pasted):
    assert accepted(pasted) == STORED


def test_a_thread_is_kept():
    assert accepted(f"{STORED}?wait=true&thread_id=42") == f"{STORED}?thread_id=42"


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        f"http://discord.com/api/{HOOK}",
        f"https://discord.com.example.org/api/{HOOK}",
        f"https://discord.com@example.org/api/{HOOK}",
        f"https://example.org/https://discord.com/api/{HOOK}",
        f"https://notdiscord.com/api/{HOOK}",
        f"https://dıscord.com/api/{HOOK}",
        f"https://discord.com:8443/api/{HOOK}",
        f"{STORED}/../../users",
        f"{STORED}?thread_id=general",
        STORED + STORED,
        "https://discord.com/api/webhooks/123456789012345678/",
        "https://discord.com/channels/123456789012345678/123456789012345678",
        "https://discord.gg/invitation",
    ],
)
def test_anything_else_is_refused(pasted):
    assert accepted(pasted) is None


def test_the_hosts_prefix_admits_only_what_lies_under_it(settings):
    settings.WEBHOOK_PREFIX = "https://chat.example.org"
    assert accepted("https://chat.example.org/hooks/1 ") == "https://chat.example.org/hooks/1"
    assert accepted(STORED) == STORED
    for ending in (".example.com/1", "@example.com/1", ":8443/1", "/hooks/../1", "/%2e%2e/1", "/"):
        assert accepted(settings.WEBHOOK_PREFIX + ending) is None


@pytest.mark.parametrize("written", ["https://", "chat.example.org/hooks/", "https://example.org/?a="])
def test_a_prefix_must_name_a_server(monkeypatch, written):
    monkeypatch.setenv("DOB_WEBHOOK_PREFIX", written)
    with pytest.raises(ImproperlyConfigured, match="DOB_WEBHOOK_PREFIX must look like"):
        environment.prefix("DOB_WEBHOOK_PREFIX")


def test_the_log_blanks_an_address():
    assert TOKEN not in Discreet().format(logging.makeLogRecord({"msg": f"Failing row contains (1, {STORED}, [])"}))


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("Guy d'Athée & Sons, Bolesław: by 19:30.", "Guy d'Athée & Sons, Bolesław: by 19:30."),
        ("@everyone <@&1>", "@\u200beveryone \\<@\u200b&1\\>"),
        ("*a* _b_ ~~c~~ ||d|| `e` \\", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` " + "\\\\"),
        ("[Odo](https://example.org) :100:", r"\[Odo\](https\:\/\/example.org) \:100:"),
        ("# a\n  - b\n> c\n1. d\n-# e", "\\# a\n\\- b\n\\> c\n1\\. d\n\\-\\# e"),
    ],
)
def test_a_name_pings_no_one_and_formats_nothing(written, sent):
    assert as_messages("News", written) == [f"**News**\n{sent}"]


@given(st.lists(st.tuples(st.sampled_from("a*@🐎"), st.integers(1, 2500)), max_size=5))
def test_long_text_is_split_with_nothing_lost(runs):
    lines = [character * times for character, times in runs]
    messages = as_messages("News", "\n".join(lines), "<link>")
    assert all(0 < len(message.encode("utf-16-le")) <= 4000 for message in messages)
    assert re.sub(r"[\\\n\u200b]", "", "".join(messages)) == f"**News**{''.join(lines)}<link>"
