"""What every study is built from: config fields, the planner, tables, verdicts and chapters."""
