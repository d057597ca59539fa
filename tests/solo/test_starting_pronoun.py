"""The pronoun that is chosen when a solo game is started."""

from campaigns.models import Warlord
from tests.pages import submissions


def test_the_form_gives_the_warlord_the_chosen_pronoun(db, client):
    form = submissions(client.get("/solo/").text, "/solo/")[-1]
    page = client.post(form.url, form.data | {"name": "Matilda", "pronoun": "she"}, follow=True)
    assert "Call up your vassals" in page.text
    assert Warlord.objects.get(name="Matilda").pronoun == "she"
