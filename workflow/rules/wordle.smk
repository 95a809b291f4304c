rule check_openers:
    """Refuse bad lists and unknown openers early."""
    input:
        lists=made_by("clean_corpus"),
    output:
        directory("results/store/check_openers/{name}"),
    log:
        "results/logs/check_openers/{name}.log",
    benchmark:
        "results/logs/check_openers/{name}.tsv"
    priority: 3
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule build_matrix:
    """Score every guess against every answer."""
    input:
        lists=made_by("clean_corpus"),
        check=made_by("check_openers"),
    output:
        directory("results/store/build_matrix/{name}"),
    log:
        "results/logs/build_matrix/{name}.log",
    benchmark:
        "results/logs/build_matrix/{name}.tsv"
    priority: 2
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule rank_openers:
    """Measure every first guess."""
    input:
        matrix=made_by("build_matrix"),
    output:
        directory("results/store/rank_openers/{name}"),
    log:
        "results/logs/rank_openers/{name}.log",
    benchmark:
        "results/logs/rank_openers/{name}.tsv"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule play_wordle:
    """Play one strategy on every answer, with and without the small-candidate-set heuristic."""
    input:
        matrix=made_by("build_matrix"),
        check=made_by("check_openers"),
        code=made_by("fetch_source"),
    output:
        directory("results/store/play_wordle/{name}"),
    log:
        "results/logs/play_wordle/{name}.log",
    benchmark:
        "results/logs/play_wordle/{name}.tsv"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule search_openers:
    """Find the exact cost of the named or the leading openers."""
    input:
        matrix=made_by("build_matrix"),
        check=made_by("check_openers"),
    output:
        directory("results/store/search_openers/{name}"),
    log:
        "results/logs/search_openers/{name}.log",
    benchmark:
        "results/logs/search_openers/{name}.tsv"
    priority: 1
    threads: threads_of
    resources:
        mem_mb=2000,
        runtime=240,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule search_shard:
    """Prove one share of a long shortlist against the leaders' best."""
    input:
        matrix=made_by("build_matrix"),
        leaders=made_by("search_openers"),
    output:
        directory("results/store/search_shard/{name}"),
    log:
        "results/logs/search_shard/{name}.log",
    benchmark:
        "results/logs/search_shard/{name}.tsv"
    priority: 1
    threads: 1
    resources:
        mem_mb=2000,
        runtime=240,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule choose_optimum:
    """Gather the searches, and replay their trees by the plain rules."""
    input:
        matrix=made_by("build_matrix"),
        searches=made_by("search_openers", "search_shard"),
    output:
        directory("results/store/choose_optimum/{name}"),
    log:
        "results/logs/choose_optimum/{name}.log",
    benchmark:
        "results/logs/choose_optimum/{name}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule grade_agent:
    """Put an exact price on every move of one agent's games."""
    input:
        matrix=made_by("build_matrix"),
        games=made_by("fetch_source"),
    output:
        directory("results/store/grade_agent/{name}"),
    log:
        "results/logs/grade_agent/{name}.log",
    benchmark:
        "results/logs/grade_agent/{name}.tsv"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=240,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule draw_wordle:
    """Draw one list's figures."""
    input:
        openers=made_by("rank_openers"),
        arms=made_by("play_wordle", "choose_optimum"),
    output:
        figures(directory("results/store/draw_wordle/{name}"), "Wordle"),
    log:
        "results/logs/draw_wordle/{name}.log",
    benchmark:
        "results/logs/draw_wordle/{name}.tsv"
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


rule draw_agents:
    """Draw the agents' regret by turn."""
    input:
        agents=made_by("grade_agent"),
    output:
        figures(directory("results/store/draw_agents/{name}"), "Wordle"),
    log:
        "results/logs/draw_agents/{name}.log",
    benchmark:
        "results/logs/draw_agents/{name}.tsv"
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
