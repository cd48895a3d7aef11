"""From files to AllenNLP instances."""
