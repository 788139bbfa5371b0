"""What does a report cost, beside working out the briefing that it is made from?

Run from the checkout: python -m bench.reports.
"""

import time
from dataclasses import replace
from statistics import median

from tests.reports.playing import REPORTS, match_reports, terms_of

GAMES = [("A", "german", "american"), ("B", "italian", "russian"), ("C", "british", "japanese")]


def main() -> None:
    for scenario, *nations in GAMES:
        briefing, sizes = [], []
        wording: dict[bool, list[float]] = {False: [], True: []}
        for match, report in match_reports(terms_of(scenario, *nations), seed=1):
            start = time.process_time()
            match.briefing(report.briefing.view.seat)
            briefing.append(time.process_time() - start)
            for full, times in wording.items():
                start = time.process_time()
                sizes.append(len(REPORTS.report(replace(report, full=full, new=True)).html.encode()))
                times.append(time.process_time() - start)
        brief_ms, full_ms, briefing_ms = (median(each) * 1000 for each in (*wording.values(), briefing))
        print(
            f"{scenario} {' v '.join(nations)}: {len(briefing)} reports, median {brief_ms:.1f} ms brief and "
            f"{full_ms:.1f} ms full, beside {briefing_ms:.1f} ms for the briefing; largest HTML {max(sizes) // 1000} KB"
        )


if __name__ == "__main__":
    main()
