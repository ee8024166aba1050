"""Only /, /signin/ and /watch/ are stable. The rest serve our own pages, and are internal."""

from django.urls import include, path

from .views import campaigns, dialogs, encounters, house, play, share, signin, table, watch

campaign_patterns = [
    path("", campaigns.campaign, name="campaign"),
    path("edit/", campaigns.edit, name="edit_campaign"),
    path("delete/", campaigns.delete, name="delete_campaign"),
    path("restore/", campaigns.restore, name="restore_campaign"),
    path("rules/", house.rules_card, name="rules_card"),
    path("house/", house.edit, name="house_rules"),
    path("house/check/", house.check_table, name="check_table"),
    path("house/choose/", house.choose, name="choose_house_rules"),
    path("house/import/", house.import_file, name="import_house_rules"),
    path("house/export/", house.export_file, name="export_house_rules"),
    path("encounters/new/", encounters.create, name="new_encounter"),
    path("share/", share.share, name="share"),
    path("share/phones/", share.phones, name="let_phones_in"),
    path("share/health/", share.health, name="show_health"),
    path("share/revoke/", share.revoke, name="revoke_link"),
    path("share/blank/", share.blank, name="stop_showing"),
]

# The table's templates add these to the encounter's own path, which is cheaper than reversing each.
encounter_patterns = [
    path("", table.table, name="table"),
    path("edit/", encounters.edit, name="edit_encounter"),
    path("delete/", encounters.delete, name="delete_encounter"),
    path("restore/", encounters.restore, name="restore_encounter"),
    path("live/", table.stream),
    path("refresh/", table.refresh),
    path("panel/", table.panel),
    path("log/<int:before>/", table.earlier),
    path("act/", play.act),
    path("answer/", play.answer),
    path("overrule/", play.overrule),
    path("turn/", play.next_turn),
    path("round/", play.new_round),
    path("undo/", play.undo),
    path("redo/", play.redo),
    path("show/", play.show),
    path("rules/", dialogs.rules),
    path("rules/adopt/", play.adopt_rules),
    path("join/", dialogs.join),
    path("sides/<int:key>/", dialogs.side),
    path("combatants/<int:key>/", dialogs.edit),
    path("combatants/<int:key>/hp/", dialogs.hit_points),
    path("combatants/<int:key>/holds/", dialogs.arrange),
    path("combatants/<int:key>/hide/", play.hide, {"hidden": True}),
    path("combatants/<int:key>/reveal/", play.hide, {"hidden": False}),
    path("combatants/<int:key>/remove/", play.remove),
]

urlpatterns = [
    path("", campaigns.campaigns, name="campaigns"),
    path("signin/<slug:token>/", signin.signin, name="signin"),
    path("watch/<slug:token>/", watch.watch, name="watch"),
    path("watch/<slug:token>/rules/", watch.rules),
    path("watch/<slug:token>/live/", watch.stream),
    path("campaigns/new/", campaigns.edit, name="new_campaign"),
    path("campaigns/<int:pk>/", include(campaign_patterns)),
    path("encounters/<int:pk>/", include(encounter_patterns)),
]
