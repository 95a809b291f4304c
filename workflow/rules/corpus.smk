rule fetch_source:
    """Keep a checked copy of a local file, a URL or a member of a wheel."""
    input:
        upstream("fetch_source"),
    output:
        artefact("fetch_source"),
    log:
        log_file("fetch_source"),
    priority: 3
    localrule: True
    threads: 1
    resources:
        mem_mb=300,
        runtime=30,
    shell:
        BUILD


rule clean_corpus:
    """Turn raw files into a vocabulary and its audit."""
    input:
        upstream("clean_corpus"),
    output:
        artefact("clean_corpus"),
    log:
        log_file("clean_corpus"),
    priority: 3
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    shell:
        BUILD
