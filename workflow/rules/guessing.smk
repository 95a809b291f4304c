use rule build_artefact as play_guessing with:
    """Play a user's strategy on every secret."""
    input:
        matrix=made_by("build_matrix"),
        check=made_by("check_openers"),
        code=made_by("fetch_source"),
    pathvars:
        step="play_guessing",
    resources:
        **pipeline.rules.with_code(mem_mb=2000, runtime=60),


use rule build_artefact as draw_guessing with:
    """Draw one game's figures."""
    input:
        openers=made_by("rank_openers"),
        arms=made_by("play_greedy", "apply_threshold", "play_guessing", "choose_optimum", "search_smallest_cap"),
        ordinary=made_by("play_ordinary"),
    output:
        figures("Guessing games"),
    pathvars:
        step="draw_guessing",
