"""What our commands share."""

from django.core.management import BaseCommand


class SiteCommand(BaseCommand):
    # Django's checks would load every view, which takes longer than most commands do. The tests run them.
    requires_system_checks = []
