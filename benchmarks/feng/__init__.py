"""Tables 4 and 5 of Feng et al. 2020."""
