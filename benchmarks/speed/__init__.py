"""Speed ratios, each measured side by side: `python -m benchmarks.speed DATA`."""
