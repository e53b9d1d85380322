# Rokade's sentences in English, in Fluent (https://projectfluent.org).
#
# To add a language, copy this file to one named by its code, and translate it. A piece with its
# square, such as $piece or $victim, comes as a whole phrase. $role is always one of pawn, knight,
# bishop, rook, queen and king, to select by.

## The language

# The codes of the system's languages that this one serves.
language-codes = en
# english, norwegian or figurine
language-letters = english
# For pawn, knight, bishop, rook, queen and king, on a board without colours.
board-letters = PNBRQK
decimal-mark = .
percent = { $number }%
list-and = { $first } and { $last }
list-or = { $first } or { $last }
small-number = { $number ->
    [1] one
    [2] two
    [3] three
    [4] four
    [5] five
   *[other] { $number }
}

## Sides and pieces

white = White
black = Black
pawn = pawn
    .the = the pawn
    .a = a pawn
    .free = a free pawn
    .no = no pawn
    .several = pawns
knight = knight
    .the = the knight
    .a = a knight
    .free = a free knight
    .no = no knight
    .several = knights
bishop = bishop
    .the = the bishop
    .a = a bishop
    .free = a free bishop
    .no = no bishop
    .several = bishops
rook = rook
    .the = the rook
    .a = a rook
    .free = a free rook
    .no = no rook
    .several = rooks
queen = queen
    .the = the queen
    .a = a queen
    .free = a free queen
    .no = no queen
    .several = queens
king = king
    .the = the king
    .a = a king
    .free = a free king
    .no = no king
    .several = kings
piece-on = { $piece } on { $square }
pieces = { $count } { $pieces }

## Moves in words

move-castles = castles
move-en-passant = pawn { $from } takes en passant on { $to }
move-takes = { $piece } { $from } takes { $victim }
move-goes = { $piece } { $from } to { $to }
move-promotes = { $move }, becoming { $piece }

## The end of a game

end-checkmate = { $side } wins by checkmate
end-resignation = { $side } wins by resignation
end-agreement = Draw by agreement
end-stalemate = Draw by stalemate: the side to move is not in check and has no legal move
end-repetition = Draw by repetition: the same position has occurred three times
end-fifty-moves = Draw by the fifty-move rule: 50 moves each with no capture or pawn move
end-insufficient-material = Draw by insufficient material: neither side can ever mate

## Moves that are refused

