"""Derivations with a step that no rule grants, for a judge to be asked about. None asks it here."""
