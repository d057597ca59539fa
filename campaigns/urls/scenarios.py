from django.urls import path

from campaigns.urls._prefixes import BATTLE, CAMPAIGN, ROUND
from campaigns.views.scenarios import library, staging

urlpatterns = [
    path(f"{CAMPAIGN}introduction/", staging.introduction, name="introduction"),
    path(f"{ROUND}story/", staging.round_story, name="round_story"),
    path(f"{BATTLE}scenario/", staging.battle_scenario, name="battle_scenario"),
    path(f"{CAMPAIGN}scenarios/", library.scenario_list, name="scenarios"),
    path(f"{CAMPAIGN}scenarios/new/", library.write, name="write_scenario"),
    path(f"{CAMPAIGN}scenarios/<int:number>/edit/", library.edit, name="edit_scenario"),
    path(f"{CAMPAIGN}scenarios/<int:number>/delete/", library.delete, name="delete_scenario"),
]