refused-unreadable = { $text } is not a move; write it like e2e4, Nf3, exd5, e8=Q or O-O
refused-unreadable-uci = { $text } is not a move; write it like e2e4 or e7e8q
refused-illegal = { $text } is illegal: { $reason }
refused-ambiguous = { $text } is ambiguous: { $reason }
refused-too-long = a game may have at most { $limit } plies
refused-in-list = move { $number } of the list: { $cause }
how-it-moves = { $role ->
    [pawn] a pawn steps one square ahead, or two from its starting rank, and captures one square diagonally ahead
    [knight] a knight moves one square one way and two at right angles
    [bishop] a bishop moves diagonally
    [rook] a rook moves along ranks and files
    [queen] a queen moves along ranks, files and diagonals
   *[king] a king steps one square
}
illegal-empty-square = there is no piece on { $square }
illegal-wrong-side = { $piece } is { $owner }'s, and it is { $turn }'s turn
illegal-no-movement = { $piece } has to go to another square
illegal-not-its-move = { $piece } cannot reach { $to }: { $rule }
illegal-blocked = { $piece } cannot reach { $to }: { $blocker } is in the way
illegal-own-piece = { $piece } cannot take { $victim }, which is on its own side
illegal-pawn-backward = the pawn on { $from } cannot go to { $to }: a pawn never moves backward
illegal-pawn-straight = the pawn on { $from } cannot take { $victim }: a pawn captures only diagonally
illegal-pawn-double-step = the pawn on { $from } cannot go to { $to }: a pawn steps two only from its starting rank
illegal-pawn-diagonal = the pawn on { $from } goes diagonally only to capture, and { $to } is empty
illegal-en-passant-lapsed = the right to take the pawn on { $square } en passant has lapsed: it lasts for one move only
illegal-no-en-passant = the pawn on { $square } cannot be taken en passant: it has not just stepped two squares
illegal-missing-promotion = a pawn that reaches { $square } must become a queen, rook, bishop or knight: say which
illegal-wrong-promotion = a pawn may become a queen, rook, bishop or knight, but not { $piece }
illegal-needless-promotion = { $piece } cannot promote on { $to }: only a pawn does, and only on the last rank
illegal-pinned = { $piece } is pinned: moving it would expose the king on { $king } to { $attacker }
illegal-en-passant-exposes = taking en passant would expose the king on { $king } to { $attacker }
illegal-unanswered-check = the king on { $king } is in check from { $attacker }, and this move leaves it in check
illegal-into-check = the king would be in check on { $to }, from { $attacker }
illegal-no-such-piece = { $side } has { $none }
illegal-none-on-square = { $side } has { $none } on { $square }
illegal-none-on-file = { $side } has { $none } on the { $file } file
illegal-none-on-rank = { $side } has { $none } on rank { $rank }
illegal-none-reaches = { $none } of { $side }'s can reach { $to }: { $rule }
illegal-nothing-to-take = there is nothing to take on { $square }
illegal-king-leap = the king steps only one square; to castle, type O-O or O-O-O
illegal-ambiguous = it could mean { $choices }
illegal-choice = { $piece } (type { $move })
illegal-game-over = the game is over. { $ending }
illegal-castling = cannot castle: { $reason }
castling-king-moved = the king has moved
castling-rook-moved = the rook has moved from { $square }
castling-rook-has-moved = the rook on { $square } has moved before
castling-rook-taken = the rook on { $square } has been taken
castling-no-rook = there is no rook on that side of the king
castling-no-right = the right is gone, so the king or the rook on { $square } has moved
castling-obstacle = { $piece } is in the way
castling-in-check = the king is in check from { $attacker }
castling-crosses-attack = the king would cross { $square }, which { $attacker } attacks
castling-lands-in-check = the king would land on { $square }, which { $attacker } attacks

## Positions that are refused or mended

fen-field-count = a FEN has 4 to 6 fields (pieces, turn, castling, en passant, two counters), not { $count }
fen-rank-count = a FEN has 8 ranks separated by '/', not { $count }
fen-rank-length = rank { $rank } of the FEN has { $count } squares, not 8
fen-piece = { $text } in the FEN is neither a piece nor a digit from 1 to 8
fen-turn = the FEN's side to move is { $text }, not w or b
fen-castling = the FEN's castling field is { $text }, not '-' or up to four of KQkq and rook files
fen-en-passant = the FEN's en passant field is { $text }, not '-' or a square
fen-halfmove-clock = the FEN's half-move clock is { $text }, not a whole number from 0 to { $limit }
fen-move-number = the FEN's move number is { $text }, not a whole number from 0 to { $limit }
fen-no-king = { $side } has no king
fen-several-kings = { $side } has more than one king
fen-too-many-pieces = { $side } has { $count } pieces, and a side has at most { $limit }
fen-pawn-on-back-rank = a pawn stands on { $square }, and pawns never stand on the first or last rank
fen-king-can-be-taken = { $side } is in check but it is not { $side }'s turn, so the king could be taken
fen-dropped-castling = ignoring the right to castle with { $rook }: king or rook is not in place
fen-dropped-en-passant = ignoring the en passant square { $square }: no pawn can just have skipped it

## Files, and the games in them

