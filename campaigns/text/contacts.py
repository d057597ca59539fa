"""Email addresses and phone numbers, which must never become part of a name that a campaign shows."""

import re

_BREAKS = r'\s<>()\[\],;:"'
_PART = rf"[^{_BREAKS}@＠]+"
_ADDRESS = rf"(?:mailto:)?(?<![^{_BREAKS}]){_PART}[@＠]{_PART}"
# Seven digits or more, however they are grouped.
_PHONE = r"[+(]{0,2}\d(?:[\s.()/‐‑–-]{0,3}\d){6,}"
_LABEL = r"\b(?:e-?mail|mail|tel|telephone|phone|mob|mobile|cell)\b\.?:?\s*"
_CONTACT = re.compile(rf"(?:{_LABEL})?(?:{_ADDRESS}|{_PHONE})", re.IGNORECASE)
_YEARS = re.compile(r"\(?1\d{3} ?[–-] ?1\d{3}")
_EMPTY_BRACKETS = re.compile(r"[<(\[][\s,;/]*[>)\]]")
_SEPARATORS = " ,;:/|<>–—-"


def contacts_in(text: str) -> list[str]:
    """A lord's dates, such as 1066-1087, are no phone number."""
    return [found for found in _CONTACT.findall(text) if not _YEARS.fullmatch(found)]


def without_contacts(text: str) -> str:
    contacts = contacts_in(text)
    if not contacts:
        return text
    for contact in contacts:
        text = text.replace(contact, " ")
    words = " ".join(_EMPTY_BRACKETS.sub(" ", text).split())
    if words.count("(") == words.count(")"):
        return words.strip(_SEPARATORS)
    return words.strip(_SEPARATORS + "()")
