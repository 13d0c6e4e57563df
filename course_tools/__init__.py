"""The `course` command. No notebook imports this package."""
