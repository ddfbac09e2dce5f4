"""Where things are on the computer that runs the tests."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("CENSUS_CLASSROOM_SHARED") or ROOT.parent / "shared").resolve()
CENSUS = SHARED / "data" / "census-2021"
REAL_FILES = [CENSUS, *(SHARED / "data" / name for name in ("place-names", "similar-places-2026"))]
HAS_REAL_DATA = CENSUS.is_dir()
# Port 0 cannot be listened on, so this refuses every connection.
NOWHERE = "http://127.0.0.1:0"
