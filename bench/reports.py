"""What does a report cost, beside working out the briefing that it is made from?

Run from the checkout: python -m bench.reports.
"""

import time
from statistics import median

from tests.reports.playing import REPORTS, match_reports, terms_of

GAMES = [("A", "german", "american"), ("B", "italian", "russian"), ("C", "british", "japanese")]


def main() -> None:
    for scenario, *nations in GAMES:
        briefing, wording, sizes = [], [], []
        for match, report in match_reports(terms_of(scenario, *nations), seed=1):
            start = time.process_time()
            match.briefing(report.briefing.view.seat)
            briefed = time.process_time()
            sizes.append(len(REPORTS.report(report).html.encode()))
            wording.append(time.process_time() - briefed)
            briefing.append(briefed - start)
        print(
            f"{scenario} {' v '.join(nations)}: {len(sizes)} reports, median {median(wording) * 1000:.1f} ms for both "
            f"parts, {median(wording) / median(briefing):.1f} times the briefing; largest HTML {max(sizes) // 1000} KB"
        )


if __name__ == "__main__":
    main()
