"""One folder a study. The pipeline finds each by its study.py; studies do not import each other."""
