"""Log formats, as tables. A new format is one row here, and one fixture."""

from lab.detect.formats import harmless, htcondor, lab, slurm, system

# The first row that matches a line wins.
ROWS = [*lab.ROWS, *htcondor.ROWS, *slurm.ROWS, *system.ROWS, *harmless.ROWS]
