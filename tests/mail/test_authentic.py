import base64
from datetime import UTC, datetime, timedelta

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from referee.mail.parse.sender_auth import MICROSOFT, key_names, signed, vouched
from tests.mail.written import mail

ANN, NOW = "ann@home.test", datetime(2025, 1, 1, tzinfo=UTC)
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
    assert signed(sign(raw), ANN, NOW, dns)
    assert signed(sign(sign(raw), b"relay.test"), ANN, NOW, dns)
    assert not signed(raw, ANN, NOW, dns)
    assert not signed(sign(raw, b"other.test"), ANN, NOW, dns)
    assert not signed(sign(raw) + b"resign\r\n", ANN, NOW, dns)
    assert not signed(sign(raw, length=True) + b"resign\r\n", ANN, NOW, dns)
    assert not signed(b"From: bob@home.test\r\n" + sign(raw), "bob@home.test", NOW, dns)


def test_a_missing_key_counts_as_unsigned():
    raw = sign(mail("pass\n"))
    assert key_names(raw, ANN) == {b"s._domainkey.home.test."}
    assert not signed(raw, ANN, NOW, lambda name, timeout=5: None)


def test_a_signature_that_has_expired_since_the_mail_came_holds(monkeypatch):
    def add_expiry(self, fields, *more, **named):
        fields = [field for field in fields if field[0] != b"t"]
        return gen_header(self, [(b"x", b"%d" % (NOW + timedelta(days=7)).timestamp()), *fields], *more, **named)

    gen_header = dkim.DKIM.gen_header
    monkeypatch.setattr(dkim.DKIM, "gen_header", add_expiry)
    raw = sign(mail("pass\n").replace(b"\n", b"\r\n"))
    assert not dkim.verify(raw, dnsfunc=dns)
    assert signed(raw, ANN, NOW, dns) and not signed(raw, ANN, NOW + timedelta(days=8), dns)


@pytest.mark.parametrize("verdict", ["pass", "fail"])
def test_results_split_over_several_headers(verdict):
    dkim_, spf = f"dkim={verdict} header.d=home.test", "spf=none smtp.mailfrom=ann@home.test"
    fastmail = [
        f"mx1.messagingengine.com; {each}" for each in ("x-ptr=pass", "bimi=none", "arc=none", f"{dkim_}; {spf}")
    ]
    icloud = ["bimi.icloud.com; bimi=none", "dmarc.icloud.com; dmarc=none", f"dkim.icloud.com; {dkim_}"]
    for provider, fields in {
        "messagingengine.com": fastmail,
        "icloud.com": [*icloud, f"spf.icloud.com; {spf}"],
    }.items():
        senders_own = f"mx.{provider}; dmarc=pass header.from=home.test; {spf}"
        assert vouched(results(*fields, senders_own), ANN, provider) is (verdict == "pass")


def test_mail_from_inside_the_same_microsoft_tenant():
    inside = "Authentication-Results: dkim=none (message not signed) header.d=none;dmarc=none header.from=home.test;"
    outside = "Authentication-Results: spf=fail smtp.mailfrom=home.test; dmarc=fail header.from=home.test"
    internal, anonymous = (f"X-MS-Exchange-Organization-AuthAs: {kind}" for kind in ("Internal", "Anonymous"))
    assert vouched(mail("pass", inside, internal), ANN, MICROSOFT)
    assert not vouched(mail("pass", inside, internal), ANN, "mx.club.test")
    for fields in ([inside], [inside, internal, anonymous], [outside, internal]):
        assert not vouched(mail("pass", *fields), ANN, MICROSOFT)
