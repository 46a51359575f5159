"""Tools for teachers and for your own model. Lessons 00 to 06 import nothing from here."""
