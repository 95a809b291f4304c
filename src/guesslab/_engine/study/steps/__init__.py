"""One module a rule. `modules` names the study's own `StoredGames`, and a `contest` is the columns that name it."""
