"""One reader for each format. Each gives `Draft`s, which `layout` makes into blocks."""
