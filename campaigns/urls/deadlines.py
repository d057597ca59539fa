from django.urls import path

from campaigns.urls._prefixes import BATTLE, CAMPAIGN
from campaigns.views import deadlines

urlpatterns = [
    path(f"{BATTLE}deadlines/", deadlines.set_deadlines, name="deadlines"),
    path(f"{BATTLE}deadlines/apply/", deadlines.apply_deadline, name="apply_deadline"),
    path(f"{BATTLE}postpone/", deadlines.postpone, name="postpone"),
    path(f"{CAMPAIGN}rounds/postpone/", deadlines.postpone_round, name="postpone_round"),
]
