"""Defines case files, loads them, and keeps the catalog."""
