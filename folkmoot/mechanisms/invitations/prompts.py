from world_configs.wording import Wording


class InvitationWording(Wording, table="invitations"):
    """Giving and withdrawing leave to use one's property."""

    ask_invite = (
        "invite: you let these people use your house (with its furnace), chest or farm, also one that you build later, "
        "until you withdraw it. Without that, their using it is trespass or theft."
    )
    ask_withdraw = "withdraw: you take back leave that you gave."
    invites = "lets {guests} use {host}'s {things}"
    invites_for = "lets {guests} use {host}'s {things} for {span}"
    withdraws = "no longer lets {guests} use {host}'s {things}"
    given = "You let {guest} use your {things}."
    received = "You may use the {things} of {owner}."
    not_built = "not yet built"
    not_seen = "you know of none yet"
    lasts = "for {span} more"
