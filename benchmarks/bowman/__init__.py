"""The four experiments of Bowman, Potts and Manning (2015)."""
