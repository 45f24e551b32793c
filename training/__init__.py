"""Draws pictures of dice and trains the reader's networks on them. Not part of the installed package."""
