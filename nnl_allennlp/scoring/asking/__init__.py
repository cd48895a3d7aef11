"""What to ask a judge about the edits that rules leave open, and how its verdicts become steps."""
