use rule build_artefact as check_openers with:
    """Refuse bad lists and unknown openers early."""
    input:
        lists=made_by("clean_corpus"),
        reply=made_by("fetch_source"),
    pathvars:
        step="check_openers",
    priority: EARLY


use rule build_artefact as build_matrix with:
    """Score every guess against every answer."""
    input:
        lists=made_by("clean_corpus"),
        reply=made_by("fetch_source"),
        check=made_by("check_openers"),
    pathvars:
        step="build_matrix",
    resources:
        **pipeline.rules.with_code(mem_mb=4000, runtime=60),


use rule build_artefact as rank_openers with:
    """Measure every first guess."""
    input:
        matrix=made_by("build_matrix"),
    pathvars:
        step="rank_openers",
    resources:
        mem_mb=2000,
        runtime=10,


use rule build_artefact as play_greedy with:
    """Play the built-in strategies on every answer, at all thresholds of the heuristic at once."""
    input:
        matrix=made_by("build_matrix"),
        check=made_by("check_openers"),
    pathvars:
        step="play_greedy",
    resources:
        mem_mb=2000,
        runtime=60,


use rule build_artefact as apply_threshold with:
    """Write the built-in strategies' trees at one threshold, and replay them by the plain rules."""
    input:
        matrix=made_by("build_matrix"),
        games=made_by("play_greedy"),
    pathvars:
        step="apply_threshold",


use rule build_artefact as search_openers with:
    """Search the named openers, or a shortlist. If `shards` is above 1, only its likeliest."""
    input:
        matrix=made_by("build_matrix"),
        check=made_by("check_openers"),
    pathvars:
        step="search_openers",
    threads: threads_of
    resources:
        mem_mb=2000,
        runtime=240,


use rule build_artefact as search_shard with:
    """Prove one share of a long shortlist against the leaders' best."""
    input:
        matrix=made_by("build_matrix"),
        leaders=made_by("search_openers"),
    pathvars:
        step="search_shard",
    threads: threads_of
    resources:
        mem_mb=2000,
        runtime=240,


use rule build_artefact as choose_optimum with:
    """Gather the searches, and replay their trees by the plain rules."""
    input:
        matrix=made_by("build_matrix"),
        ranking=made_by("rank_openers"),
        searches=made_by("search_openers", "search_shard"),
    pathvars:
        step="choose_optimum",


use rule build_artefact as search_smallest_cap with:
    """Find the smallest cap that always suffices, and the best tree within it."""
    input:
        matrix=made_by("build_matrix"),
        check=made_by("check_openers"),
    pathvars:
        step="search_smallest_cap",
    threads: threads_of
    resources:
        mem_mb=2000,
        runtime=240,


use rule build_artefact as play_ordinary with:
    """Follow every game of a player who guesses any word that still fits."""
    input:
        matrix=made_by("build_matrix"),
        check=made_by("check_openers"),
        optimum=made_by("choose_optimum"),
    pathvars:
        step="play_ordinary",
    resources:
        mem_mb=2000,
        runtime=60,
