"""The certificate for the camera's page, which the table signs itself."""

import ipaddress
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from companion.files import replace_file

_LIFE = timedelta(days=800)  # Apple's devices refuse one of over 825 days


def keep_certificate(path: Path, addresses: Iterable[str]) -> None:
    """Leaves a key and its certificate at `path`. One that still holds stays, as phones remember having accepted it."""
    now = datetime.now(UTC)
    with suppress(OSError, ValueError, TypeError):
        kept = x509.load_pem_x509_certificate(content := path.read_bytes())
        fits = serialization.load_pem_private_key(content, None).public_key() == kept.public_key()
        if fits and now < kept.not_valid_after_utc:
            return
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Table Companion")
    names = [x509.DNSName("localhost"), *(x509.IPAddress(ipaddress.ip_address(each)) for each in addresses)]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    replace_file(path, secret + certificate.public_bytes(pem), mode=0o600)
