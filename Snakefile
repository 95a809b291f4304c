from snakemake.utils import min_version

from guesslab._kit.figures.captions import CAPTIONS
from guesslab._pipeline.hooks import Pipeline

min_version("9.27")

# Validates the config and names every artefact that it asks for, before any job starts.
pipeline = Pipeline(config, workflow.configfiles, workflow.is_main_process)


include: "workflow/rules/common.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/letters.smk"
include: "workflow/rules/wordle.smk"
include: "workflow/rules/menace.smk"
include: "workflow/rules/report.smk"


report: "workflow/report/overview.rst"


onstart:
    pipeline.start()


onerror:
    pipeline.explain_failure()


# With no output it always runs, so published files are never stale. It lists every artefact so that a
# deleted one is rebuilt.
rule all:
    default_target: True
    input:
        pipeline.folders(),
    log:
        "results/logs/publish.log",
    localrule: True
    threads: 1
    resources:
        mem_mb=200,
        runtime=10,
    shell:
        "{pipeline.worker} publish {threads} {pipeline.plan.id}"
