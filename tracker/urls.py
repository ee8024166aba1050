"""Only /, /signin/, /invited/, /watch/ and /health/ are stable. The rest are internal."""

from django.urls import include, path

from .views import (
    campaigns,
    command_line,
    dialogs,
    encounters,
    host,
    house,
    lab,
    play,
    share,
    signin,
    table,
    trouble,
    watch,
)

handler400 = trouble.bad_request
handler500 = trouble.server_error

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
    path("lab/", lab.lab, name="lab"),
    path("lab/start/", lab.start, name="start_lab"),
    path("lab/<int:job>/", lab.progress, name="lab_progress"),
    path("lab/<int:job>/cancel/", lab.cancel, name="cancel_lab"),
    path("lab/<int:job>/<slug:topic>/play/", lab.play, name="play_lab_table"),
    path("encounters/new/", encounters.create, name="new_encounter"),
    path("share/", share.share, name="share"),
    path("share/phones/", share.phones, name="let_phones_in"),
    path("share/health/", share.health, name="show_health"),
    path("share/revoke/", share.revoke, name="revoke_link"),
    path("share/tablet/", share.tablet, name="sign_in_tablet"),
    path("share/blank/", share.blank, name="stop_showing"),
]

# The table links to these relative to its own page, which is cheaper than reversing each.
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
    path("command/", command_line.run),
    path("command/preview/", command_line.preview),
    path("turn/", play.next_turn),
    path("round/", play.new_round),
    path("undo/", play.undo),
    path("redo/", play.redo),
    path("show/", play.show),
    path("rules/", dialogs.rules),
    path("rules/adopt/", play.adopt_rules),
    path("join/", dialogs.join),
    path("surprise/", dialogs.surprise),
    path("note/", dialogs.note),
    path("selection/wounds/", dialogs.wounds),
    path("selection/condition/", dialogs.condition),
    path("selection/morale/", dialogs.morale),
    path("selection/more/", dialogs.more),
    path("sides/<int:key>/", dialogs.side),
    path("sides/<int:key>/morale/", dialogs.morale),
    path("sides/<int:key>/morale/skip/", play.skip_morale),
    path("combatants/<int:key>/", dialogs.edit),
    path("combatants/<int:key>/hp/", dialogs.hit_points),
    path("combatants/<int:key>/holds/", dialogs.arrange),
    path("combatants/<int:key>/hide/", play.hide, {"hidden": True}),
    path("combatants/<int:key>/reveal/", play.hide, {"hidden": False}),
    path("combatants/<int:key>/remove/", play.remove),
]

host_patterns = [
    path("backup/", host.backup, name="download_backup"),
    path("dms/", host.dms, name="dms"),
    path("dms/invite/", host.invite, name="invite"),
    path("dms/withdraw/", host.withdraw, name="withdraw_invitations"),
    path("dms/<int:pk>/link/", host.let_in, name="link_for_dm"),
    path("dms/<int:pk>/out/", host.set_active, {"active": False}, name="shut_out"),
    path("dms/<int:pk>/in/", host.set_active, {"active": True}, name="let_back_in"),
]

urlpatterns = [
    path("", campaigns.campaigns, name="campaigns"),
    path("signin/<slug:token>/", signin.signin, name="signin"),
    path("signin/", signin.with_password, name="password"),
    path("signout/", signin.signout, name="signout"),
    path("invited/<slug:token>/", signin.invited, name="invited"),
    path("account/", signin.account, name="account"),
    path("host/", include(host_patterns)),
    path("health/", trouble.health),
    path("watch/<slug:token>/", watch.watch, name="watch"),
    path("watch/<slug:token>/rules/", watch.rules),
    path("watch/<slug:token>/live/", watch.stream),
    path("campaigns/new/", campaigns.edit, name="new_campaign"),
    path("campaigns/<int:pk>/", include(campaign_patterns)),
    path("encounters/<int:pk>/", include(encounter_patterns)),
]
