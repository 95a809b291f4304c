"""Agents' transcripts, graded in the pipeline."""
