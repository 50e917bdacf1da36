"""Defines case files, and loads them."""
