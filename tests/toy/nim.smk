use rule build_artefact as solve_nim with:
    """Find a winning move for every heap."""
    input:
        made_by(),
    pathvars:
        step="solve_nim",


use rule build_artefact as draw_nim with:
    """Draw the moves."""
    input:
        heaps=made_by("solve_nim"),
    pathvars:
        step="draw_nim",
