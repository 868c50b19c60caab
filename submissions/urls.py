from django.urls import path

from submissions import views

VERSION = "players/<int:player_id>/versions/<int:number>/"

urlpatterns = [
    path("dashboard/upload/", views.upload, name="upload"),
    path("dashboard/repository/reset/", views.reset_repository, name="reset_repository"),
    path("starters/<slug:key>.zip", views.starter, name="starter"),
    path("starters/<slug:key>/adopt/", views.adopt_starter, name="adopt_starter"),
    path("players/<int:player_id>/retire/", views.set_retired, {"retired": True}, name="retire"),
    path("players/<int:player_id>/unretire/", views.set_retired, {"retired": False}, name="unretire"),
    path("players/<int:player_id>/unbench/", views.unbench, name="unbench"),
    path("players/<int:player_id>/versions/", views.version_list, name="versions"),
    path(VERSION, views.version_page, name="version"),
    path(VERSION + "verdict/", views.version_verdict, name="verdict"),
    path(VERSION + "download/", views.download_version, name="download_version"),
    path(VERSION + "roll-back/", views.roll_back, name="roll_back"),
    path(VERSION + "delete/", views.delete_version, name="delete_version"),
]
