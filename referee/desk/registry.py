"""Every mail command and every hook. Nothing takes part in the desk's work unless it is listed here."""

from referee.desk.club import (
    ladder_commands,
    ladder_results,
    open_challenges,
    ratings,
)
from referee.desk.club.other_games import results, wanted
from referee.desk.context import Context, Services
from referee.desk.dice import envelopes, history, parts, plots, recipients, reveal, rolls, slot_round
from referee.desk.games import (
    annulling,
    challenges,
    chat,
    disputes,
    invitations,
    private_notes,
    resign_draw,
    time_commands,
)
from referee.desk.games.stored_game import StoredGame
from referee.desk.guests import publishing, replay_notes, roles, substitutes, watchers
from referee.desk.hooks import Hooks, Scheduled
from referee.desk.host import announcements, digest, members
from referee.desk.host import commands as host
from referee.desk.host import ladder_commands as host_ladder
from referee.desk.intake.commands import CommandTable
from referee.desk.people import account, help, spellings
from referee.desk.tournaments import commands as tournaments
from referee.desk.tournaments import forfeits, mailed_formats, organising, rounds, squads
from referee.desk.tournaments import results as tournament_results
from referee.desk.upfront import (
    dyo_orders,
    game_type,
    match_reports,
    nagel,
    notation,
    rematch,
    rule_lookup,
    scenario_commands,
    scenario_library,
    undo,
)
from referee.desk.upfront.campaigns import commands as campaigns
from referee.desk.upfront.campaigns import flow
from referee.desk.upfront.lookups import cards, hints, rule_words, share_hand, table
from referee.store import club
from referee.store.database import LOBBY

# Where several commands fit a line, the first that applies is taken.
HANDLERS = (
    # Special cases. Each takes lines that the command in its comment would also fit.
    nagel.challenge_nagel,  # challenge
    ladder_commands.decline,  # decline, cancel
    ladder_commands.challenge_on_the_ladder,  # challenge, and the challenge to a campaign
    campaigns.for_a_battle,  # offer draw, claim, dispute turn, audit turn
    campaigns.resign_which,  # resign
    campaigns.challenge,  # challenge
    # Games
    dyo_orders.hand_in,
    dyo_orders.prices,
    chat.say,
    share_hand.share_hand,
    challenges.clock,
    challenges.house_rules,
    challenges.challenge,
    invitations.seed,
    invitations.accept,
    invitations.withdraw,
    resign_draw.resign,
    resign_draw.offer_draw,
    resign_draw.accept_draw,
    resign_draw.decline_draw,
    time_commands.claim,
    time_commands.vacation,
    disputes.audit_turn,
    disputes.dispute,
    disputes.go_on,
    disputes.void,
    undo.ask,
    undo.allow,
    undo.refuse,
    rematch.rematch,
    annulling.annul,
    annulling.refuse,
    # Guests of a game
    substitutes.substitute,
    substitutes.allow,
    substitutes.refuse,
    substitutes.take_seat,
    substitutes.refuse_seat,
    watchers.watchable,
    watchers.watch,
    watchers.unwatch,
    watchers.allow,
    watchers.refuse,
    replay_notes.comment,
    replay_notes.comment_as_guest,
    replay_notes.clear,
    replay_notes.commentator,
    publishing.allow,
    publishing.refuse,
    # The host and his deputies
    host.players,
    host.games,
    host.health,
    host.set_digest,
    mailed_formats.add,
    mailed_formats.remove,
    host.log,
    host.set_standing,
    host.forget,
    host.deputies,
    host.deputy,
    host.import_,
    host.announce,
    host.call_back,
    host.welcome,
    host.pause,
    host.resume,
    host.ruling,
    host.annul,
    host.substitute,
    host.release,
    host_ladder.show,
    host_ladder.export,
    host_ladder.place,
    host_ladder.remove,
    host_ladder.set_active,
    host_ladder.settle,
    host_ladder.keeper,
    host_ladder.propose,
    host_ladder.count,
    host.other,  # any other line that begins with the word
    # A person's own settings
    announcements.opt_out,
    account.name,
    account.form_of_mail,
    account.length_of_reports,
    account.stop,
    account.start,
    account.new_mark,
    account.change_address,
    # Campaigns
    campaigns.campaigns,
    campaigns.campaign,
    campaigns.roster,
    campaigns.resign_campaign,
    campaigns.resign_battle,
    # Look-ups
    scenario_commands.scenarios,
    scenario_commands.scenario,
    help.help_,
    help.how_to_play,
    help.games,
    help.status,
    match_reports.history,
    help.audit,
    rule_lookup.rule,
    rule_lookup.rule_in_words,
    rule_words.rule_by_word,
    cards.action_card,
    cards.personality_card,
    table.firepower,
    table.seen,
    table.replay,
    table.page,
    hints.hint,
    hints.allow_hints,
    hints.refuse_hints,
    private_notes.note,
    private_notes.notes,
    private_notes.clear_notes,
    # Dice and envelopes
    recipients.choose,
    rolls.roll,
    rolls.commit,
    reveal.reveal,
    plots.plot,
    parts.seal_parts,  # before the plain envelope, which fits its lines too
    parts.open_part,
    slot_round.open_whole,
    envelopes.seal,
    envelopes.open_,
    # The club
    ratings.ratings,
    ratings.record,
    ladder_commands.show,
    ladder_commands.history,
    ladder_commands.join,
    ladder_commands.leave,
    ladder_commands.inactive,
    ladder_commands.active,
    ladder_commands.challenge,
    ladder_commands.vote,
    ladder_commands.arbiter,
    history.record,  # of dice and envelopes
    open_challenges.seek,
    open_challenges.seeks,
    open_challenges.cancel,
    open_challenges.take,
    # Games played elsewhere
    results.report,
    results.unreadable,
    results.confirm,
    results.refuse,
    results.ratings,
    wanted.post,
    wanted.listing,
    wanted.take_down,
    wanted.answer,
    # Tournaments
    organising.create,
    organising.start,
    organising.cancel,
    organising.remove,
    organising.extend,
    organising.formats,
    tournaments.join,
    tournaments.withdraw,
    tournaments.again,
    squads.hand_in,
    squads.listed,
    tournaments.tournaments,
    tournaments.table,
    tournaments.lots,
    tournaments.show,  # takes any other words for a name
)

