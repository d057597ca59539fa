from django.test import Client

from campaigns.actions.accounts import quota
from campaigns.actions.campaign import hidden
from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.pictures import store_picture
from campaigns.actions.realm.own_map import set_draft_picture
from campaigns.models import Picture
from campaigns.queries.pictures import picture_url
from tests.cast import Club, refused, signed_in
from tests.pictures.samples import plain_copies


def test_a_picture_is_as_private_as_its_campaign(club):
    key = store_picture(club.campaign, plain_copies()).key
    address = picture_url(club.campaign, key)
    response = signed_in(club.ann).get(address)
    assert (response.content, response["Content-Type"]) == (plain_copies().large, "image/webp")
    assert response["Cache-Control"].startswith("private")
    assert response["X-Content-Type-Options"] == "nosniff"
    assert Client().get(address).status_code == 404
    assert signed_in(club.ann).get(picture_url(club.campaign, key, "key")).status_code == 404
    other = Club("Elsewhere")
    assert signed_in(other.ann).get(picture_url(other.campaign, key)).status_code == 404


def test_a_full_campaign_is_refused_another(club, settings):
    settings.PICTURE_MEGABYTES = 1
    heavy = plain_copies()._replace(large=bytes(600_000))
    store_picture(club.campaign, heavy)
    with refused("picture-quota"):
        store_picture(club.campaign, heavy)


def test_pictures_go_with_their_campaign(club):
    set_draft_picture(by=club.olive, copies=plain_copies())
    campaign_id = club.campaign.pk
    hidden.discard(campaign_id)
    hidden.clear(campaign_id)
    assert not Picture.objects.exists()


def test_founding_more_campaigns_gives_no_endless_room(club, settings):
    settings.PICTURE_MEGABYTES = 1
    heavy = plain_copies()._replace(large=bytes(900_000))
    founder = club.ann.user
    *full, last = (
        found_campaign(user=founder, settings=CampaignSettings(f"War {number}"), founder="Ann").campaign
        for number in range(5)
    )
    for campaign in full:
        store_picture(campaign, heavy)
    with refused("founder-picture-quota"):
        store_picture(last, heavy)
    # A club that the founder only writes in has its own room, and takes none of the founder's.
    quota.charge(founder, club.campaign, 10)
    store_picture(club.campaign, heavy)
    hidden.discard(full[0].pk)
    store_picture(last, heavy)


def test_a_full_campaign_can_still_change_its_drafts_picture(club, settings):
    settings.PICTURE_MEGABYTES = 1
    for size in (600_000, 500_000):
        set_draft_picture(by=club.olive, copies=plain_copies()._replace(large=bytes(size)))
    assert len(Picture.objects.get().large) == 500_000
