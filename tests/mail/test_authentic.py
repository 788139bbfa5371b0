import base64

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from referee.mail.parse.sender_auth import MICROSOFT, signed, vouched
from tests.mail.written import mail

ANN = "ann@home.test"
KEY = rsa.generate_private_key(65537, 2048)
PEM = KEY.private_bytes(
    serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
)
DER = KEY.public_key().public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)


def results(*values):
    return mail("pass", *(f"Authentication-Results: {value}" for value in values))


@pytest.mark.parametrize(
    ("value", "trusted"),
    [
        ("mx.club.test; dmarc=pass (p=NONE) header.from=home.test", True),
        ("in2.mx.club.test 1;\n dkim=fail header.d=x.test; dkim=pass header.i=@Home.test", True),
        ('mx.club.test; spf=pass (ok (really)) smtp.mailfrom="ann@home.test"', True),
        ("mx.club.test; dmarc=pass header.from=other.test", False),
        ("mx.club.test; dmarc=pass", False),
        ("mx.club.test; dmarc=fail header.from=home.test", False),
        ("mx.club.test; dkim=pass header.d=other.test header.i=@home.test", False),
        ("mx.club.test; dkim=pass header.d=ome.test", False),
        ("mx.club.test; dkim=pass header.d=test", False),
        ("mx.club.test; spf=pass smtp.helo=home.test", False),
        ("mx.club.test; spf=fail (a (b); dmarc=pass header.from=home.test )", False),
        ('mx.club.test; spf=pass smtp.mailfrom="a; dmarc=pass header.from=home.test "@x.test', False),
        ("notmx.club.test; dmarc=pass header.from=home.test", False),
        ("dmarc=pass header.from=home.test", False),
    ],
)
def test_the_provider_must_pass_the_senders_domain(value, trusted):
    assert vouched(results(value), ANN, "mx.club.test") is trusted


def test_only_the_topmost_result_counts():
    good = "mx.club.test; dmarc=pass header.from=home.test"
    assert vouched(results(good, "mx.club.test; none"), ANN, "mx.club.test")
    assert not vouched(results("mx.club.test; none", good), ANN, "mx.club.test")
    assert not vouched(results(), ANN, "mx.club.test")
    assert not vouched(results(good), "bob@home.test", "mx.club.test")


def test_microsoft_names_no_server():
    value = "spf=none (sender IP is 192.0.2.1) smtp.mailfrom=x.test;dmarc=pass action=none header.from=home.test"
    assert vouched(results(value), ANN, MICROSOFT)
    assert not vouched(results(f"x.test; {value}"), ANN, MICROSOFT)


def dns(name, timeout=5):
    return b"v=DKIM1; k=rsa; p=" + base64.b64encode(DER)


def sign(raw, domain=b"home.test", **options):
    return dkim.sign(raw, b"s", domain, PEM, include_headers=[b"from"], **options) + raw


def test_a_signature_must_be_aligned_and_cover_the_whole_mail():
    raw = mail("pass\n").replace(b"\n", b"\r\n")
    assert signed(sign(raw), ANN, dns)
    assert signed(sign(sign(raw), b"relay.test"), ANN, dns)
    assert not signed(raw, ANN, dns)
    assert not signed(sign(raw, b"other.test"), ANN, dns)
    assert not signed(sign(raw) + b"resign\r\n", ANN, dns)
    assert not signed(sign(raw, length=True) + b"resign\r\n", ANN, dns)
    assert not signed(b"From: bob@home.test\r\n" + sign(raw), "bob@home.test", dns)


def test_a_failed_look_up_counts_as_unsigned():
    def down(name, timeout=5):
        raise TimeoutError

    assert not signed(sign(mail("pass\n")), ANN, down)
    assert not signed(sign(mail("pass\n")), ANN, lambda name, timeout=5: None)
