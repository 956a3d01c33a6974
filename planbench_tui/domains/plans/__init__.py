"""A module for each family, whose `planned` gives a problem of any size its plan, without a search."""
