"""Input generation and timing for tools/bench."""
