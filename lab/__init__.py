"""batchlab. Everything under `lab` is internal, apart from what docs/interfaces.md names."""
