"""Mail with odd headers and parts. Release 0.1.0 gave each the fingerprint and seed in odd_mail.json."""

import base64

from asn1crypto import cms

from tests.mail.written import FIELDS, LETTERS, REPORT, WROTE, alternative, mail, marked

PGP_SIGNED = (
    "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n{}\n"
    "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEBCgAdFiEE\n=Zx3a\n-----END PGP SIGNATURE-----\n"
)
MIXED = "Content-Type: multipart/mixed; boundary=b"


def smime(content_type, content):
    wrapper = cms.ContentInfo({"content_type": content_type, "content": content})
    fields = "Content-Type: application/pkcs7-mime; name=smime.p7m", "Content-Transfer-Encoding: base64"
    return mail(base64.encodebytes(wrapper.dump()), *fields, "Content-Disposition: attachment")


def signed(inner):
    held = {"content_type": "data", "content": inner}
    return smime(
        "signed_data", {"version": "v1", "digest_algorithms": [], "encap_content_info": held, "signer_infos": []}
    )


FIELD_SHAPES = [
    "Subject: =?utf-8?q?Sch=C3?=\n =?utf-8?q?=BCssel?= and =?x-unheard-of?b?TPxja2U=?=",
    "Subject: Re:   “Game”\t7 – Schüssel’s\n\tturn ",
    "Subject: =?iso-8859-1?q?Sch=C3=BCssel?= =?koi8-r?b?0NLJ18XU?=C:\\users ü 前",
    "Subject: =?utf-8*en?B?U2Now7xzc2Vs?=\nSubject: a second one",
    "Subject: =?utf-8?b?U2Now7w?= =?windows-874?b?5LfC?= =?broken",
    "SUBJECT:",
    "Date: Fri,  6 Mar 2026\n 10:00:00 +0000 (UTC)",
    "Date: yesterday",
    "Message-ID: bare@home.test",
    "Message-Id:\n <fol\n ded@home.test> (a comment)",
    "Message-ID: =?utf-8?q?=3Cencoded=40home=2Etest=3E?=",
    "In-Reply-To: Your message of Friday <3@c>\nReferences: <1@c>,<2@c> <3@c>",
    'To: "Ref, The" <Referee+K7@club.test>, friends: bob@x.test (Bob);\nCc: cy@x.test, bob@x.test',
    "To: undisclosed-recipients:;",
    "To: a@x.test; b@x.test;",
    "To: Smith, Bob <bob@x.test>,, <cy@x.test>\nTo: referee@localhost",
    "To: referee+k7@club.test <referee+k7@club.test>",
    "To: 'Referee' <referee@club.test>, \"bob@x.test\" <cy@x.test>",
    "To: referee@club.test, jörg@x.test\nCc: bob@müller.test, cy@xn--mller-kva.test",
    "Content-Type: TEXT/PLAIN; CHARSET=unknown-8bit",
    "Content-Type: text",
    "Content-Transfer-Encoding: Quoted-Printable ",
]
SENDERS = [
    "=?iso-8859-1?q?M=FCller=2C_Ann?= <ANN@Home.Test>",
    "Müller, Ann <ann@home.test>",
    "ann@home.test (Ann)",
    "Ann B. Lee <ann.o'lee+up=front@home.test>",
    "ann@home.test, bob@x.test",
    "Jörg <jörg@home.test>",
    "ann@müller.test",
    "<>",
]
ODD_MAIL = {
    **{path.stem: path.read_bytes() for path in LETTERS},
    **{f"field {number}": mail("accept=21\n", field) for number, field in enumerate(FIELD_SHAPES)},
    **{f"sender {number}": mail("accept\n", sender=sender) for number, sender in enumerate(SENDERS)},
    "raw Windows subject": b"From: ann@home.test\r\nSubject: Sch\xfcssel\x92s\r\n\r\naccept\r\n",
    "saved in an mbox": b"From ann@home.test Fri Mar  6 10:00:00 2026\n" + mail("accept"),
    "byte-order mark": b"\xef\xbb\xbf" + mail("accept"),
    "no gap after the headers": b"From: ann@home.test\naccept\n",
    "no last boundary": mail("--b\n\naccept\n--b\nContent-Type: image/png\n\nx", MIXED),
    "no boundary": mail("accept", MIXED),
    "attached mail": mail(f"--b\n\naccept\n--b\nContent-Type: message/rfc822\n\n{FIELDS}\nx\n--b--\n", MIXED),
    "unpadded base64": mail("YWNjZXB0IQ", "Content-Transfer-Encoding: base64"),
    "only a file": mail("eA==", "Content-Type: application/pdf", "Content-Transfer-Encoding: base64"),
    "S/MIME": signed(b"Content-Type: text/plain\r\n\r\naccept\r\n"),
    "PGP signed": mail(PGP_SIGNED.format("accept")),
    "PGP encrypted": mail("-----BEGIN PGP MESSAGE-----\n\nhQEMA=3D", "Content-Transfer-Encoding: quoted-printable"),
    "struck": mail("<s>decline</s><br>accept<div hidden>x</div>", "Content-Type: text/html"),
    "two versions": alternative("accept\nMy page <http://x.test>", 'accept<br><a href="http://x.test">My page</a>'),
    "sign-off": mail(f"accept\n\nCheers,\nAnn\n{WROTE}\n{marked(REPORT)}\nAcme Ltd"),
}
