from functools import partial

from django.db import connection

from accounts.models import User
from gameservers.sessions import store, transitions
from lobby.matchmaking import rematch
from lobby.tables.starting import Human, start_session
from lobby.tables.terms import usual_terms


def test_a_rematch_that_starts_while_its_standing_is_read_is_not_taken_for_a_lapsed_offer(db):
    anna, boris = (User.objects.create_guest(name) for name in ("Anna", "Boris"))
    terms = usual_terms("dice", public=False)
    ended = start_session(terms, [Human(anna), Human(boris)], creator_id=anna.pk)
    store.apply(ended.id, partial(transitions.end, reason="cancelled"))
    rematch.answer(ended.id, anna, wants=True)
    reads = []

    def accept_between_the_two_reads(execute, sql, *args):
        if "lobby_rematch" in sql:
            reads.append(sql)
            if len(reads) == 2:
                rematch.answer(ended.id, boris, wants=True)
        return execute(sql, *args)

    with connection.execute_wrapper(accept_between_the_two_reads):
        standing = rematch.standing(ended.id)
    assert standing.successor is not None
    assert 0 in standing.accepted
