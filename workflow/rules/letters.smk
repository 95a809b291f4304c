rule solve_letters:
    """Search for the optimal tree of each word length."""
    input:
        corpus=made_by("clean_corpus"),
    output:
        directory("results/store/solve_letters/{name}"),
    log:
        "results/logs/solve_letters/{name}.log",
    benchmark:
        "results/logs/solve_letters/{name}.tsv"
    priority: 2
    threads: threads_of
    resources:
        mem_mb=4000,
        runtime=240,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule play_letters:
    """Play one strategy on every word, at some thresholds."""
    input:
        corpus=made_by("clean_corpus"),
        optimum=made_by("solve_letters"),
        code=made_by("fetch_source"),
    output:
        directory("results/store/play_letters/{name}"),
    log:
        "results/logs/play_letters/{name}.log",
    benchmark:
        "results/logs/play_letters/{name}.tsv"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule draw_letters:
    """Draw one corpus's figures."""
    input:
        arms=made_by("play_letters"),
    output:
        figures(directory("results/store/draw_letters/{name}"), "Letter game"),
    log:
        "results/logs/draw_letters/{name}.log",
    benchmark:
        "results/logs/draw_letters/{name}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        build=build_command,
        settings=settings_of,
        captions=captions_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"
