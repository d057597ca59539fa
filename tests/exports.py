"""A campaign's export, whole in memory."""

from campaigns.models import Campaign
from campaigns.queries.snapshot import snapshot
from campaigns.queries.transfer.writing import export_pieces


def exported(campaign):
    with snapshot():
        return b"".join(export_pieces(Campaign.objects.get(pk=campaign.pk)))
