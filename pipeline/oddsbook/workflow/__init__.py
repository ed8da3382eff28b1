"""The jobs of a build, for the Snakefile to schedule, and the program that runs one."""
