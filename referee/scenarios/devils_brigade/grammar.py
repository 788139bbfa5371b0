"""Other words for the answers of Monte la Difensa."""

from referee.orders.grammar.forms import Forms
from referee.rules.model.questions import Choose

form = Forms()
form.synonyms(
    Choose,
    """feign/fake/pretend/bluff, feign/fake/false surrender, pretend to surrender, pretend to give up, white flag,
    surrender?""",
    answer="feign surrender",
)
form.synonyms(Choose, "fight, fight on/back, no surrender/trick, not/never surrender/feign/fake", answer="fight")
