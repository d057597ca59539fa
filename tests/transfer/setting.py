"""A map on an uploaded picture."""

import struct

from campaigns.actions.pictures import store_picture
from campaigns.actions.realm.founding import found_realm
from campaigns.actions.transaction import writing_unseated
from campaigns.importers.pictures.copies import checked
from tests.realm.cast import grid


def webp(filling):
    """It has the header of a picture, which is all that the site reads of one that it has saved."""
    frame = b"\0\0\0\x9d\x01\x2a" + struct.pack("<HH", 500, 400) + filling
    return b"RIFF" + struct.pack("<I", len(frame) + 12) + b"WEBPVP8 " + struct.pack("<I", len(frame)) + frame


COPIES = checked(webp(bytes(range(256)) * 8), webp(bytes(range(256))))


def give_own_map(club, key=""):
    with writing_unseated(club.campaign.pk) as act:
        found_realm(act, grid(), picture=store_picture(act.campaign, COPIES, key=key))
