import pytest

from games.engine import Chance, Match


@pytest.fixture
def start(monkeypatch):
    """Starts a match that throws the given rolls, such as "123446 15", and after them only 1s."""

    def start(rolls="", seats=2, **options):
        coming = rolls.split()

        def roll(_, count):
            faces = coming.pop(0) if coming else "1" * count
            assert len(faces) == count, f"{count} dice were thrown in place of {faces}."
            return [int(face) for face in faces]

        monkeypatch.setattr(Chance, "roll", roll)
        return Match.start("dice", seats, options)

    return start
