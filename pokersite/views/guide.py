from functools import cache

import markdown
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dealer import sandbox
from dealer.languages import LANGUAGES
from dealer.languages.python import operators_packages
from submissions.models import HostKey


@cache
def _guide() -> tuple[str, str]:
    """The text, without its title, and its table of contents."""
    options: dict[str, dict[str, object]] = {
        "codehilite": {"css_class": "code", "guess_lang": False},
        "toc": {"toc_depth": "2"},
    }
    converter = markdown.Markdown(extensions=["fenced_code", "codehilite", "tables", "toc"], extension_configs=options)
    html = converter.convert((settings.BASE_DIR / "docs/bots.md").read_text(encoding="utf-8").partition("\n")[2])
    return html.replace("<pre>", '<pre tabindex="0">'), converter.toc


def bot_guide(request: HttpRequest) -> HttpResponse:
    html, contents = _guide()
    context = {
        "guide": html,
        "contents": contents,
        "runtimes": {language.name: language.missing() or language.version for language in LANGUAGES.values()},
        "packages": ["pokerbot", "numpy", "deuces", "msgspec", *operators_packages()],
        "host_key": HostKey.objects.first(),
        "sandbox_problem": sandbox.problem(),
        "limits": settings.BOT_LIMITS,
        "repository_megabytes": settings.REPOSITORY_MEGABYTES,
        "max_players": settings.MAX_PLAYERS,
        "versions_an_hour": settings.VERSIONS_AN_HOUR,
    }
    return render(request, "guide.html", context)
