from pathlib import Path

from snakemake.utils import min_version

from guesslab._base.startup import collect_seldom

collect_seldom()  # before our other imports

from guesslab._pipeline.hooks import Pipeline

min_version("9.27")

# Validates the config and names every artefact that it asks for, before any job starts.
pipeline = Pipeline(workflow)


include: "workflow/rules/common.smk"
include: "workflow/rules/artefact.smk"


# The targets have no output, not even a benchmark, so they always run and nothing published is stale.
rule all:
    """Build everything that the config asks for, and publish it."""
    default_target: True
    input:
        artefacts=artefacts_of(None),
    log:
        "results/logs/publish/all.log",
    localrule: True
    params:
        publish=publish_command,
    shell:
        "{params.publish} all > {log:q}"


for study in pipeline.studies:

    include: f"workflow/rules/{study}.smk"

    rule:
        """Build one study and publish its tables, figures and trees. The other published files stay."""
        name:
            study
        input:
            artefacts=artefacts_of(study),
        log:
            f"results/logs/publish/{study}.log",
        localrule: True
        params:
            publish=publish_command,
            study=lambda wildcards, study=study: study,
        shell:
            "{params.publish} {params.study} > {log:q}"


include: "workflow/rules/corpus.smk"
include: "workflow/rules/engine.smk"
include: "workflow/rules/publish.smk"


# The project's own rules: see docs/workflow.md.
for rule_file in sorted(Path("config/rules").absolute().glob("*.smk")):

    include: rule_file


report: "workflow/report/overview.rst"


onstart:
    pipeline.start()


onsuccess:
    pipeline.finish()


onerror:
    pipeline.explain_failure()
