rule fetch_source:
    """Keep a checked copy of a local file, a URL or a member of a wheel."""
    input:
        file=local_file,
    output:
        directory("results/store/fetch_source/{name}"),
    log:
        "results/logs/fetch_source/{name}.log",
    benchmark:
        "results/logs/fetch_source/{name}.tsv"
    priority: 3
    localrule: True
    threads: 1
    resources:
        mem_mb=300,
        runtime=30,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"


rule clean_corpus:
    """Turn raw files into a vocabulary and its audit."""
    input:
        raw=made_by("fetch_source"),
    output:
        directory("results/store/clean_corpus/{name}"),
    log:
        "results/logs/clean_corpus/{name}.log",
    benchmark:
        "results/logs/clean_corpus/{name}.tsv"
    priority: 3
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        build=build_command,
        settings=settings_of,
    shell:
        "{params.build} {output:q} --threads {threads} > {log:q} # {params.settings}"
