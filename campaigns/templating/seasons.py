"""What a page of another topic says about seasons."""

from campaigns.queries.seasons.series import correction_warning
from campaigns.templating.library import Library

register = Library()
register.filter(correction_warning)
