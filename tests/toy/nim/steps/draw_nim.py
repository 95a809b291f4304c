from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import bars
from guesslab._charts.saving import read_inputs, save_figures


@figure("nim_moves", "The winning move in Nim", "A heap with no bar is lost.", key=True)
def moves(sheet, summary):
    (axes,) = sheet.panels(1)
    bars(axes, summary["heap"], summary["take"], orient="v")
    axes.set(xlabel="Heap (stones)", ylabel="Stones to take")
    return Drawing(summary, subject=f"heaps of up to {len(summary)}")


def run(job, *, style):
    save_figures(job, style, [(moves, "", read_inputs(job)["nim_summary"])])
