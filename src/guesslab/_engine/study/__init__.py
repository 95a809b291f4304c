"""What a study of guessing games is made of: its keys, artefacts, tables, figures and chapter."""
