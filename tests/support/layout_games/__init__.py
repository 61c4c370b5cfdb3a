"""Small games that between them use every part of a layout."""

GAMES = {
    "flips": f"{__name__}.grids:Flips",
    "hops": f"{__name__}.grids:Hops",
    "tricks": f"{__name__}.cards:Tricks",
    "eights": f"{__name__}.cards:Eights",
    "keeps": f"{__name__}.sheets:Keeps",
    "clues": f"{__name__}.sheets:Clues",
}
