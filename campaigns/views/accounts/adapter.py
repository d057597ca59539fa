"""allauth's adapter, and those of its views that the site changes."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.db import IntegrityError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.actions.accounts.credentials import after_new_password
from campaigns.models import User
from campaigns.notifications import outbox
from campaigns.views.accounts.email import send_code
from campaigns.views.accounts.signing_in import displaced_by, sign_in
from campaigns.views.loaders import account


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That username and password do not match.",
        "username_taken": "That username is taken. Choose another.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
        "enter_current_password": "That is not your present password.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_OPEN

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        after_new_password(user)

    def login(self, request: HttpRequest, user: User) -> None:
        if account(request) == user:  # He has reset the password of the account that is already signed in.
            update_session_auth_hash(request, user)
        else:
            sign_in(request, user)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        outbox.send_aside(self.render_mail(template_prefix, email, context | {"site_url": settings.SITE_URL}))


class SignUp(allauth.SignupView):
    def form_valid(self, form: BaseForm) -> Any:
        try:
            response = super().form_valid(form)
        except IntegrityError:
            form.add_error("username", "That username has just been taken. If you pressed twice, it is yours: sign in.")
            return self.form_invalid(form)
        user = account(self.request)
        if user and user.email:
            send_code(self.request, user)
        return response


class NewPassword(allauth.PasswordResetFromKeyView):
    def logout(self) -> None:
        """Do nothing. allauth would sign another account out on opening the link; we wait until the form is sent."""

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(displaced=displaced_by(self.request, self.reset_user), **kwargs)

    def form_valid(self, form: BaseForm) -> Any:
        try:
            super().form_valid(form)
        except IntegrityError:
            form.add_error("username", "Someone has just taken that username. Choose another.")
            return self.form_invalid(form)
        return redirect("account")


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return render(request, "accounts/no_mail.html")
    response: HttpResponse = allauth.password_reset(request)
    return response
