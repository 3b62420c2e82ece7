"""A small Mutants & Masterminds 2e fight tracker, with maneuvers and field battles."""
