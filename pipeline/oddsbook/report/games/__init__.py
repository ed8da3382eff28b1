"""The report's sections. A game has one if a module here, and a template, bear its name.

The module gives a `TITLE`, and `context(entries)`: the variables for the template.
"""
