"""Mean attempts by word length, without the heuristic and with it."""

# ruff: noqa: F821  # Snakemake defines `snakemake`

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

style, threshold = snakemake.params.style, snakemake.params.threshold
lengths = pd.read_csv(snakemake.input[0]).query("strategy == 'frequency-hits' and threshold in [0, @threshold]")

sns.set_theme("paper", "whitegrid", "colorblind", rc={"font.size": style["font_size"], "pdf.fonttype": 42})
figure = Figure((style["width"], 2.2), layout="constrained")
axes = sns.barplot(lengths.astype({"threshold": str}), x="length", y="mean_attempts", hue="threshold", ax=figure.gca())
axes.set(xlabel="Letters in the word", ylabel="Mean attempts")
figure.savefig(snakemake.output[0], metadata={"CreationDate": None})
