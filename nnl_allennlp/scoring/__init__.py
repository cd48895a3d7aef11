"""The questions put to a judge, the features of a claim, and the scorer that weighs them."""
