"""The box that `{% share %}` draws."""

from django.template import engines


def box(text):
    return engines["jinja2"].from_string('{{ share(label="Ours", text=text) }}').render({"text": text})


def test_the_last_word_of_a_long_key_is_not_hidden_below_the_box():
    assert 'rows="3"' in box("mushroom mountain woodland hedgehog marmalade umbrella")


def test_a_text_stays_text():
    assert ">&lt;/textarea&gt;&lt;b&gt;Odo</textarea>" in box("</textarea><b>Odo")
