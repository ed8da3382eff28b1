"""The Python API for reading tables. It loads neither numba nor Snakemake to read one."""
