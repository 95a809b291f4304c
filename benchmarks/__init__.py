"""Each kernel beside its peer or baseline, in one run: `make bench`."""
