"""The routes, a module per topic."""

from campaigns.urls import (
    accounts,
    battles,
    campaign,
    dba,
    deadlines,
    history,
    ledger,
    orders,
    printing,
    results,
    rounds,
    rulebooks,
    seats,
    site,
    standings,
    table_mode,
    transfer,
    warlords,
)

# Django tries them in order, so the busiest come first.
_TOPICS = (
    site,
    campaign,
    battles,
    warlords,
    orders,
    results,
    table_mode,
    history,
    standings,
    rounds,
    deadlines,
    seats,
    ledger,
    rulebooks,
    transfer,
    printing,
    dba,
    accounts,
)

urlpatterns = [route for topic in _TOPICS for route in topic.urlpatterns]
