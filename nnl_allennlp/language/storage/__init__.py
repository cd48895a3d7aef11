"""What lives on disk: WordNet, downloads and the cache."""
