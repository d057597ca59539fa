"""A pytest plugin that gives a response its `context`, which Django records only for its own template language."""

from unittest.mock import patch

import pytest
from django.template.backends.jinja2 import Template
from django.test.signals import template_rendered


@pytest.fixture(scope="session", autouse=True)
def _recorded_contexts():
    render = Template.render

    def record_and_render(template, context=None, request=None):
        template_rendered.send(sender=template, template=template, context=context or {})
        return render(template, context, request)

    with patch.object(Template, "render", record_and_render):
        yield
