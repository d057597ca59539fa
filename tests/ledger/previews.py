from campaigns.actions.ledger import repairs


def preview(by, correct):
    """What a correction would change."""
    return repairs.make_if(by, correct, is_agreed=lambda _: False)
