from datetime import timedelta

from referee.daemon.runtime import now
from referee.store import downtime, key_values
from tests.daemon.tiny import until


def test_a_referee_that_was_set_up_years_ahead_reads_its_mail_once_the_date_is_right(site):
    with site.tx() as tx:
        for name in key_values.BEGAN, downtime.IN_TOUCH:
            key_values.put(tx.session, name, now() + timedelta(days=1000))
    ann = site.player("ann")
    ann.send("one")
    with site.serving():
        assert ann.expect(1) == ["1: one"]
        until(lambda: site.desk.events)
    with site.tx() as tx:
        assert key_values.moment(tx.session, downtime.IN_TOUCH) <= now()
        assert key_values.get(tx.session, downtime.WENT_BACK)
