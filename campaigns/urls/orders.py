from django.urls import path

from campaigns.urls._prefixes import PARTICIPANT
from campaigns.views.orders import builder, calculator

urlpatterns = [
    path("army/", calculator.calculator, name="calculator"),
    path(f"{PARTICIPANT}orders/", builder.orders, name="orders"),
    path(f"{PARTICIPANT}roll/", builder.roll, name="roll"),
]
