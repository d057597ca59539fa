"""How large a campaign the import page takes. The server asks before Django is set up, so this imports no model."""

from django.conf import settings

# Of its JSON, unpacked.
MOST_MEGABYTES = 20


def most_import_bytes() -> int:
    """Of the whole request: what any other may carry, and a full quota of pictures."""
    return int(settings.MOST_REQUEST_BYTES + settings.PICTURE_MEGABYTES * 2**20)
