"""What tests/bench/run runs: each published figure, measured beside its baseline."""
