"""One module a rule: read artefacts, call a game, write one artefact."""
