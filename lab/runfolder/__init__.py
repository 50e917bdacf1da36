"""Defines the files in which a trial is recorded. Nothing here touches a pool or judges anything."""
