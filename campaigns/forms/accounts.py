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

_WORDS = {
    "password1": ("Password", "At least 8 characters, and not a common one."),
    "password2": ("The new password again", ""),
    "oldpassword": ("Present password", ""),
    "username": ("Username", "Letters, digits and . _ - with no spaces. Other players never see it."),
    "email": ("Email address (optional)", "For notice of your battles, and in case you forget your password."),
}


class Worded(Form):
    """Gives allauth's fields our labels, with no placeholder to repeat them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label, field.help_text = _WORDS.get(name, (field.label, ""))
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs["autocapitalize"] = "none"
        if "password2" in self.fields:
            self.fields["password1"].label = "New password"


class SignInForm(Worded, allauth.LoginForm):
    pass


class SignUpForm(Worded, allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL:
            del self.fields["email"]


class ChangePasswordForm(Worded, allauth.ChangePasswordForm):
    pass


class NewPasswordForm(Worded, allauth.ResetPasswordKeyForm):
    pass


class FirstPasswordForm(Worded):
    username = forms.CharField(max_length=150, widget=forms.TextInput({"autocomplete": "username"}))
    password1 = SetPasswordField()

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(User.normalize_username(self.cleaned_data["username"])))


class MailForm(Worded):
    email = EmailField(required=False, max_length=254)
    wants_mail = forms.BooleanField(label="Write to me about my battles", required=False)


class DeleteAccountForm(Worded):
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
