from django.urls import path

from tournaments import views

EVENT = "tournaments/<int:event_id>/"

urlpatterns = [
    path("tournaments/", views.event_list, name="events"),
    path(EVENT, views.event_page, name="event"),
    path(EVENT + "cross-table/", views.cross_table, name="cross_table"),
    path(EVENT + "results.csv", views.results_csv, name="event_results"),
    path(EVENT + "hands.phhs", views.event_hands, name="event_hands"),
    path(EVENT + "register/", views.register, name="register"),
    path(EVENT + "withdraw/", views.withdraw, name="withdraw"),
    path(EVENT + "final-table/", views.final_table, name="final_table"),
    path("dashboard/test-games/", views.test_games, name="test_games"),
    path("players/<int:player_id>/versions/<int:number>/compare/", views.compare, name="compare"),
    path("matches/<int:match_id>/", views.match_page, name="match"),
    path("matches/<int:match_id>/cancel/", views.cancel_match, name="cancel_match"),
]
