"""What words and phrases mean, and how two of them are related."""
