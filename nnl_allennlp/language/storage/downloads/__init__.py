"""How `nnl setup` gets language resources. No other part of the package downloads them."""
