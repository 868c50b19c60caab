from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import keys, teams, tokens
from accounts.forms import KeyForm, ProfileForm, TokenForm
from accounts.models import User
from accounts.viewers import UserRequest


@login_required
def profile(request: UserRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=request.user)
    if form.is_valid():
        form.save(commit=False).save(update_fields=list(form.fields))
        messages.success(request, "Your profile is saved.")
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


@sensitive_post_parameters("key")
@login_required
def ssh_keys(request: UserRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/keys.html", {"form": KeyForm()})
    # Never shown again, unlike other forms: it may hold a private key.
    form = KeyForm(request.POST)
    key = keys.add_key(request.user, *(form.cleaned_data.values() if form.is_valid() else [""]))
    messages.success(request, f"The key {key.name} is added.")
    return redirect("keys")


@require_POST
@login_required
def remove_key(request: UserRequest, key_id: int) -> HttpResponse:
    get_object_or_404(request.user.ssh_keys, pk=key_id).delete()
    messages.success(request, "The key is removed.")
    return redirect("keys")


@never_cache
@login_required
def api_tokens(request: UserRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        form, secret = TokenForm(), tokens.create(request.user, form.cleaned_data["name"])
    return render(request, "accounts/tokens.html", {"form": form, "secret": secret})


@require_POST
@login_required
def revoke_token(request: UserRequest, token_id: int) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=token_id).delete()
    messages.success(request, "The token is revoked.")
    return redirect("tokens")


@login_required
def team(request: UserRequest) -> HttpResponse:
    if request.method == "POST":
        teams.renew_invitation(request.user)
        messages.success(request, "The old link no longer works.")
        return redirect("team")
    link = settings.SITE_URL + reverse("join_team", args=[request.user.invitation])
    return render(request, "accounts/team.html", {"link": link, "most": teams.MAX_TEAMMATES})


@login_required
def join_team(request: UserRequest, invitation: str) -> HttpResponse:
    owner = get_object_or_404(User, invitation=invitation, is_active=True)
    if request.method != "POST":
        return render(request, "accounts/join.html", {"owner": owner})
    teams.join(owner, request.user)
    messages.success(request, f"You are now a teammate of {owner}.")
    return redirect("dashboard")


@require_POST
@login_required
def remove_teammate(request: UserRequest, user_id: int) -> HttpResponse:
    teams.remove(request.user, get_object_or_404(request.user.teammates, pk=user_id))
    return redirect("team")


@require_POST
@login_required
def leave_team(request: UserRequest, user_id: int) -> HttpResponse:
    request.user.teams.remove(user_id)
    return redirect("team")
