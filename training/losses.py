"""What the network is trained to do."""

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from .network import by_holder, by_slot, calls
from .tables import AT

Decisions = dict[str, Tensor]  # a row for each

# In points. Cards that are about this close in merit are the ones that must be ranked well.
_CLOSE = 1.0


def _surprise(logits: Tensor, happened: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, happened, reduction="none")


def _spread_of(errors: Tensor, weights: Tensor) -> Tensor:
    """Their variance: what all the choices in a deal have in common is the luck of that deal."""
    shares = weights / weights.sum(1, True)
    return (shares * (errors - (shares * errors).sum(1, True)).square()).sum(1)


def _win_loss(lead: Tensor, log_spread: Tensor, score: Tensor) -> Tensor:
    logits = (lead.detach() - 0.5) / log_spread.clamp(-2, 4).exp()
    return _surprise(logits, (score > 0).float())


def _card_losses(outputs: Tensor, seen: Decisions, tried: Tensor) -> dict[str, Tensor]:
    slots = seen["choice"].clamp(min=0).long()
    merits = by_slot(outputs, AT.merit).gather(1, slots)
    likely = (merits.detach() / _CLOSE).masked_fill(tried == 0, -1e4).softmax(1)
    takes = _surprise(by_slot(outputs, AT.takes_trick).gather(1, slots), seen["took_trick"])
    return {
        "merit": _spread_of(merits - seen["lead"], likely + 0.05 * tried),
        "trick": 0.2 * (takes * tried).sum(1),
    }


def _call_loss(outputs: Tensor, seen: Decisions, tried: Tensor) -> Tensor:
    places = seen["choice"].clamp(0, 5).long()[:, :, None].expand(-1, -1, 3)
    score, lead, log_spread = calls(outputs).gather(1, places).unbind(2)
    errors = (score - seen["score"] / AT.point_unit).square()
    errors = errors + 2 * (lead - seen["lead"] / AT.point_unit).square()
    errors = 0.5 * errors + 0.2 * _win_loss(AT.point_unit * lead, log_spread, seen["score"])
    return (errors * tried).sum(1)


def losses(outputs: Tensor, seen: Decisions) -> dict[str, Tensor]:
    is_card, is_call = seen["phase"] == AT.playing, seen["phase"] == AT.naming
    tried = (seen["choice"] >= 0).float()
    lead = seen["ahead"] + AT.point_unit * outputs[:, :, AT.outlook].mean(1)
    log_spread = outputs[:, :, AT.spread].mean(1)
    ruled_out = by_holder(seen["rows"], AT.may_hold) == 0
    holders = by_holder(outputs, AT.holder).masked_fill(ruled_out, -1e4)
    each = {name: loss * is_card for name, loss in _card_losses(outputs, seen, tried).items()} | {
        "outlook": 0.03 * (lead - seen["lead"][:, 0]).square() * ~is_call,
        "win": 0.3 * _win_loss(lead, log_spread, seen["score"][:, 0]) * ~is_call,
        "holders": 0.2
        * cross_entropy(holders, seen["holders"].long(), ignore_index=-1, reduction="none").sum(1),
        "call": _call_loss(outputs, seen, tried) * is_call,
    }
    return {name: loss.mean() for name, loss in each.items()}
