"""A module for each rule: rank the entries, draw them, and write the page."""
