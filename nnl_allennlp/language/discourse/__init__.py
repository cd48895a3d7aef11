"""What reaches across clauses and sentences: parts, references, fragments and their settings."""
