"""Options that several commands share."""

from pathlib import Path

import click
from platformdirs import user_data_path

CAMERAS = "auto|pi|phone|none|INDEX|URL|VIDEO"

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("table-companion"),
    metavar="DIR",
    help="Where games, packs, pins and the calibration are kept. By default, in your own data folder.",
)
host_option = click.option("--host", default="0.0.0.0", show_default=True, metavar="H")
port_option = click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, metavar="N")
