"""Most of a page is the same after an action as before it, so its pieces are rendered once.

Without this an action in the table benchmark’s varied fight takes about a quarter more work.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.template import Context, Engine
from django.utils.safestring import SafeString, mark_safe

from grapple_rules import english
from grapple_rules.fight import events

register = template.Library()
register.filter(english.figure)
register.filter(events.names)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@lru_cache(maxsize=2048, typed=True)
def _rendered(template_name: str, name: str, value: Hashable) -> SafeString:
    """The template sees nothing but this one value, so equal values always render alike."""
    context = Context({name: value}, use_l10n=False)
    return Engine.get_default().get_template(template_name).render(context)


@register.simple_tag
def fragment(template_name: str, **named_value: Hashable) -> SafeString:
    """Renders a template with one value: `{% fragment "table/actor.html" actor=choosing.by %}`."""
    [(name, value)] = named_value.items()
    return _rendered(template_name, name, value)


@register.simple_tag
def fragments(template_name: str, values: Iterable[Hashable], *, each: str) -> SafeString:
    """Renders a template for each value: `{% fragments "table/badge.html" row.badges each="badge" %}`."""
    return mark_safe("".join([_rendered(template_name, each, value) for value in values]))
