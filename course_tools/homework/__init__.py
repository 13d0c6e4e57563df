"""Homework on top of nbgrader: each student's own numbers, a sandbox, and a file of marks."""
