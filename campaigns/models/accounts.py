"""Accounts."""

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An account. One made by claiming a seat has a made-up username and no password, until he sets them."""

    # He may found campaigns even where sign-up is closed. An account made by an invitation may not.
    is_founder = models.BooleanField(default=True)
    wants_mail = models.BooleanField(default=True)
    # The hash of his personal key.
    key_digest = models.CharField(max_length=64, null=True, blank=True, unique=True)
