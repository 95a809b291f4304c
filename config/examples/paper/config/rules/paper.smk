rule paper_table:
    """A table of the summary's rows, by pandas."""
    input:
        "results/tables/letters_summary.csv",
    output:
        "results/paper/strategies.tex",
    log:
        "results/logs/paper/table.log",
    params:
        threshold=config["letters"]["featured_threshold"],
    script:
        "../../scripts/table.py"


rule paper_figure:
    """A figure of the paper's own, by seaborn."""
    input:
        "results/tables/letters_by_length.csv",
    output:
        "results/paper/lengths.pdf",
    log:
        "results/logs/paper/figure.log",
    params:
        threshold=config["letters"]["featured_threshold"],
        style=config["figures"],
    script:
        "../../scripts/lengths.py"


rule paper:
    """Two passes settle the references. List here every file that the paper reads, so that none is stale."""
    input:
        "results/numbers.tex",
        "results/figures/letters_attempts-lalka-summary.pdf",
        "results/paper/strategies.tex",
        "results/paper/lengths.pdf",
        source="paper.tex",
    output:
        "results/paper/paper.pdf",
    log:
        "results/logs/paper/latex.log",
    params:
        latex="pdflatex -interaction=nonstopmode -halt-on-error -output-directory=results/paper",
    shell:
        "({params.latex} {input.source:q} && {params.latex} {input.source:q}) > {log:q} "
        "|| (grep -A 4 '^!' {log:q} >&2; exit 1)"
