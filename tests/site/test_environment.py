import pytest
from django.core.exceptions import ImproperlyConfigured

from dob import environment


@pytest.mark.parametrize(
    ("written", "is_on"), [("true", True), (" Yes", True), ("1", True), ("OFF", False), ("", False)]
)
def test_a_switch_is_read_as_people_write_it(monkeypatch, written, is_on):
    monkeypatch.setenv("DOB_SIGNUP", written)
    assert environment.switch("DOB_SIGNUP", default=not is_on) is is_on


@pytest.mark.parametrize("default", [True, False])
def test_a_switch_that_is_not_set_has_its_default(monkeypatch, default):
    monkeypatch.delenv("DOB_SIGNUP", raising=False)
    assert environment.switch("DOB_SIGNUP", default) is default


def test_a_word_that_means_neither_is_refused_and_not_taken_for_false(monkeypatch):
    monkeypatch.setenv("DOB_SIGNUP", "open")
    with pytest.raises(ImproperlyConfigured, match="DOB_SIGNUP must be true or false, not 'open'"):
        environment.switch("DOB_SIGNUP", default=True)
