"""The table, the log and the help of Hints."""

from games.engine import gettext_noop
from games.engine.layout import Button, Counter, Heading, Layout, Line, Note, TextField, Words

VERDICTS = [
    Line(text, when={"verdict": verdict}, sound="score" if counts else "fail", recap=True)
    for verdict, counts, text in (
        ("guessed", True, gettext_noop("{seat} gets it!")),
        ("accepted", True, gettext_noop("Close enough! The word is “{word}”.")),
        ("missed", False, gettext_noop("Not this time. The word is “{word}”.")),
        ("passed", False, gettext_noop("No guess. The word is “{word}”.")),
        ("left", False, gettext_noop("The guesser has left, so “{word}” does not count.")),
    )
]

HELP = (
    gettext_noop(
        "You all play together. In each round one of you is the guesser, and everyone else sees a "
        "secret word. Keep your screen to yourself, and do not discuss your hints!"
    ),
    Heading(gettext_noop("Give a hint")),
    gettext_noop(
        "Everyone but the guesser types one word as a hint, or passes. A hint cannot be the secret "
        "word, or contain it."
    ),
    gettext_noop(
        "Hints that match cancel out, whatever their capitals, accents or punctuation. If the word "
        "is “banana” and two of you type “yellow”, the guesser sees neither. So be helpful, but "
        "not obvious."
    ),
    Heading(gettext_noop("Guess the word")),
    gettext_noop(
        "The guesser reads the hints that are left, and has one guess. If it does not match, the "
        "others say whether it counts, as a misspelling should. One yes is enough."
    ),
    Heading(gettext_noop("Win together")),
    gettext_noop(
        "Words in this game: {rounds}. You all win if you guess seven in every ten, rounded up. "
        "Whoever runs out of time passes. The game goes on while three players remain."
    ),
)

LAYOUT = Layout(
    Counter("round", gettext_noop("Word"), of="rounds"),
    Counter("guessed", gettext_noop("Guessed")),
    Counter("goal", gettext_noop("Needed")),
    Words("word", label=gettext_noop("The secret word"), large=True),
    Note(gettext_noop("{next_to_guess:player} guesses next. No peeking!"), large=True),
    Words("hints", text="text", caption="{seat}", struck="cancelled"),
    Note(gettext_noop("The guess: “{guess}”"), large=True),
    Note(gettext_noop("Waiting for {waiting_for:player}…")),
    Words("all_words", text="word", caption="{seat}", struck="missed"),
    TextField("hint", gettext_noop("Your hint")),
    TextField("guess", gettext_noop("Your guess")),
    Button(gettext_noop("Pass"), move={"pass": True}),
    Button(gettext_noop("Count it"), move={"accept": True}),
    Button(gettext_noop("It’s wrong"), move={"accept": False}),
    Words("last_round.word", label=gettext_noop("The word was"), large=True, recap=True),
    Words("last_round.hints", text="text", caption="{seat}", struck="cancelled", recap=True),
    Note(gettext_noop("{last_round.seat} guessed “{last_round.guess}”."), recap=True),
    prompts={
        "hint": gettext_noop("One word. Repeats cancel out!"),
        "guess": gettext_noop("What is the word?"),
        "accept": gettext_noop("Is that close enough?"),
    },
    log={
        "round": gettext_noop("Word {round}: {seat} is the guesser."),
        "word": gettext_noop("Word {round}: {seat} must guess “{word}”."),
        "hint": gettext_noop("{seat} has a hint ready."),
        "pass": gettext_noop("{seat} passes."),
        "cancel": Line(gettext_noop("Matching hints cancel out: {seats:player}."), sound="hit"),
        "hints": gettext_noop("The hints: {hints}"),
        "no_hints": Line(gettext_noop("There are no hints to go on."), sound="fail"),
        "guess": gettext_noop("{seat} guesses “{guess}”."),
        "accept": [
            Line(gettext_noop("{seat} counts the guess."), when={"accept": True}),
            gettext_noop("{seat} does not count the guess."),
        ],
        "verdict": VERDICTS,
        "reveal": gettext_noop("The cancelled hints: {hints}"),
    },
    endings={
        "rounds": gettext_noop("Words guessed: {guessed} of {rounds}. The goal was {goal}."),
        "too_few": gettext_noop(
            "Fewer than three players are left. Words guessed: {guessed}. The goal was {goal}."
        ),
    },
    help=HELP,
)
