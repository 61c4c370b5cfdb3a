import asyncio
from functools import partial

import pytest

from accounts.models import User
from gameservers.live.writer import Writer
from gameservers.sessions import store, transitions
from lobby.tables import seating


@pytest.mark.django_db(transaction=True)
def test_in_a_group_commit_the_loser_of_a_race_fails_alone():
    user = User.objects.create_guest("Anna")
    ids = [seating.create_session(user, game="dice", bots=["easy"]).id for _ in range(20)]

    def ready(session_id, seed):
        state = store.load(session_id)
        transition = partial(transitions.mark_ready, seat=0, seed=seed)
        return store.Change(state, transitions.attempt(transition, state, 0.0))

    changes = [ready(session_id, "aa") for session_id in ids]
    changes.insert(12, ready(ids[3], "bb"))

    async def commit_all():
        writer = Writer()
        results = await asyncio.gather(*map(writer.commit, changes), return_exceptions=True)
        await writer.stop()
        return results

    results = asyncio.run(commit_all())
    assert isinstance(results.pop(12), store.WriteConflict)
    assert results == [None] * 20
    assert [(state.seq, state.seeds) for state in map(store.load, ids)] == [(0, ["aa", ""])] * 20
