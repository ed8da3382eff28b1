"""A release of the tables as a dataset, and the tools to check one and to compare two."""
