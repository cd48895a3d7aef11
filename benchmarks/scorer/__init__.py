"""The scorer on rows that it was not fitted on, beside the judge alone."""