file-unusable = cannot use { $file }: { $cause }
file-unreadable = cannot read { $file }: { $cause }
file-unwritable = cannot write { $file }: { $cause }
file-missing = there is no such file or folder
file-exists = it exists already; choose a new name
file-is-folder = it is a folder
file-forbidden = permission is denied
file-not-text = it is not PGN text; unpack it if it is compressed, or save it as UTF-8
file-disk-full = the disk is full
file-is-dash = this is not written to standard output; name a file
file-named-twice = it is named for both the page and the PGN
file-no-game = it holds no game
file-last-game = its last game is number { $number }
file-first-game = using the first game of { $file }; --game picks another
file-no-such-move = for this game --at goes from { $first } to { $last }, not { $wanted }
game-name = game { $number }
game-name-in-file = { $file }, game { $number }
pgn-bad-game = { $game }, line { $line }: { $cause }
pgn-left-out = { $message }; it is left out of the output
pgn-bad-variation = { $game }, line { $line }: a variation is kept only as a comment: { $cause }
pgn-two-results = { $game }: it has two results, { $kept } and { $dropped }; using { $kept }
pgn-other-result = The result was also given as { $dropped }.
pgn-no-end-marker = { $game }: its moves stop without a result, so some may be missing
pgn-may-be-truncated = The moves stopped here without a result, so some may be missing.
pgn-pawn-or-knight = { $text } could be a pawn's move or, in Dutch, a knight's; write it with N, or with no letter
pgn-variant = it is a game of { $name }, and Rokade plays only standard chess and Chess960
pgn-fen = its FEN tag cannot be used: { $cause }
pgn-move = { $side }'s move { $number }: { $cause }
pgn-loose-letter = { $text } could be one move, or a sign and a move; take the space away, or the letter
pgn-tag = { $text } is not a tag; write it like [White "Carlsen, Magnus"]
pgn-number-goes-back = its move numbers go back to { $number }; correct the number, or put a result between two games
pgn-number-jumps = its move numbers jump to { $written } where { $due } is due; a move is missing, or a comment is not closed
pgn-null-move-in-check = a null move cannot answer a check
pgn-early-variation = a '(' begins a variation, but there is no move before it to replace
pgn-unopened-variation = a ')' has no '(' before it
pgn-unclosed-variation = a variation's '(' is never closed
pgn-unopened-comment = a '{"}"}' closes no comment; a comment cannot hold another
pgn-unclosed-comment = a comment's '{"{"}' is never closed
pgn-too-deep = its variations are nested more than { $limit } deep
pgn-too-many-megabytes = it is longer than the limit of { $limit } MB
pgn-too-many-tokens = it has more than the limit of { $limit } moves, numbers, signs and comments

## Scores

score-won = won
score-lost = lost
standing-lead = { $score } for { $side }
standing-won = { $side } has a won game
standing-mates = { $side } mates in { $moves }
standing-mated = { $side } has given mate

## What a line leads to. These follow "allows", "misses" and "threatens".

gain-mate = mate in { $moves }
gain-back-rank-mate = a back-rank mate in { $moves }
gain-smothered-mate = a smothered mate in { $moves }
gain-stalemate = a stalemate
gain-repetition = a draw by repetition
gain-fifty-moves = a draw by the fifty-move rule
gain-insufficient-material = a draw, with too little left to mate
gain-perpetual-check = a perpetual check
gain-trade = { $taken } for { $given }
motif-winning-capture = a winning capture: { $taker } takes { $victim }
motif-fork = a fork: { $by } attacks both { $first } and { $second }
motif-pin = a pin: { $by } pins { $front } to { $behind }
motif-pinned-defender = a use of a pin: { $defender } is pinned to its king, and cannot take on { $square }
motif-skewer = a skewer: { $by } attacks { $front }, and wins { $behind } behind it
motif-discovered-attack = a discovered attack: { $by } uncovers { $uncovered }, which wins { $target }
motif-discovered-check = a discovered check: { $by } uncovers a check from { $uncovered }
motif-double-check = a double check, from { $by } and { $uncovered }
motif-trapped-piece = a trap: { $victim } has no safe square
motif-capturing-defender = the capture of a defender: with { $defender } gone, { $square } is not guarded well enough
motif-deflection = a deflection: { $defender } is drawn away from guarding { $square }
motif-attraction = an attraction: { $piece } is lured to { $square }, and attacked there
motif-in-between-move = an in-between move: { $piece } goes to { $to } before the recapture on { $square }
motif-promotion = a promotion on { $square }

## Why a move is bad. These follow "it".

reason-allows = allows { $gain }
reason-misses = misses { $gain }
reason-ignores = ignores a threat, and { $reason }
reason-undefended = leaves { $victim } undefended
reason-lets-take = lets { $taker } take { $victim }
reason-loses = loses { $material } after { $line }
reason-and = { $first }, and { $second }
reason-could-win = { $reason }, which could win { $material }
sequel-sure = loses { $material }
sequel-likely = could cost { $material }
reason-misses-material = misses winning { $material }
reason-likely-loses = runs into threats that could cost { $material }, as after { $line }
reason-misses-likely-material = misses strong threats, which could win { $material }
reason-stalemates = gives stalemate, which is a draw
reason-repeats = repeats the position a third time, which is a draw
reason-only-repetition = throws the win away, and leaves nothing better than repeating moves
reason-fifty-moves = lets the fifty-move rule draw the game
reason-insufficient-material = leaves too little material to mate, which is a draw
reason-won-to-drawn = turns a won ending into a drawn one
reason-won-to-lost = turns a won ending into a lost one
reason-drawn-to-lost = turns a drawn ending into a lost one
reason-won-to-worse = throws away a won ending
reason-to-worse = leads to a worse ending
reason-to-drawn = leads to an ending that is only drawn
reason-to-lost = leads to a lost ending
weakness-king-in-the-open = leaves { $side }'s king out in the open
    .missed = misses a chance to bring { $side }'s king out into the open
weakness-king-attacked = lets the enemy's pieces gather against { $side }'s king
    .missed = misses a chance to attack { $side }'s king
weakness-king-hunted = lets { $side }'s king be chased with checks
    .missed = misses a chance to chase { $side }'s king with checks
weakness-shelter = costs { $side }'s king part of its pawn shelter
weakness-no-castling = leaves { $side }'s king in the middle, unable to castle
weakness-uncastled = leaves { $side }'s king in the middle, when it was time to castle
weakness-idle-king = leaves { $side }'s king idle, when it should head for the centre
weakness-bad-exchange = starts an exchange on { $square } that helps the opponent
weakness-wrong-capture = takes on { $square } with the wrong piece
weakness-threat = allows a strong move that { $threat }
    .missed = misses a strong move that { $threat }
weakness-attack = allows an attack
    .missed = misses an attack
weakness-combination = allows a combination that wins material
    .missed = misses a combination that wins material
weakness-promotion = lets a pawn run through and promote on { $square }
    .missed = misses a pawn's run to promote on { $square }
weakness-race = allows a pawn race in which both sides promote
    .missed = misses a pawn race in which both sides promote
weakness-uprooting = allows a check that keeps { $side } from castling
    .missed = misses a check that keeps { $side } from castling
weakness-sacrifice = allows a strong sacrifice on { $square }
    .missed = misses a strong sacrifice on { $square }
weakness-exchange = allows an exchange on { $square } that helps the opponent
    .missed = misses a good exchange on { $square }
weakness-doubling = allows an exchange on { $square } that doubles { $side }'s pawns
    .missed = misses an exchange on { $square } that doubles { $side }'s pawns
weakness-capture = lets the opponent take { $piece } to advantage
    .missed = misses the moment to take { $piece }
weakness-check = allows a strong check
    .missed = misses a strong check
weakness-pawn-break = allows a strong pawn break on { $square }
    .missed = misses a strong pawn break on { $square }
weakness-bishop-pair = leaves only { $side } with the pair of bishops
weakness-traded-off = lets the { $pieces } come off, when it was better to keep them
    .missed = misses a chance to trade the { $pieces } off
weakness-driven-away = lets { $by } drive { $piece } away
    .missed = misses a chance to drive { $piece } away with { $by }
weakness-rook-on-seventh = lets a rook reach its seventh rank, on { $square }
    .missed = misses a chance to get a rook to its seventh rank, on { $square }
weakness-shut-in = leaves { $piece } shut in, with no safe move
weakness-passed-pawn = lets { $side } get a passed pawn to { $square }
    .missed = misses a chance to get a passed pawn to { $square }
threat-mate = threatens mate
threat-tactic = threatens { $motif }
threat-piece = threatens { $piece }
follow-up = { $reason }; { $move } { $threat }
    .missed = { $reason }; the better move { $threat }
    .missed-next = { $reason }; the better move's follow-up { $threat }
reason-also = { $first }; it also { $second }

## Verdicts on moves

inaccuracy = An inaccuracy
    .count = { $count ->
        [one] 1 inaccuracy
       *[other] { $count } inaccuracies
    }
mistake = A mistake
    .count = { $count ->
        [one] 1 mistake
       *[other] { $count } mistakes
    }
blunder = A blunder
    .count = { $count ->
        [one] 1 blunder
       *[other] { $count } blunders
    }
verdict = { $judgement }: it { $reason }.
    .with-line = { $judgement }: it { $reason } ({ $line }).
verdict-also = It also { $reason }.
    .with-line = It also { $reason } ({ $line }).
verdict-without-reason = { $judgement }, in view of { $line }.
verdict-threatened-mate = That mate was already threatened.
swing = { $side }'s chances go from { $before } to { $after }.
swing-still-winning = { $side } is still winning.
swing-already-losing = { $side } was losing already.
better = Better is { $line } ({ $standing }).
better-move = Better is { $move }.
merit-sacrifice = A sound sacrifice of { $piece }.
merit-only-move = The only good move: any other would be a blunder.
merit-punishes = Well seen: it punishes the last move, and { $idea }.

## What a move is for. These follow "it".

idea = It { $idea }.
idea-with-line = It { $idea } ({ $line }).
idea-mates = gives mate
idea-forces = forces { $gain }
idea-takes = takes { $victim }
idea-wins = wins { $material }
idea-likely-wins = makes threats that could win { $material }
idea-wins-by = wins material by { $gain }
idea-threatens = threatens { $gain }
idea-threatens-to-take = threatens to take { $victim }
idea-threatens-to-win = threatens to win { $material }
idea-takes-back = takes back, and removes { $victim }
idea-stops-mate = stops a threat of mate
idea-answers-check = answers the check
idea-saves = sees to { $piece }, which was in danger
idea-trades = trades off { $victim }
idea-castles = brings the king to safety, and the rook towards the middle
idea-develops = brings { $piece } into play
idea-claims-centre = fights for the centre
idea-pushes-passed-pawn = takes a passed pawn nearer to promotion
idea-activates-king = brings the king towards the centre, where it is safe with the queen gone
idea-gains-squares = gives { $piece } more squares to go to
idea-leads = could lead to play like this

## rokade review

review-title = { $game }: { $white } - { $black }, { $result }
review-no-moves = It has no moves.
review-side = { $accuracy } accuracy; { $faults }
review-side-idle = no moves
review-best-moments = Best moments
review-progress = {"{"}wide_bar{"}"} {"{"}percent{"}"}%, {"{"}eta_precise{"}"} left: {"{"}msg{"}"}
review-interrupted = interrupted; this covers only the games that were finished
review-no-such-player = none of the games that were read has a player called { $name }. The names are: { $names }
review-more-names = { $names }, and { $count } more
review-page-written = The page is in { $file }.
chart-even = even
chart-move = move

## A player's summary

games = { $count ->
    [one] 1 game
   *[other] { $count } games
}
times = { $count ->
    [one] once
   *[other] { $count } times
}
results = { $won } won, { $drawn } drawn, { $lost } lost
summary-title = { $name }: { $games } ({ $results })
summary-faults = In { $moves ->
    [one] 1 move
   *[other] { $moves } moves
}: { $faults }.
summary-duplicates = { $count ->
    [one] One copy of a game was left out.
   *[other] { $count } copies of games were left out.
}
summary-accuracy = Accuracy
summary-all = In all
summary-as = As { $side }
summary-opening = Opening
summary-middlegame = Middlegame
summary-endgame = Endgame
summary-over-time = Accuracy over time
summary-dates = { $first } to { $last }
summary-places = Games { $first } to { $last }
summary-allowed = Most often allowed
summary-missed = Most often missed
summary-example = { $game }: { $move } { $reason }.
summary-openings = Openings
summary-opening-as = { $opening }, as { $side }
summary-repeated = Wrong moves played more than once
summary-repeated-example = As in { $game }. { $verdict } { $better }
summary-hurry = In a hurry
summary-hurried-blunders = Blunders
summary-hurried-moves = All moves
summary-share = { $part } of { $whole }
summary-hurry-meaning = That is with under a tenth of the starting time left, or in under a two-hundredth of it.
theme-hanging-piece = Hanging piece
theme-fork = Fork
theme-pin = Pin
theme-skewer = Skewer
theme-discovered-attack = Discovered attack
theme-double-check = Double check
theme-trapped-piece = Trapped piece
theme-capturing-defender = Capturing the defender
theme-deflection = Deflection
theme-attraction = Attraction
theme-intermezzo = In-between move
theme-promotion = Promotion
theme-back-rank-mate = Back-rank mate
theme-smothered-mate = Smothered mate

## The page. Its script fills in the words that stand between < and >.

page =
    .title = Review by Rokade
    .needsScript = This page needs JavaScript.
    .summary = Summary
    .games = Games
    .game = Game
    .practice = Practice
    .board = Board
    .moves = Moves
    .chart = White's winning chances
    .timeline = Accuracy, game by game
    .accuracy = Accuracy
    .blunders = Blunders
    .result = Result
    .start = The starting position
    .first = To the start
    .previous = One move back
    .next = One move on
    .last = To the end
    .flip = Turn the board
    .nextFault = Next mistake
    .showBetter = Show the better line
    .showReply = Show the reply
    .back = Back to the game
    .betterLine = The better line
    .replyLine = The reply
    .played = Played
    .better = Better
    .threat = Threat
    .keys = Keys: ← and → step, N goes to the next mistake, B into the better line, R into the reply, Esc back, and F turns the board.
    .task = <side> to move. In the game, <move> was played. Find a better move.
    .howToMove = Choose a piece, and then its square. By keyboard, use the arrow keys and Enter.
    .right = Right: <move> is a good move.
    .rightButBest = Right: <move> is good enough. Rokade would play <best>.
    .illegal = That move is not legal.
    .answer = The answer is <move>.
    .comesBack = This one will come back.
    .retry = Try again
    .reveal = Show the answer
    .nextPuzzle = Next
    .seeGame = See it in the game
    .promote = Promote to
    .progress = Solved: <solved> of <all>. To try again: <missed>.
    .allSolved = You have solved them all.
    .startOver = Start over
    .empty = empty
page-piece = { $role ->
   *[other] { $side } { $piece }
}

## rokade analyse and rokade explain

analyse-turn = { $side } to move. Scores and chances are White's.
# The columns end at these places.
analyse-heading = depth   score   win draw loss   line
analyse-best = Best move: { $move } ({ $score })
analyse-terms = As it stands: material { $material }, positional { $positional }
explain-legal = { $move } ({ $uci }) is legal
explain-topic = For the rule, run: rokade rules { $topic }

## rokade play

# The first word of each command is the one that is suggested. Those of all languages are understood.
command =
    .moves = moves
    .hint = hint
    .why = why
    .undo = undo
    .board = board
    .flip = flip
    .history = history, list
    .fen = fen
    .coach = coach
    .rules = rules
    .save = save
    .draw = draw
    .resign = resign
    .quit = quit, exit
    .help = help, ?
    .on = on
    .off = off
    .yes = yes, y
    .no = no, n
play-help =
    Type a move, such as e4, Nf3, Sf3, e2e4 or O-O. To promote, add the piece: e8=Q.
      moves      list your legal moves; 'moves g1' lists those of one piece
      hint       suggest a move, and say why
      why        say what Rokade's last move was for
      undo       take back your last move
      board      show the board again
      flip       see it from the other side
      history    list the moves so far
      fen        give the position as FEN
      coach      switch warnings of blunders on or off
      rules      explain the rules; 'rules castling' explains one
      save FILE  save the game to a new file, and keep it saved there
      draw       offer a draw
      resign     give up
      quit       leave the game unfinished
play-welcome = You are { $side }, against Rokade at level { $elo }. Type a move such as e4, or 'help'.
play-prompt = Your move:
play-prompt-in-check = Your move (you are in check):
play-reply = Rokade plays { $move }.
play-material = Material: White { $white }, Black { $black } ({ $lead })
play-material-level = level
play-material-lead = { $side } is { $lead } ahead
play-or-help = { $error }, or type 'help'.
play-did-you-mean = { $error }; did you mean '{ $word }'?
play-topic = { $error }. For the rule, type 'rules { $topic }'.
play-nothing-to-undo = You have no move to take back.
play-no-history = No move has been played.
play-name-square = Name a square, as in 'moves g1'.
play-piece-stuck = { $piece } has no legal move.
play-no-piece = You have no piece on { $square }.
play-hint = Try { $move }.
play-why = Rokade played { $move }.
play-why-blunder = But it is a blunder; type 'hint' if you cannot see why.
play-why-too-early = Rokade has not moved yet.
play-coach-on = The coach is on, and will warn you of blunders.
play-coach-off = The coach is off.
play-warning = Coach: { $move }? { $verdict }
play-take-back = Take it back? [Y/n]
play-yes-or-no = Answer yes or no.
play-draw-too-early = Rokade declines the draw: it wants to play at least { $moves } moves.
play-draw-declined = Rokade declines the draw: it thinks that it stands better.
play-look-back = Your play: { $summary }.
play-name-file = Name a new file, as in 'save game.pgn'.
play-save-as = To save the game, name a new file. Or press Enter:
play-saved = The game is saved in { $file }.
play-to-review = To look deeper:
play-to-resume = To go on with it:
play-unsaved = The game is not saved. Its moves were:
resume-refused = { $cause }; --from plays on from any game
resume-not-ours = it was not saved by rokade play
resume-several = it holds several games
resume-finished = the game is finished

## rokade rules. Lines are joined, unless an empty line or a number parts them.

rules-contents = These are the topics, in a good order to read them. Add one to the command.
rules-unknown = there is no topic { $text }; the topics are { $topics }
rules-legend = Capital letters are White's pieces: K king, Q queen, R rook, B bishop, N knight, P pawn.
rules-marks = A star marks a square that can be moved to, and brackets a piece that can be taken.
rules-value = It is worth about { $pawns } pawns.
rules-setup = Setting up
    .names = setup, set-up, start, board
    .text =
        Two players, White and Black, take turns to move one piece each. White begins, and nobody may
        pass. The aim is to trap the other king: that is called mate.

        Turn the board so that the corner on your left is dark. On your first row, put the rooks in
        the corners, then the knights, then the bishops. The queen takes the middle square of her own
        colour, and the king the other. Your eight pawns fill the second row.

        A piece takes an enemy piece by moving to its square, and the enemy piece leaves the board.
        You never have to take, unless that is your only legal move. Two pieces never share a square.
    .diagram = The starting position.
rules-king = The king
    .names = king
    .text =
        The king steps one square in any direction, but never to a square that an enemy piece
        attacks. So the two kings can never stand side by side. It has one special move, castling.

        The king is never taken or traded, so it has no value in pawns: lose it, and you lose the game.
    .diagram = The black rook attacks the e-file, so the king cannot step there.
rules-rook = The rook
    .names = rook
    .text = The rook slides along a rank or a file, as far as it likes. It cannot pass another piece.
    .diagram = It can take the black pawn, and has to stop before its own.
rules-bishop = The bishop
    .names = bishop
    .text =
        The bishop slides diagonally, as far as it likes, and so stays on one colour of square for
        the whole game. It cannot pass another piece.
    .diagram = It can take the black pawn, and has to stop before its own.
rules-queen = The queen
    .names = queen
    .text =
        The queen slides like a rook or like a bishop, as far as it likes, which makes it the
        strongest piece. It cannot pass another piece.
    .diagram = It can take the black pawn, and has to stop before its own.
rules-knight = The knight
    .names = knight
    .text =
        The knight moves two squares one way and one at right angles, like an L. It is the only
        piece that jumps: what stands in between does not matter.
    .diagram = It jumps over its own pawns, and can take the black one.
rules-pawn = The pawn
    .names = pawn
    .text =
        The pawn steps one square straight ahead, if that is empty, and never goes back. From its
        starting square it may step two, if both are empty.

        It takes differently: one square diagonally ahead. It has two special moves, promotion and
        en passant. The values of the other pieces are counted in pawns.
    .diagram = This pawn has not moved, so it can step one or two. It can also take the black pawn.
rules-check = Check
    .names = check, pin
    .text =
        A king that is attacked is in check, and you must answer that at once. There are three ways:
        1. Move the king to a square that is not attacked.
        2. Take the attacker.
        3. Put a piece in between, which does not work against a knight or a pawn.

        No move may leave your own king in check. A piece that shields its king is pinned: it may
        not step off that line.
    .diagram = The rook gives check. White can move the king, take the rook, or block on e2.
rules-mate = Mate
    .names = mate, checkmate
    .text =
        A player who is in check and has no legal move is mated, and has lost. It does not matter
        who has more pieces. A player may also give up, or resign, before that.
    .diagram = Black is mated: the rook attacks the whole back rank, and the pawns shut the king in.
rules-draws = Draws
    .names = draws, draw, stalemate, repetition
    .text =
        Nobody wins, and the game is drawn, if:
        1. The player to move is not in check and has no legal move. That is stalemate.
        2. The same position comes up three times, with the same player to move.
        3. Each player has made 50 moves with no capture and no pawn move.
        4. Neither side has enough left to mate, as with a king against a king and a bishop.
        5. The players agree to it.
    .diagram = Stalemate: Black is to move and is not in check, but the queen attacks all the king's squares.
rules-promotion = Promotion
    .names = promotion, promote
    .text =
        A pawn that reaches the far end of the board at once becomes a queen, rook, bishop or knight,
        as you choose. You may have several queens. To choose, add the piece to the move: e8=Q.
    .diagram = The pawn promotes by stepping ahead, or by taking the rook.
rules-castling = Castling
    .names = castling, castle
    .text =
        In castling, the king moves two squares towards a rook, and that rook jumps to the square
        that the king crossed. Type O-O for the short side, and O-O-O for the long one. All six of
        these must hold:
        1. The king has not moved.
        2. That rook has not moved.
        3. The squares between them are empty.
        4. The king is not in check.
        5. The square that the king crosses is not attacked.
        6. The square that the king lands on is not attacked.

        It does not matter if the rook is attacked, or passes an attacked square.
    .diagram = White can castle long. Short is not allowed, since the bishop attacks f1.
    .after = After castling long.
rules-en-passant = En passant
    .names = en-passant, en passant, enpassant, ep
    .text =
        If a pawn steps two squares and lands beside an enemy pawn, that pawn may take it as if it
        had stepped only one. The name is French for "in passing". You must do it on the very next
        move, or the right is gone.
    .diagram = Black's pawn has just gone from d7 to d5. White's can take it by going to d6.
    .after = After the capture.
rules-notation = Writing moves
    .names = notation, moves
    .text =
        A square is named by its file, a to h from White's left, and its rank, 1 to 8 from White's
        side. The simplest way to type a move is by its two squares: g1f3.

        Players write the piece's letter and where it goes: Nf3. A pawn has no letter: e4. An x means
        that it takes, + is check and # is mate. If two pieces could make the move, add the file that
        yours comes from: Nbd2.
    .diagram = The knight on g1 can go to f3 or h3: Nf3 or Nh3.
