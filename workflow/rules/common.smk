# A rule is named after its step, and each of its jobs builds one artefact, results/store/STEP/LABEL-HASH. The
# plan knows each artefact's inputs and settings by that name. The comment on each command shows them under `-n -p`.
made_by = pipeline.rules.made_by
local_file = pipeline.rules.local_file
maker_of_file = pipeline.rules.maker_of_file
artefacts_of = pipeline.rules.artefacts_of
threads_of = pipeline.rules.threads_of
settings_of = pipeline.rules.settings_of
captions_of = pipeline.rules.captions
build_command = pipeline.rules.build_command
publish_command = pipeline.rules.publish_command


def figures(artefact, category):
    """Also list the artefact's figures in Snakemake's own report."""
    return report(
        artefact,
        patterns=["figures/{figure}.png"],
        caption="../report/figure.rst",
        category=category,
        labels={"figure": "{figure}"},
    )
