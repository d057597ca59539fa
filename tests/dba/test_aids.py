import pytest

from campaigns.views.dba.aids import AIDS

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", AIDS)
@pytest.mark.parametrize("value", ["", "nan", "-999999", "9" * 5000, "\0", "<b>"], ids=range(6))
def test_an_aid_answers_nonsense_with_an_error_and_no_verdict(client, name, value):
    page = client.get(f"/umpire/{name}/", dict.fromkeys(AIDS[name].form.base_fields, value))
    assert page.status_code == 200
    assert "errorlist" in page.text
    assert 'class="verdict' not in page.text
    assert "<b>" not in page.text


@pytest.mark.parametrize("name", AIDS)
@pytest.mark.parametrize("end", ["min_value", "max_value"])
def test_an_aid_answers_at_the_ends_of_its_ranges(client, name, end):
    fields = AIDS[name].form.base_fields.items()
    extremes = {key: getattr(field, end) for key, field in fields if hasattr(field, end)}
    page = client.get(f"/umpire/{name}/", extremes)
    assert 'class="verdict' in page.text


def test_the_desk_is_public_and_says_whose_rulings_these_are(client):
    text = client.get("/umpire/").text
    assert "not rules of Day of Battle" in text
    assert "Gaarsoe" in text


def test_a_search_that_finds_nothing_says_so(client):
    assert "No rulings found for “&lt;dragons&gt;”" in client.get("/umpire/", {"q": "<dragons>"}).text
