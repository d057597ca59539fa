import pytest

pytestmark = pytest.mark.django_db
FRENCH = "/army/?domain=feudal-french&points=24&rank=3&stance=raid&knights=6&spearmen=5"


def answer(client, url):
    return client.get(f"{url}&format=json").json()


def test_it_answers_with_numbers(client):
    found = answer(client, FRENCH)
    expected = {"legal": True, "budget": 20, "sent_home": 4, "cost": 17, "hold": 4, "problems": []}
    assert {key: found[key] for key in expected} == expected


def test_halves_are_exact_and_problems_have_a_code_and_a_message(client):
    found = answer(client, "/army/?domain=Welsh&points=26&stance=RAID&teulu=2&spearmen=16&javelinmen=5")
    assert (found["legal"], found["cost"], found["problems"][0]["code"]) == (False, 20.5, "over-budget")
    assert found["problems"][0]["message"] == "This army costs 20½ AP; your budget is 20 AP. Take out ½ AP."


def test_a_closed_stance_is_explained_first(client):
    assert answer(client, "/army/?points=14&stance=probe")["problems"][0]["code"] == "stance-closed"


@pytest.mark.parametrize(
    "nonsense",
    [
        "points=lots",
        "points=-3",
        "points=nan",
        "rank=9",
        "stance=charge",
        "domain=mars",
        "knights=1.5",
        "knights=-1",
        "teulu=2",
    ],
)
def test_nonsense_gets_a_400_that_names_the_field(client, nonsense):
    field = nonsense.split("=")[0]
    as_json = client.get(f"{FRENCH}&{nonsense}&format=json")
    as_page = client.get(f"{FRENCH}&{nonsense}")
    assert (as_json.status_code, as_page.status_code, list(as_json.json()["errors"])) == (400, 400, [field])
    assert f"<li>{field}: " in as_page.text


def test_a_tracker_on_a_shared_link_does_no_harm(client):
    assert answer(client, f"{FRENCH}&fbclid=AbC&utm_id=4")["legal"]


def test_one_tap_leads_to_a_link_of_the_filled_army(client):
    found = answer(client, client.get(f"{FRENCH}&do=fill").url)
    assert (found["legal"], found["cost"], found["stands"]["spearmen"]) == (True, 20, 5)
