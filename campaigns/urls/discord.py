from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views import discord

urlpatterns = [path(f"{CAMPAIGN}discord/", discord.discord, name="discord")]
