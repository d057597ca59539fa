"""A warlord's name beside the arms."""

from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.pictures.arms import arms_svg


@lru_cache(maxsize=1024)
def name_with_arms(arms_code: str, name: str, url: str = "") -> SafeString:
    if url:
        return format_html('<a class="name" href="{}">{}{}</a>', url, arms_svg(arms_code), name)
    return format_html('<span class="name">{}{}</span>', arms_svg(arms_code), name)
