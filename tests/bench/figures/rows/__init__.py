"""Every row, by name."""
from . import features, network, others, paths, simulation, storage

DEFAULT_ROWS = [*network.ROWS, simulation.ROW, paths.ROW, storage.ROW]
ROWS = {row.name: row for row in [*DEFAULT_ROWS, *others.ROWS, *features.ROWS]}
