"""The teacher learns from the trials, and the pupil from the teacher."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

LEGAL, MAY_HOLD = 12, 60  # inputs
MERIT, TAKES_TRICK, HOLDER, SUIT_CALL, NO_TRUMP_CALL, OUTLOOK, SPREAD = 0, 12, 24, 60, 63, 69, 70
NAMING, PLAYING, POINT_UNIT = 0, 2, 10


def by_slot(rows: Tensor, start: int) -> Tensor:
    return rows[:, :, start : start + 12].flatten(1)


def by_holder(rows: Tensor, start: int) -> Tensor:
    return torch.stack([by_slot(rows, start + 12 * seat) for seat in range(3)], 1)


def calls(outputs: Tensor) -> Tensor:
    others = outputs[:, :, NO_TRUMP_CALL : NO_TRUMP_CALL + 6].mean(1).view(-1, 2, 3)
    return torch.cat([outputs[:, :, SUIT_CALL : SUIT_CALL + 3], others], 1)


def surprise(logits: Tensor, happened: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, happened, reduction="none")


def spread_of(errors: Tensor, weights: Tensor) -> Tensor:
    """Their variance: what all the choices in a deal have in common is the luck of that deal."""
    shares = weights / weights.sum(1, True).clamp(min=1e-6)
    return (shares * (errors - (shares * errors).sum(1, True)).square()).sum(1)


def likely(merits: Tensor, among: Tensor) -> Tensor:
    return merits.detach().masked_fill(among == 0, -1e4).softmax(1) * among


def log_holders(outputs: Tensor, rows: Tensor) -> Tensor:
    ruled_out = by_holder(rows, MAY_HOLD) == 0
    return by_holder(outputs, HOLDER).masked_fill(ruled_out, -1e4).log_softmax(1)


def win_loss(lead: Tensor, log_spread: Tensor, score: Tensor) -> Tensor:
    return surprise((lead.detach() - 0.5) / log_spread.clamp(-2, 4).exp(), (score > 0).float())


def from_trials(outputs: Tensor, rows: Tensor, facts: Tensor) -> Tensor:
    choice, lead, score, took_trick = facts[:, :24].unflatten(1, (6, 4)).unbind(2)
    holders, phase, ahead = facts[:, 24:72], facts[:, 72], facts[:, 73]
    is_card, is_call, tried = phase == PLAYING, phase == NAMING, (choice >= 0).float()
    slots = choice.clamp(min=0).long()
    merits = by_slot(outputs, MERIT).gather(1, slots)
    takes = surprise(by_slot(outputs, TAKES_TRICK).gather(1, slots), took_trick)
    expected = ahead + POINT_UNIT * outputs[:, :, OUTLOOK].mean(1)
    holds = holders[:, None] == torch.arange(3, device=rows.device)[:, None]
    places = slots.clamp(max=5)[:, :, None].expand(-1, -1, 3)
    its_score, its_lead, its_spread = calls(outputs).gather(1, places).unbind(2)
    missed = its_score - score / POINT_UNIT
    call = 0.1 * missed.square() + (its_lead - lead / POINT_UNIT).square()
    call = call + 0.2 * win_loss(POINT_UNIT * its_lead, its_spread, score)
    ranking = spread_of(missed, likely(POINT_UNIT * its_score / 2, tried) + 0.05 * tried)
    parts = [
        spread_of(merits - lead, likely(merits, tried) + 0.05 * tried) * is_card,
        0.1 * (takes * tried).sum(1) * is_card,
        0.03 * (expected - lead[:, 0]).square() * ~is_call,
        0.3 * win_loss(expected, outputs[:, :, SPREAD].mean(1), score[:, 0]) * ~is_call,
        -0.2 * (log_holders(outputs, rows) * holds).sum((1, 2)),
        ((call * tried).sum(1) + 3 * ranking) * is_call,
    ]
    return torch.stack([part.mean() for part in parts])


def from_teacher(outputs: Tensor, taught: Tensor, rows: Tensor, facts: Tensor) -> Tensor:
    is_call, legal = facts[:, 72] == NAMING, by_slot(rows, LEGAL).float()
    merits, theirs = by_slot(outputs, MERIT), by_slot(taught, MERIT)
    weights = likely(2 * theirs, legal) + likely(2 * merits, legal) + 0.02 * legal
    best = torch.log_softmax((4 * merits).masked_fill(legal == 0, -1e4), 1)
    takes = surprise(by_slot(outputs, TAKES_TRICK), by_slot(taught, TAKES_TRICK).sigmoid())
    missed, holds = (outputs - taught).mean(1), log_holders(taught, rows).exp()
    miscalled = calls(outputs) - calls(taught)
    tried = (facts[:, :24:4, None] == torch.arange(6, device=rows.device)).any(1).float()
    ranking = spread_of(
        miscalled[:, :, 0], likely(5 * calls(taught)[:, :, 0], tried) + 0.05 * tried
    )
    parts = [
        spread_of(merits - theirs, weights) - 0.3 * (likely(4 * theirs, legal) * best).sum(1),
        0.03 * (takes * legal).sum(1),
        2 * missed[:, OUTLOOK].square() * ~is_call,
        0.1 * missed[:, SPREAD].square() * ~is_call,
        -0.1 * (log_holders(outputs, rows) * holds * by_holder(rows, MAY_HOLD)).sum((1, 2)),
        (0.5 * (miscalled.square().sum(2) * tried).sum(1) + 20 * ranking) * is_call,
    ]
    return torch.stack([part.mean() for part in parts])
