use rule build_artefact as fetch_source with:
    """Keep a checked copy of a local file, a URL or a member of a wheel."""
    input:
        file=local_file,
    pathvars:
        step="fetch_source",
    priority: EARLY
    localrule: True
    resources:
        mem_mb=300,
        runtime=30,


use rule build_artefact as clean_corpus with:
    """Turn raw files, or another corpus, into a vocabulary and its audit."""
    input:
        raw=made_by("fetch_source"),
        corpus=made_by("clean_corpus"),
    pathvars:
        step="clean_corpus",
    priority: EARLY
    resources:
        mem_mb=2000,
        runtime=60,
