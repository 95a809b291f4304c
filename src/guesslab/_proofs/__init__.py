"""Certificates: the prover that writes them, and the checker, which shares no code with any search."""
