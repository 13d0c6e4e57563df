"""One module per method. Each computes and returns plain records; none draws or prints."""
