from django.urls import path

from accounts import views

urlpatterns = [
    path("dashboard/profile/", views.profile, name="profile"),
    path("dashboard/keys/", views.ssh_keys, name="keys"),
    path("dashboard/keys/<int:key_id>/remove/", views.remove_key, name="remove_key"),
    path("dashboard/tokens/", views.api_tokens, name="tokens"),
    path("dashboard/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
    path("dashboard/team/", views.team, name="team"),
    path("dashboard/team/<int:user_id>/remove/", views.remove_teammate, name="remove_teammate"),
    path("dashboard/team/<int:user_id>/leave/", views.leave_team, name="leave_team"),
    path("join/<slug:invitation>/", views.join_team, name="join_team"),
]
