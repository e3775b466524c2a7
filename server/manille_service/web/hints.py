"""The screen that gives a hint from one hand."""

from manille import CardHint
from manille.questions.hint import read_hint

from .forms import form_values, show_form
from .visit import Visit

_HIDDEN_CARDS_SHOWN = 6


async def hint(visit: Visit) -> None:
    if "edit" in visit.typed or not visit.typed.keys() & {"hand", "sent"}:
        return show_form(visit)
    # The form asks "which card", so there a seat that is not on turn is a slip.
    asked = {"ask": "card"} if "sent" in visit.typed and "trump" in visit.options else {}
    question = visit.parsed(read_hint, **asked)
    view = question.view
    visit.show("hint.html", view=view, hint=None, **form_values(visit))
    advice = await visit.ask(question)
    # The next question is about the same hand, and so the same seat.
    visit.values["chosen"] |= {"seat": advice.seat.name.lower(), "leader": view.leader.name.lower()}
    chances = {
        (hand.seat, card): chance
        for hand in advice.hidden
        for card, chance in zip(hand.may, hand.chances, strict=True)
    }
    suit, ranks = advice.best.suit if isinstance(advice, CardHint) else None, view.rules.pack.ranks
    unseen = sorted(
        {card for _, card in chances},
        key=lambda card: (ranks.index(card.rank) - 2 * (card.suit in (suit, view.trump)), card),
    )
    hand = [card for card in view.hand if card not in view.played]
    visit.values |= {
        "hint": advice,
        "hand": hand,
        "chances": chances,
        "unseen": unseen[:_HIDDEN_CARDS_SHOWN],
    }
    return None
