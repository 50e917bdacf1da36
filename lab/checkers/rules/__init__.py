"""The rules by which checkers read a run folder. A live trial uses them too, to know when a wait is pointless."""
