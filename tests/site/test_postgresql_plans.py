"""PostgreSQL keeps the plans of repeated queries. tests/hosting checks that it is not asked to behind PgBouncer."""

import pytest
from django.db import connection

from campaigns.models import User

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db]


def kept_plans(mentioning):
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        return [statement for (statement,) in cursor if mentioning in statement]


def test_a_repeated_query_is_planned_once_whatever_its_values():
    for name in ("ann", "bob", "cat"):
        User.objects.filter(username__endswith=name).exists()
    assert len(kept_plans('"username"::text LIKE')) == 1


def test_a_query_may_have_more_values_than_the_server_can_bind():
    user = User.objects.create_user("100% o'clock")
    names = [user.username, *map(str, range(70_000))]
    assert list(User.objects.filter(username__in=names)) == [user]
