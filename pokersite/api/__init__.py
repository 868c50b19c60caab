"""The JSON API. Its routes are thin: they call what the pages call."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from accounts.errors import RefusedError, TooOftenError
from pokersite.api import hands, matches, players, tables
from pokersite.api.access import Anyone
from pokersite.api.reference import Reference

api = NinjaAPI(
    title="Pokersite",
    version="1",
    description="Reading needs no token. With one (under Account), you also get your own Players' cards.",
    auth=Anyone(),
    docs=Reference(),
    urls_namespace="api",
)
for module in (tables, players, hands, matches):
    api.add_router("", module.router)


@api.exception_handler(RefusedError)
def refusal(request: HttpRequest, error: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=429 if isinstance(error, TooOftenError) else 400)
