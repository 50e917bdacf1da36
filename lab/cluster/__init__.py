"""Runs trials on the workers of a Dask cluster. Nothing else in batchlab imports Dask."""
