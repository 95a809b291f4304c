"""Writes certificates for the totals that the searches have found. docs/certificates.md gives their rules."""
