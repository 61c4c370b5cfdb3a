"""Describes a notification of the kind `tournament`, and knows when it has been overtaken."""

from django.utils.translation import gettext as _

from lobby.notifications.models import Notification, TournamentNews
from lobby.site.times import day_time_and_zone


def text(notification: Notification) -> str:
    tournament = notification.tournament
    assert tournament is not None
    own = tournament.entries.filter(entrants__user_id=notification.user_id)
    facts: dict[str, object] = {
        "tournament": tournament.name,
        "name": notification.sender.name if notification.sender else "",
        "time": day_time_and_zone(tournament.starts_at) if tournament.starts_at else "",
    }
    match notification.subject:
        case TournamentNews.SOON | TournamentNews.RESCHEDULED if not tournament.starts_at:
            sentence = _("“%(tournament)s” now starts when its organiser says.")
        case TournamentNews.ON_HOLD if notification.user_id == tournament.organiser_id:
            sentence = _("“%(tournament)s” is on hold after an interruption. Press Start to go on.")
        case TournamentNews.CHALLENGED if not notification.sender:
            sentence = _("You have been challenged on the ladder “%(tournament)s”.")
        case TournamentNews.FINISHED if place := own.values_list("place", flat=True).first():
            facts |= {"place": place, "field": tournament.entries.exclude(place=None).count()}
            won = _("You won “%(tournament)s”!")
            placed = _("“%(tournament)s” has ended. Your place: %(place)d of %(field)d.")
            is_sole_winner = place == 1 and tournament.entries.filter(place=1).count() == 1
            sentence = won if is_sole_winner else placed
        case news:
            sentence = _usual_sentence(TournamentNews(news))
    return sentence % facts


def is_stale(notification: Notification) -> bool:
    tournament, reader = notification.tournament, notification.user_id
    assert tournament is not None
    own = tournament.entries.filter(entrants__user_id=reader)
    match notification.subject:
        case TournamentNews.PARTNER_WANTED:
            asked = tournament.entries.filter(invited=reader)
            return not (tournament.takes_entries and asked.exists())
        case TournamentNews.SOON | TournamentNews.RESCHEDULED:
            is_ahead = not (tournament.started_at or tournament.has_ended)
            return not (is_ahead and own.filter(withdrawn="").exists())
        case TournamentNews.STARTED | TournamentNews.BYE:
            return tournament.has_ended
        case TournamentNews.CHALLENGED:
            return not tournament.challenges.unanswered().filter(defender__in=own).exists()
        case TournamentNews.ON_HOLD:
            return not tournament.on_hold
        case TournamentNews.WITHDRAWN | TournamentNews.PARTNER_LEFT:
            return own.filter(withdrawn="").exists()
        case _:
            return False


def _usual_sentence(news: TournamentNews) -> str:
    return {
        TournamentNews.PARTNER_WANTED: _("%(name)s asks you to be a partner in “%(tournament)s”."),
        TournamentNews.PARTNER_DECLINED: _(
            "The partner whom you asked will not play in “%(tournament)s”. You can ask another."
        ),
        TournamentNews.PARTNER_LEFT: _(
            "Your partner has withdrawn you both from “%(tournament)s”."
        ),
        TournamentNews.SOON: _("“%(tournament)s” starts soon: %(time)s."),
        TournamentNews.RESCHEDULED: _("“%(tournament)s” has a new starting time: %(time)s."),
        TournamentNews.STARTED: _("“%(tournament)s” has started."),
        TournamentNews.ON_HOLD: _(
            "“%(tournament)s” is on hold after an interruption, until its organiser resumes it."
        ),
        TournamentNews.BYE: _("You have a bye in this round of “%(tournament)s”."),
        TournamentNews.CHALLENGED: _("%(name)s challenges you on the ladder “%(tournament)s”."),
        TournamentNews.FORFEITED: _(
            "A challenge in “%(tournament)s” was not taken up, so the challenger takes the place."
        ),
        TournamentNews.CORRECTED: _("A result of yours in “%(tournament)s” has been corrected."),
        TournamentNews.WITHDRAWN: _(
            "You have been withdrawn from “%(tournament)s” after missing two games."
        ),
        TournamentNews.REMOVED: _("You have been removed from “%(tournament)s”."),
        TournamentNews.FINISHED: _("“%(tournament)s” has ended."),
        TournamentNews.CANCELLED: _("“%(tournament)s” has been called off."),
    }[news]
