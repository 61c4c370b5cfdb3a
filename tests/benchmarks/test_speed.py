from benchmarks.speed.report import Report
from benchmarks.speed.rig import Rig
from tests.support import require_program


def test_the_load_generator_plays_on_parlour_and_its_figures_make_a_table(server):
    require_program("node", install="apt install nodejs npm")
    rig = Rig(runs=1, scale=0.004)

    for job in ("saturated", "whole", "spectators", "skirmish"):
        rig.load(job, "daphne", server)

    for measure in ("100 matches", "whole games", "spectators", "skirmish"):
        [figures] = rig.measured[measure, "daphne"]
        assert figures["moves"] > 0
    assert "| CPU per Skirmish step | Parlour, daphne |" in str(Report(rig))
