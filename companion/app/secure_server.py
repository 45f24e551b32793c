"""HTTPS, for the one page that needs it: browsers give a page the camera only in a secure context."""

import logging
import threading
from contextlib import suppress
from pathlib import Path

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from . import network
from .certificate import keep_certificate

log = logging.getLogger(__name__)

_CERTIFICATE_FILE = "camera.pem"
_ABOVE_HTTP = 363  # 80 has 443, and 8080 has 8443


class _Quiet(wsgi.Server):
    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Every browser hangs up on the certificate once, which is no news."""
        if level >= logging.ERROR:
            log.error("%s", msg, exc_info=traceback)


class SecureServer:
    """Serves at once. Raises `OSError` if the certificate cannot be kept."""

    def __init__(self, app: Flask, folder: Path, host: str, http_port: int) -> None:
        keep_certificate(pem := folder / _CERTIFICATE_FILE, network.local_addresses())
        self.port = _free_port(host, http_port + _ABOVE_HTTP)
        self._server = _Quiet((host, self.port), app, numthreads=4, timeout=5, shutdown_timeout=1)
        self._server.max_request_header_size = 16_384
        self._server.ssl_adapter = BuiltinSSLAdapter(str(pem), str(pem))
        self._server.prepare()
        threading.Thread(target=self._server.serve, name="https", daemon=True).start()

    def close(self) -> None:
        self._server.stop()


def _free_port(host: str, wanted: int) -> int:
    """The same at every start if it can be, so that the phone finds its way back."""
    with suppress(OSError, OverflowError), network.listen(host, wanted):
        return wanted
    with network.listen(host, 0) as probe:
        return int(probe.getsockname()[1])
