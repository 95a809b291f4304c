"""The rules that fetch and clean a corpus."""
