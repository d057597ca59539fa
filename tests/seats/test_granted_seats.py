from campaigns.actions.accounts import credentials
from campaigns.actions.seats import links, requests
from campaigns.models import SeatRequest
from tests.accounts.test_keys import browser, use


def test_a_granted_seat_still_waits_for_a_browser_that_signs_in_first(club):
    key = credentials.replace_key(user=club.ann.user)
    phone = browser()
    phone.post(f"/link/{links.open_joining(by=club.olive)}/back/", {"ask": "1", "name": "Ann"})
    requests.let_back(by=club.olive, request_id=SeatRequest.objects.get().pk)
    assert use(key, phone) == club.ann.user
    waiting = f"/waiting/{club.campaign.slug}/"
    assert "Go back in" not in browser().get(waiting).text
    assert "Go back in" in phone.get(waiting).text
    phone.post(waiting)
    assert club.fresh(club.ann).seat.user == club.ann.user
