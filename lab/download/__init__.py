"""Fetches from the sites of vendors, and checks what they have signed."""
