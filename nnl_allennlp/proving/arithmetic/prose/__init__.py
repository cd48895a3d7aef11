"""Arithmetic on the figures of sentences, where no table says what each figure is."""
