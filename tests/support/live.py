"""Passes time in a session that a real server is running."""


def end_wait_for_absentee(server, session_id):
    """As if a proposed stand-in had waited its time for the player to come back."""
    server.shell(f"""
        from msgspec.structs import replace
        from gameservers.sessions import store

        def hurry(state, now):
            if proposal := state.agreements.proposals.get("stand_in"):
                agreed = state.agreements.proposing("stand_in", replace(proposal, not_before=now))
                return replace(state, snapshot=replace(state.snapshot, agreements=agreed))

        store.apply({session_id!r}, hurry)
    """)
