"""Each strategy without the heuristic and, where it has one, with it."""

# ruff: noqa: F821  # Snakemake defines `snakemake`

from pathlib import Path

import pandas as pd

COLUMNS = {
    "strategy": "Strategy",
    "threshold": "Threshold",
    "mean_attempts": "Mean",
    "p80_attempts": "For 80% of words",
}

summary = pd.read_csv(snakemake.input[0])
rows = summary[summary["threshold"].isin([0, snakemake.params.threshold])]
table = rows[list(COLUMNS)].rename(columns=COLUMNS).style.hide()
table = table.format(precision=2, escape="latex").format_index(escape="latex", axis="columns")
table = table.set_table_styles([{"selector": "midrule", "props": ":hline;"}])
Path(snakemake.output[0]).write_text(table.to_latex(), encoding="utf-8")
