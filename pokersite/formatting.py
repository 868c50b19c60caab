"""Template filters and tags for numbers, times, cards and links."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from histories.statistics import Rate
from histories.wording import SUITS, face

register = template.Library()

NOTHING = "\N{EN DASH}"


def _text(value: float, digits: int, sign: str = "") -> str:
    return f"{value:{sign}z,.{digits}f}".replace("-", "\N{MINUS SIGN}")


@register.filter
def num(value: float | str | None, digits: int = 0) -> str:
    return _text(value, digits) if isinstance(value, int | float) else NOTHING


@register.filter
def signed(value: float | str | None, digits: int = 0) -> str:
    if not isinstance(value, int | float) or not round(value, digits):
        return num(value, digits)
    return format_html('<span class="{}">{}</span>', "gain" if value > 0 else "loss", _text(value, digits, "+"))


@register.filter
def percent(share: float | None, digits: int = 1) -> str:
    return NOTHING if share is None else f"{share:.{digits}%}"


@register.filter
def rate(value: Rate | str) -> str:
    """bb/100 never goes without its interval."""
    if not isinstance(value, Rate) or not value.hands:
        return NOTHING
    margin = num(value.ci95[1] - value.bb_per_100, 1) if value.ci95 else "?"
    return format_html('{} <span class="quiet margin">±&nbsp;{}</span>', signed(value.bb_per_100, 1), margin)


@register.filter
def cards(names: list[str] | str | None) -> str:
    pairs = re.findall("(.)(.)", "".join(names or ()))
    parts = ((suit, rank, SUITS[suit][1], face(rank + suit)) for rank, suit in pairs)
    return format_html_join("", '<span class="chip-card {}" role="img" aria-label="{} of {}">{}</span>', parts)


@register.filter
def code_spans(text: str) -> str:
    """A docstring's `quoted` words as code."""
    parts = text.split("`")
    return format_html_join(
        "", "{}", ((format_html("<code>{}</code>", part) if index % 2 else part,) for index, part in enumerate(parts))
    )


@register.filter
def when(moment: datetime | None, style: str = "full") -> str:
    """The browser rewrites it in the visitor's own time zone."""
    if not moment:
        return "never"
    text = f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}"
    return format_html('<time datetime="{}" data-style="{}">{}</time>', moment.isoformat(), style, text)


@register.filter
def roughly(span: timedelta) -> str:
    minutes = round(span / timedelta(minutes=1))
    return f"{minutes // 60} h {minutes % 60} min" if minutes > 90 else f"{minutes} min" if minutes > 1 else "a minute"


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, label: str, *arguments: int) -> str:
    url = reverse(name, args=arguments)
    is_here = "request" in context and context["request"].path == url
    return format_html('<a href="{}"{}>{}</a>', url, mark_safe(' aria-current="page"') if is_here else "", label)


@register.simple_tag
def hands_url(filters: Mapping[str, str], **more: object) -> str:
    """The hands behind a figure."""
    return f"{reverse('hands')}?{urlencode({**filters, **more})}"