HOOKS = Hooks[Context, StoredGame](
    on_game_end=(
        flow.end_battle_with_campaign,
        ratings.rate,
        ladder_results.enter_result,
        open_challenges.reopen,
        tournament_results.enter_result,
    ),
    after_turn=(watchers.after_turn,),
    after_last_reports=(
        watchers.after_game,
        flow.after_battle,
    ),
    on_time_out=(substitutes.on_time_out, forfeits.on_time_out),
    before_ruling=(ladder_results.check_impartial,),
    after_resume=(flow.after_resume,),
    before_seat_change=(
        ladder_results.refuse_substitute,
        tournament_results.check_substitute,
    ),
    on_seat_change=(tournament_results.take_over,),
    on_annul=(
        flow.annul_battles,
        ratings.take_back,
        ladder_results.take_back,
        tournament_results.annul,
    ),
    after_lobby_mail=(scenario_library.tell_host,),
    on_forget=(
        members.erase_from_log,
        roles.forget,
        results.forget,
        wanted.forget,
        ratings.forget,
        ladder_results.forget,
        history.forget,
        open_challenges.forget,
        spellings.forget,
        tournament_results.forget,
    ),
    on_address_change=(
        ratings.change_address,
        ladder_results.change_address,
        open_challenges.change_address,
        tournament_results.change_address,
        members.change_address,
        roles.change_address,
        results.change_address,
        wanted.change_address,
    ),
    on_mail_lost=(history.mail_lost,),
    scheduled=(
        Scheduled("open envelopes", LOBBY, envelopes.any_due, envelopes.send_due),
        Scheduled("ladder deadlines", club.LANE, club.ladder_is_due, ladder_results.pass_time),
        Scheduled("tournaments", rounds.LANE, club.any_tournament_due, rounds.work),
        Scheduled("announcements", LOBBY, announcements.any_due, announcements.send_due),
        Scheduled("weekly digest", LOBBY, digest.is_due, digest.send),
    ),
)

COMMANDS = CommandTable(HANDLERS, notation.TERMS_BEGIN)
SERVICES = Services(COMMANDS, HOOKS, game_type, notation)
