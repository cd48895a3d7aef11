"""The fragment of English behind the monotonicity corpus: words, syntax, edits and meaning."""
