"""Homework for a class: a worksheet with each student's own numbers, and its marking."""
