"""The account forms: allauth's, in our words, and our own."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField, PasswordField, SetPasswordField
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError

from campaigns.forms.base import Form
from campaigns.models import User
from campaigns.queries.accounts import has_verified_address
from campaigns.rules import personal_keys
from campaigns.rules.refusal import Refusal

_LABELS = {
    "password1": "Password",
    "password2": "The new password again",
    "oldpassword": "Present password",
    "username": "Username",
    "email": "Email address (optional)",
}
_HELP_TEXTS = {
    "password1": "At least 8 characters, and not a common one.",
    "username": "Letters, digits and . _ - with no spaces. Other players never see it.",
    "email": "For news of your battles, and in case you forget your password.",
}


class RelabelledForm(Form):
    """Gives allauth's fields our labels, with no placeholder to repeat them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = _LABELS.get(name, field.label)
            field.help_text = _HELP_TEXTS.get(name, "")
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs["autocapitalize"] = "none"
        if "password2" in self.fields:
            self.fields["password1"].label = "New password"


class SignInForm(RelabelledForm, allauth.LoginForm):
    pass


class SignUpForm(RelabelledForm, allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL:
            del self.fields["email"]


class ChangePasswordForm(RelabelledForm, allauth.ChangePasswordForm):
    pass


class ResetForm(allauth.ResetPasswordForm):
    def clean_email(self) -> str:
        address = str(super().clean_email())
        self.users: list[User] = [user for user in self.users if has_verified_address(user)]
        return address


class ResetTokenForm(allauth.UserTokenForm):
    def clean(self) -> Any:
        cleaned = super().clean()
        if not has_verified_address(self.reset_user):
            raise ValidationError("This link was sent to an address that is not confirmed.")
        return cleaned


def _username_field() -> forms.CharField:
    return forms.CharField(max_length=150, widget=forms.TextInput({"autocomplete": "username"}))


def _available_username(typed: str) -> str:
    return str(get_adapter().clean_username(User.normalize_username(typed)))


class NewPasswordForm(RelabelledForm, allauth.ResetPasswordKeyForm):
    """Resets a password. It has a username too, since he may have forgotten his, or never have chosen one."""

    username = _username_field()
    field_order = ["username"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user and self.user.has_usable_password():
            self.initial["username"] = self.user.username
            self.fields["username"].required = False

    def clean_username(self) -> str:
        typed = str(self.cleaned_data["username"] or self.user.username)
        return typed if typed.lower() == self.user.username.lower() else _available_username(typed)

    def save(self) -> None:
        self.user.username = self.cleaned_data["username"]
        super().save()


class FirstPasswordForm(RelabelledForm):
    username = _username_field()
    password1 = SetPasswordField()

    def clean_username(self) -> str:
        return _available_username(self.cleaned_data["username"])


class KeyForm(Form):
    key = forms.CharField(
        label="Your personal key",
        help_text=f"The {personal_keys.LENGTH} words that you were shown when you joined, or made under Account.",
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )

    def clean_key(self) -> str:
        try:
            return personal_keys.read_key(self.cleaned_data["key"])
        except Refusal as refused:
            raise ValidationError(str(refused)) from refused


class CodeForm(Form):
    code = forms.CharField(
        label="The code from the mail",
        max_length=20,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric", "class": "short"}),
    )


class MailForm(RelabelledForm):
    email = EmailField(required=False, max_length=254)
    wants_mail = forms.BooleanField(label="Write to me about my battles", required=False)


class DeleteAccountForm(RelabelledForm):
    password = PasswordField(label="Your password", autocomplete="current-password")
    sure = forms.BooleanField(label="I understand that this cannot be undone")

    def __init__(self, *args: Any, user: User) -> None:
        super().__init__(*args)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError("That is not your password.")
