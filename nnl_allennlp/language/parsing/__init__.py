"""From text to dependency parses and binary trees."""
