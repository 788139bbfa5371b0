"""Two referees on one mailbox see each other's pieces, and one stops.

With the same keys, as after a restore or a copied state folder, the one that lacks the other's latest record stops.
With other keys and the same address, the one set up later stops. The elder saves a record to show that it runs.
"""

from collections.abc import Mapping

from referee.daemon.backup.pieces import PieceLabel
from referee.store.files import StoreError
from referee.store.journal.changes import CopyPosition


class OtherReferee(StoreError):
    """This referee must stop."""


def check_same_keys(own: Mapping[int, PieceLabel], position: CopyPosition, before: int | None = None) -> None:
    """`before` is the UID of a record just stored. Of two that were stored at once, the first stands."""
    for uid, label in own.items():
        if label.number > position.number and label.record not in position.attempts and (not before or uid < before):
            raise OtherReferee(
                "Another referee with the same keys has used this mailbox since this one last did, so this one stops. "
                "If the other still runs, leave it at that. If not, this state folder is out of date: get the key with "
                "`referee recovery-key`, and run `referee restore --from-mailbox` to a new folder."
            )


def is_elder(other: PieceLabel, ours: PieceLabel) -> bool:
    return (other.began, other.key) < (ours.began, ours.key)


def elder_is_running() -> OtherReferee:
    return OtherReferee(
        "Another referee, set up before this one, is running on this mailbox with the same address, so this one stops. "
        "Stop the other first, or give this one an address of its own."
    )
