"""Log formats, as tables. A new format is one row here, and one fixture."""

from lab.detect.formats import htcondor, lab, slurm

# The first row that matches a line wins.
ROWS = [*lab.ROWS, *htcondor.ROWS, *slurm.ROWS]
