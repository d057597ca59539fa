"""The photos that members post."""

from django.db import models
from django.db.models import Q

from campaigns.models.battles import Battle
from campaigns.models.campaigns import Campaign
from campaigns.models.pictures import Picture
from campaigns.models.seats import Seat
from campaigns.models.warlords import Warlord

LONGEST_CAPTION = 200
# In one campaign, however small they are.
MOST_PHOTOS = 2000


class Photo(models.Model):
    """A picture in the gallery. It is of a battle, of a warlord, or of neither. Delete it by deleting its picture."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="photos")
    picture = models.OneToOneField(Picture, models.CASCADE, related_name="photo")
    # None of these cascades, since that would leave a picture that no one can see or remove.
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="photos")
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="photos")
    warlord = models.ForeignKey(Warlord, models.SET_NULL, null=True, related_name="photos")
    # It heads the campaign's front page.
    is_banner = models.BooleanField(default=False)
    caption = models.CharField(max_length=LONGEST_CAPTION, default="")
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=Q(is_banner=True), name="one_banner"),
            models.CheckConstraint(condition=Q(battle=None) | Q(warlord=None), name="photo_of_one_thing"),
        ]
