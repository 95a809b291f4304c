rule solve_nim:
    """Find a winning move for every heap."""
    input:
        made_by(),
    output:
        directory("results/store/solve_nim/{name}"),
    log:
        "results/logs/solve_nim/{name}.log",
    benchmark:
        "results/logs/solve_nim/{name}.tsv"
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule draw_nim:
    """Draw the moves."""
    input:
        heaps=made_by("solve_nim"),
    output:
        directory("results/store/draw_nim/{name}"),
    log:
        "results/logs/draw_nim/{name}.log",
    benchmark:
        "results/logs/draw_nim/{name}.tsv"
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"
