import re

import pytest
from django.template.loader import render_to_string

from tracker.templatetags.loader import unindent

from .server import ROOT


@pytest.mark.parametrize(
    ("source", "loaded"),
    [
        ("<p>\n  One\n\n  two\n</p>\n", "<p> One two </p> "),
        ('<input\n  name="a"\n  hidden\n>', '<input name="a" hidden > '),
        ("a\n{% if b %}\n  b\n{% else %}\n  c\n{% endif %}\nd", "a {% if b %}b {% else %}c {% endif %}d "),
        ("{% if a %}a{% endif %}\nb", "{% if a %}a{% endif %} b "),
        ('{% url "campaigns" %}\nb', '{% url "campaigns" %} b '),
        ("{# Why. #}\na", "{# Why. #}a "),
    ],
)
def test_layout_is_dropped_and_words_stay_apart(source, loaded):
    assert unindent(source) == loaded


def test_a_page_is_sent_without_its_indentation_and_a_value_keeps_its_own():
    page = render_to_string("500.html", {"message": "one\n  two"})
    assert re.findall(r"\w*\n *\w*", page) == ["one\n  two"]


def test_no_template_breaks_a_line_where_the_break_would_show():
    broken = re.compile(r"<(pre|textarea)\b[^>]*>[^<]*\n")
    templates = ROOT.glob("templates/**/*.html")
    assert [path.name for path in templates if broken.search(path.read_text("utf-8"))] == []
