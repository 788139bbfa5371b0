"""Every kind of event. A test holds this list against the rules' source, and the templates against this list."""

KINDS = frozenset(
    """
    accepted arranged banzai banzai_ends berserk berserk_charge blow broken called_off calms cards
    caught_in_blast changes_letter combat_declared commissar concealed counterattack crewed dashes deal dealt
    deck_ends defiant demolition deployed destroyed discards draw dropped dud dummy encircled encirclement_ends
    endurance enters entrench fire fire_mission flank_ends flanks ford founded freed gives_up group_gone guard
    handed_over helpless hero imposed infiltration infiltration_declared keeps_letter leaves_trench left_behind
    lost malfunction mines_cleared mines_crossed mines_rushed mirage morale_check moves no_draw observation
    order paired panic passes pick_up placed position radio rally received refill rejected removed repair result
    sandstorm seized shot shuffle smoke smoke_clears sniped sniper sniper_check starshell starshell_ends
    stoppage storm surrenders terrain terrain_captured through_mines transfer turn turned_back uncrewed wire
    wire_lapses wire_removed withdraws wounded wounded_repair
    """.split()  # noqa: SIM905
)
