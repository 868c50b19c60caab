from django.urls import path

from histories import views

HAND = "hands/<int:game_id>/<int:number>/"

urlpatterns = [
    path("hands/", views.hand_list, name="hands"),
    path("hands/export.<slug:ending>", views.export, name="export"),
    path(HAND, views.hand_page, name="hand"),
    path(HAND + "scene.json", views.hand_scene, name="hand_scene"),
    path(HAND + "transcript.txt", views.hand_text, name="hand_text"),
    path(HAND + "told/<int:player_id>/", views.hand_recording, name="hand_recording"),
    path("players/<int:player_id>/log/", views.player_log, name="log"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]
