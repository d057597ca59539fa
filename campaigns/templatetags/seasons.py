"""What a page of another topic says about seasons."""

from django import template

from campaigns.queries.seasons.series import correction_warning

register = template.Library()
register.filter(correction_warning)
