from django.urls import path

from campaigns.urls._prefixes import BATTLE, SEAT
from campaigns.views.ledger import corrections, grants, opening

urlpatterns = [
    path(f"{BATTLE}amend/", corrections.amend, name="amend"),
    path(f"{BATTLE}void/", corrections.void, name="void"),
    path(f"{SEAT}honor/", grants.adjust_honor, name="adjust_honor"),
    path(f"{SEAT}opening/", opening.correct_opening, name="correct_opening"),
]
