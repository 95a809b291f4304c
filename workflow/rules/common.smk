made_by = pipeline.rules.made_by
local_file = pipeline.rules.local_file
maker_of_file = pipeline.rules.maker_of_file
artefacts_of = pipeline.rules.artefacts_of
threads_of = pipeline.rules.threads_of
publish_command = pipeline.rules.publish_command

ARTEFACT = "results/store/<step>/{name}"
EARLY = 2  # the priority of the jobs that refuse bad input


def figures(category):
    """The artefact, with its figures listed in Snakemake's own report."""
    return report(
        directory(ARTEFACT),
        patterns=["figures/{figure}.png"],
        caption="../report/figure.rst",
        category=category,
        labels={"figure": "{figure}"},
    )
