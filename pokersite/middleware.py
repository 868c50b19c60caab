from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.errors import RefusedError, TooOftenError

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        github = " https://github.com" if settings.GITHUB_CLIENT_ID else ""
        response.headers["Content-Security-Policy"] = f"{POLICY}; form-action 'self'{github}"
        return response


class Refusals(MiddlewareMixin):
    """Shows a refusal on the page that the user came from, or else on a page of its own."""

    def process_view(self, request: HttpRequest, view: object, arguments: object, named: dict[str, object]) -> None:
        if any(isinstance(value, int) and value >= 2**63 for value in named.values()):
            raise Http404  # the database cannot even be asked for such a number

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RefusedError):
            return None
        came_from = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(came_from, {request.get_host()}):
            messages.error(request, str(exception))
            return redirect(came_from)
        return render(
            request, "refused.html", {"reason": exception}, status=429 if isinstance(exception, TooOftenError) else 400
        )
