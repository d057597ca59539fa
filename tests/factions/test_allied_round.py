"""A round of allied battles, faction against faction."""

from django.urls import reverse

from campaigns.actions.factions.enlisting import place_players
from tests.cast import signed_in
from tests.factions.cast import take_sides


def test_pairs_of_the_same_two_factions_are_published_as_one_battle(club):
    take_sides(club)
    for name in ("Dan", "Eve", "Fay"):
        club.seat(name)
    place_players(by=club.olive, places={5: 1})
    client = signed_in(club.olive)
    url = reverse("open_round", args=[club.campaign.slug])
    plan = {"number": 1, "step": "pairs", "method": "matched", "paired_by": "matched", "active": "1 2 3 4 5 6 7"}
    plan["order"] = "1 3 5 6 4 2 7"
    page = client.post(url, plan | {"do": "allied"})
    assert "7 playing, in 1 allied battle and 1 pair." in page.text
    client.post(url, plan | {"do": "publish", "is_allied": "True", "shown": page.context["shown"]})
    allied, duel = club.campaign.battles.order_by("number")
    sides = allied.participants.order_by("index").values_list("seat__number", "side")
    assert list(sides) == [(1, 0), (2, 0), (3, 1), (4, 1)]
    assert duel.participants.count() == 2
