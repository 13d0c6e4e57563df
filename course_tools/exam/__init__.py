"""Exam papers, each with its own numbers, and their key."""
