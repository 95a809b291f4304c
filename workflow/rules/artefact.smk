# Each job builds one artefact, results/store/STEP/LABEL-HASH. The plan knows its inputs and settings by that name.
rule build_artefact:
    """What all rules that build an artefact share. Each of them sets `step`, its own name and that of its module."""
    output:
        directory(ARTEFACT),
    log:
        "results/logs/<step>/{name}.log",
    benchmark:
        "results/logs/<step>/{name}.tsv"
    pathvars:
        step="build_artefact",
    priority: pipeline.rules.priority_of
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        build=pipeline.rules.build_command,
        settings=pipeline.rules.settings_of,
        captions=pipeline.rules.captions,
    shell:
        # The job reads its settings from the saved plan. They stand in a comment for `-n -p` to show.
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"
