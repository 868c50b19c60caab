from django.urls import path

from tables import views

urlpatterns = [
    path("watch/", views.watch, name="watch"),
    path("watch/projector/", views.projector, name="projector"),
    path("tables/<int:table_id>/", views.table_page, name="table"),
    path("tables/<int:table_id>/seat/", views.seat_page, name="seat"),
    path("tables/<int:table_id>/stand/", views.stand_up, name="stand_up"),
    path("players/<int:player_id>/play/", views.start_practice, name="practice"),
    path("players/<int:player_id>/settings/", views.lobby_settings, name="lobby_settings"),
    path("dashboard/refill/", views.refill, name="refill"),
    path("dashboard/statement/", views.statement, name="statement"),
]
