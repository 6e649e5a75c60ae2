"""Runs the tests. `cargo xtask blender --test` sets up what they need. Any arguments are those of `unittest`."""

import os
import sys
import unittest
from pathlib import Path

if __name__ == "__main__":
    arguments = ["run", "discover", "--buffer", "--start-directory", str(Path(__file__).parent), *sys.argv[1:]]
    result = unittest.main(module=None, argv=arguments, exit=False).result
    # Blender 4.2 as a module crashes in shutting down, once its own exporter has run. So it isn't shut down.
    os._exit(0 if result.wasSuccessful() and result.testsRun else 1)
