"""Every kind of event. A test holds this list against the rules' source, and the templates against this list."""

from referee.rules.variants.registry import SPECIALS

_KINDS = """
accepted acquired armour_hit arranged assault banzai banzai_ends berserk berserk_charge blow bog boxed_attack broken
buttoned called_off calms cards caught_in_blast changes_letter combat_declared commissar concealed counterattack
crew_hit crew_killed crew_rally crewed critical dashes deal dealt deck_ends defiant demolition deployed design
destroyed discards draw dropped dud dummy encircled encirclement_ends endurance enters entrench fire fire_mission
flank_ends flanks ford founded freed gives_up group_gone guard handed_over helpless hero hit immobilised imposed
infiltration infiltration_declared keeps_letter leaves_trench left_behind lost magnetic_mine malfunction may_summon
mined mines_cleared mines_crossed mines_rushed mirage mishap morale_check moves new_sniper no_draw observation order
ordnance overrun overrun_declared paired panic passes pick_up placed position radio rally received refill rejected
removed repair result sandstorm seized shot shuffle smoke smoke_clears smoke_fired sniped sniper sniper_check
starshell starshell_ends stoppage storm stunned summoned summons surrenders terrain terrain_captured through_mines
to_hit transfer turn turned_back unbog uncrewed wire wire_lapses wire_removed withdraws wounded wounded_repair
"""
KINDS = frozenset(_KINDS.split()).union(*(special.news for special in SPECIALS.values()))
