use rule build_artefact as play_wordle with:
    """Play a user's strategy on every answer."""
    input:
        matrix=made_by("build_matrix"),
        check=made_by("check_openers"),
        code=made_by("fetch_source"),
    pathvars:
        step="play_wordle",
    resources:
        **pipeline.rules.with_code(mem_mb=2000, runtime=60),


use rule build_artefact as prove_wordle with:
    """Write a certificate for the totals that the search has proven."""
    input:
        matrix=made_by("build_matrix"),
        optimum=made_by("choose_optimum"),
    pathvars:
        step="prove_wordle",
    threads: threads_of
    resources:
        mem_mb=4000,
        runtime=240,


use rule build_artefact as value_openers with:
    """Find the values of the first moves, once for all agents."""
    input:
        matrix=made_by("build_matrix"),
    pathvars:
        step="value_openers",
    threads: threads_of
    resources:
        mem_mb=2000,
        runtime=240,


use rule build_artefact as grade_agent with:
    """Put an exact price on every move of one agent's games."""
    input:
        matrix=made_by("build_matrix"),
        openers=made_by("value_openers"),
        games=made_by("fetch_source"),
    pathvars:
        step="grade_agent",
    resources:
        mem_mb=2000,
        runtime=240,


use rule build_artefact as draw_wordle with:
    """Draw one list's figures."""
    input:
        openers=made_by("rank_openers"),
        arms=made_by("play_greedy", "apply_threshold", "play_wordle", "choose_optimum", "search_smallest_cap"),
        ordinary=made_by("play_ordinary"),
    output:
        figures("Wordle"),
    pathvars:
        step="draw_wordle",


use rule build_artefact as draw_agents with:
    """Draw the agents' regret by turn."""
    input:
        agents=made_by("grade_agent"),
    output:
        figures("Wordle"),
    pathvars:
        step="draw_agents",
