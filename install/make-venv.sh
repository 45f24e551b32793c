#!/usr/bin/env bash
# Usage: make-venv.sh DIR PIP_ARGUMENT...
# Makes a venv that sees the system's picamera2 and lgpio, and installs into it while keeping the system's NumPy:
# picamera2's libraries are built against that one, and fail to import under any other.
set -euo pipefail

python=${SYSTEM_PYTHON:-/usr/bin/python3}
venv=$1
shift

"$python" -m venv --system-site-packages "$venv"
"$python" -c 'import numpy; print(f"numpy=={numpy.__version__}")' >"$venv/constraints.txt"
"$venv/bin/pip" install --quiet --no-cache-dir --prefer-binary --constraint "$venv/constraints.txt" "$@"
