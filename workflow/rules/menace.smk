rule train_menace:
    """Run every trial of one experiment's built-in learners, or of one learner of a user's."""
    input:
        code=made_by("fetch_source"),
    output:
        directory("results/store/train_menace/{name}"),
    log:
        "results/logs/train_menace/{name}.log",
    benchmark:
        "results/logs/train_menace/{name}.tsv"
    threads: threads_of
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule draw_menace:
    """Draw the experiments' figures."""
    input:
        experiments=made_by("train_menace"),
    output:
        figures(directory("results/store/draw_menace/{name}"), "MENACE"),
    log:
        "results/logs/draw_menace/{name}.log",
    benchmark:
        "results/logs/draw_menace/{name}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        build=build_command,
        settings=settings_of,
        captions=captions_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"
