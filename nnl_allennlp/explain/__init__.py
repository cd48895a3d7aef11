"""Text, HTML and figures from a prediction."""
