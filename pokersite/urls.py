from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from pokersite.api import api
from pokersite.views import dashboard, front, guide, players

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", front.front_page, name="front"),
    path("standings/", front.standings, name="standings"),
    path("healthz", front.healthz, name="healthz"),
    path("docs/", guide.bot_guide, name="guide"),
    path("players/", players.player_list, name="players"),
    path("players/<int:player_id>/", players.player_page, name="player"),
    path("users/<slug:username>/", players.user_page, name="user"),
    path("dashboard/", dashboard.dashboard, name="dashboard"),
    path("dashboard/my-data.zip", dashboard.my_data, name="my_data"),
    path("dashboard/delete/", dashboard.delete_account, name="delete_account"),
    path("", include("accounts.urls")),
    path("", include("submissions.urls")),
    path("", include("histories.urls")),
    path("", include("tables.urls")),
    path("", include("tournaments.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/health/", admin.site.admin_view(front.health_page), name="health"),
    path("admin/", admin.site.urls),
    path("api/", api.urls),
]
