"""One module a rule: read artefacts, call the game, write one artefact."""
