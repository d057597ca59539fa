from allauth.account import views as allauth
from django.urls import path, re_path, reverse_lazy

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.accounts import adapter, calendar, devices, email, keys, overview

change_password = allauth.PasswordChangeView.as_view(success_url=reverse_lazy("account"))

urlpatterns = [
    path("accounts/signup/", adapter.SignUp.as_view(), name="account_signup"),
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/key/", keys.enter, name="account_key"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/change/", change_password, name="account_change_password"),
    path("accounts/password/reset/", adapter.reset_password, name="account_reset_password"),
    path("accounts/password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        adapter.NewPassword.as_view(),
        name="account_reset_password_from_key",
    ),
    path("account/", overview.overview, name="account"),
    path("account/password/", overview.set_password, name="account_set_password"),
    path("account/key/", keys.replace, name="account_new_key"),
    path("account/mail/", email.mail, name="account_mail"),
    path("account/mail/code/", email.send_code_again, name="account_send_code"),
    path("account/mail/verify/", email.verify, name="account_verify_mail"),
    path("account/delete/", overview.delete, name="account_delete"),
    path("account/devices/", devices.offer, name="account_devices"),
    path("account/devices/sign-out/", devices.sign_out_others, name="account_sign_out_others"),
    path("link/<str:token>/device/", devices.accept, name="device_link"),
    path("link/<str:token>/stop-mail/", email.stop_mail, name="stop_mail"),
    path("link/<str:token>/calendar.ics", calendar.feed, name="calendar_feed"),
    path(f"{CAMPAIGN}calendar/", calendar.subscribe, name="calendar"),
]
