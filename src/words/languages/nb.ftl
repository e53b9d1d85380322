# Rokades setninger på bokmål. Se en.ftl.

## Språket

language-codes = nb, no, nn
language-letters = norwegian
board-letters = BSLTDK
decimal-mark = ,
percent = { $number }{"\u00A0"}%
list-and = { $first } og { $last }
list-or = { $first } eller { $last }
small-number = { $number ->
    [1] ett
    [2] to
    [3] tre
    [4] fire
    [5] fem
   *[other] { $number }
}

## Farger og brikker

white = hvit
black = svart
pawn = bonde
    .the = bonden
    .a = en bonde
    .free = en udekket bonde
    .no = ingen bonde
    .several = bønder
knight = springer
    .the = springeren
    .a = en springer
    .free = en udekket springer
    .no = ingen springer
    .several = springere
bishop = løper
    .the = løperen
    .a = en løper
    .free = en udekket løper
    .no = ingen løper
    .several = løpere
rook = tårn
    .the = tårnet
    .a = et tårn
    .free = et udekket tårn
    .no = ikke noe tårn
    .several = tårn
queen = dronning
    .the = dronningen
    .a = en dronning
    .free = en udekket dronning
    .no = ingen dronning
    .several = dronninger
king = konge
    .the = kongen
    .a = en konge
    .free = en udekket konge
    .no = ingen konge
    .several = konger
piece-on = { $piece } på { $square }
pieces = { $count } { $pieces }

## Trekk i ord

move-castles = rokade
move-en-passant = bonde { $from } slår en passant på { $to }
move-takes = { $piece } { $from } slår { $victim }
move-goes = { $piece } { $from } til { $to }
move-promotes = { $move }, med forvandling til { $piece }

## Slutten på et parti

end-checkmate = { $side } vinner ved sjakkmatt
end-resignation = { $side } vinner fordi motstanderen gir opp
end-agreement = Remis etter avtale
end-stalemate = Remis ved patt: den som er i trekket, står ikke i sjakk og har ingen lovlige trekk
end-repetition = Remis ved trekkgjentakelse: samme stilling har oppstått tre ganger
end-fifty-moves = Remis etter femtitrekksregelen: 50 trekk hver uten slag eller bondetrekk
end-insufficient-material = Remis på grunn av for lite materiell: ingen av spillerne kan sette matt

## Trekk som avvises

refused-unreadable = { $text } er ikke et trekk; skriv for eksempel e2e4, Sf3, exd5, e8=D eller O-O
refused-unreadable-uci = { $text } er ikke et trekk; skriv for eksempel e2e4 eller e7e8q
refused-illegal = { $text } er ulovlig: { $reason }
refused-ambiguous = { $text } er tvetydig: { $reason }
refused-too-long = et parti kan ha høyst { $limit } halvtrekk
refused-in-list = trekk { $number } i listen: { $cause }
how-it-moves = { $role ->
    [pawn] en bonde går ett felt fram, eller to fra startfeltet, og slår ett felt skrått framover
    [knight] en springer går to felt én vei og ett felt til siden
    [bishop] en løper går diagonalt
    [rook] et tårn går langs rader og linjer
    [queen] en dronning går langs rader, linjer og diagonaler
   *[king] en konge går bare ett felt
}
illegal-empty-square = det står ingen brikke på { $square }
illegal-wrong-side = { $piece } tilhører { $owner }, og det er { $turn } som er i trekket
illegal-no-movement = { $piece } må flyttes til et annet felt
illegal-not-its-move = { $piece } kan ikke nå { $to }: { $rule }
illegal-blocked = { $piece } kan ikke nå { $to }: { $blocker } står i veien
illegal-own-piece = { $piece } kan ikke slå { $victim }, som har samme farge
illegal-pawn-backward = bonden på { $from } kan ikke gå til { $to }: en bonde går aldri bakover
illegal-pawn-straight = bonden på { $from } kan ikke slå { $victim }: en bonde slår bare på skrå
illegal-pawn-double-step = bonden på { $from } kan ikke gå til { $to }: en bonde kan bare gå to felt fra startfeltet
illegal-pawn-diagonal = bonden på { $from } går bare på skrå når den slår, og { $to } er tomt
illegal-en-passant-lapsed = retten til å slå bonden på { $square } en passant er tapt: den varer bare i ett trekk
illegal-no-en-passant = bonden på { $square } kan ikke slås en passant: den har ikke nettopp gått to felt
illegal-missing-promotion = en bonde som når { $square }, må bli dronning, tårn, løper eller springer: oppgi hva du velger
illegal-wrong-promotion = en bonde kan bli dronning, tårn, løper eller springer, men ikke { $piece }
illegal-needless-promotion = { $piece } kan ikke forvandles på { $to }: det kan bare en bonde, og bare på siste rad
illegal-pinned = { $piece } er bundet: flyttes brikken, står kongen på { $king } i sjakk fra { $attacker }
illegal-en-passant-exposes = å slå en passant ville sette kongen på { $king } i sjakk fra { $attacker }
illegal-unanswered-check = kongen på { $king } står i sjakk fra { $attacker }, og dette trekket opphever ikke sjakken
illegal-into-check = på { $to } ville kongen stå i sjakk fra { $attacker }
illegal-no-such-piece = { $side } har { $none }
illegal-none-on-square = { $side } har { $none } på { $square }
illegal-none-on-file = { $side } har { $none } i { $file }-linjen
illegal-none-on-rank = { $side } har { $none } på rad { $rank }
illegal-none-reaches = { $side } har { $none } som kan nå { $to }: { $rule }
illegal-nothing-to-take = det er ingenting å slå på { $square }
illegal-king-leap = kongen går bare ett felt; skriv O-O eller O-O-O for å rokere
illegal-ambiguous = det kan bety { $choices }
illegal-choice = { $piece } (skriv { $move })
illegal-game-over = partiet er slutt. { $ending }
illegal-castling = kan ikke rokere: { $reason }
castling-king-moved = kongen har vært flyttet
castling-rook-moved = tårnet er flyttet fra { $square }
castling-rook-has-moved = tårnet på { $square } har vært flyttet
castling-rook-taken = tårnet på { $square } er slått
castling-no-rook = det står ikke noe tårn på den siden av kongen
castling-no-right = rokaderetten er tapt, så enten kongen eller tårnet på { $square } må ha vært flyttet
castling-obstacle = { $piece } står i veien
castling-in-check = kongen står i sjakk fra { $attacker }
castling-crosses-attack = kongen ville passere { $square }, som { $attacker } angriper
castling-lands-in-check = kongen ville havne på { $square }, som { $attacker } angriper

## Stillinger som avvises eller rettes

fen-field-count = en FEN har 4 til 6 deler (brikker, hvem som er i trekket, rokade, en passant og to tellere), ikke { $count }
fen-rank-count = en FEN har 8 rader med «/» mellom, ikke { $count }
fen-rank-length = rad { $rank } i FEN-koden har { $count } felt, ikke 8
fen-piece = { $text } i FEN-koden er verken en brikke eller et tall fra 1 til 8
fen-turn = FEN-koden oppgir at { $text } er i trekket, men det må være w eller b
fen-castling = rokaderetten i FEN-koden er { $text }, men må være «-» eller høyst fire tegn blant KQkq og bokstavene for tårnenes linjer
fen-en-passant = en passant-feltet i FEN-koden er { $text }, men må være «-» eller et felt
fen-halfmove-clock = halvtrekkstelleren i FEN-koden er { $text }, men må være et helt tall fra 0 til { $limit }
fen-move-number = trekknummeret i FEN-koden er { $text }, men må være et helt tall fra 0 til { $limit }
fen-no-king = { $side } har ingen konge
fen-several-kings = { $side } har mer enn én konge
fen-too-many-pieces = { $side } har { $count } brikker, og en side kan ha høyst { $limit }
fen-pawn-on-back-rank = det står en bonde på { $square }, men bønder kan aldri stå på første eller siste rad
fen-king-can-be-taken = { $side } står i sjakk uten å være i trekket, så kongen kunne blitt slått
fen-dropped-castling = ser bort fra retten til å rokere med tårnet på { $rook }: kongen eller tårnet står ikke på plass
fen-dropped-en-passant = ser bort fra en passant-feltet { $square }: ingen bonde kan ha passert det i forrige trekk

## Filer, og partiene i dem

file-unusable = kan ikke bruke { $file }: { $cause }
file-unreadable = kan ikke lese { $file }: { $cause }
file-unwritable = kan ikke skrive til { $file }: { $cause }
file-missing = filen eller mappen finnes ikke
file-exists = filen finnes fra før; velg et nytt navn
file-is-folder = det er en mappe
file-forbidden = ingen tilgang
file-not-text = filen er ikke PGN-tekst; pakk den ut hvis den er komprimert, eller lagre den som UTF-8
file-disk-full = disken er full
file-is-dash = dette skrives ikke til standard utdata; oppgi en fil
file-named-twice = navnet er oppgitt både for nettsiden og for PGN-filen
file-no-game = filen inneholder ingen partier
file-last-game = det siste partiet i filen er nummer { $number }
file-first-game = bruker det første partiet i { $file }; velg et annet med --game
file-no-such-move = i dette partiet går --at fra { $first } til { $last }, ikke { $wanted }
game-name = parti { $number }
game-name-in-file = { $file }, parti { $number }
pgn-bad-game = { $game }, linje { $line }: { $cause }
pgn-left-out = { $message }; partiet er utelatt fra den nye filen
pgn-bad-variation = { $game }, linje { $line }: en variant er bare beholdt som kommentar: { $cause }
pgn-two-results = { $game }: partiet har to resultater, { $kept } og { $dropped }; bruker { $kept }
pgn-other-result = Resultatet var også oppgitt som { $dropped }.
pgn-no-end-marker = { $game }: trekkene slutter uten resultat, så noen kan mangle
pgn-may-be-truncated = Trekkene sluttet her uten resultat, så noen kan mangle.
pgn-pawn-or-knight = { $text } kan være et bondetrekk eller, på nederlandsk, et springertrekk; skriv det med S, eller uten bokstav
pgn-variant = partiet er av typen { $name }, og Rokade spiller bare vanlig sjakk og Sjakk 960
pgn-fen = FEN-taggen kan ikke brukes: { $cause }
pgn-move = { $side }s trekk { $number }: { $cause }
pgn-loose-letter = { $text } kan være ett trekk, eller et tegn og et trekk; fjern mellomrommet eller bokstaven
pgn-tag = { $text } er ikke en gyldig PGN-tagg; skriv for eksempel [White "Carlsen, Magnus"]
pgn-number-goes-back = trekknumrene går tilbake til { $number }; rett nummeret, eller sett et resultat mellom de to partiene
pgn-number-jumps = trekknumrene hopper til { $written } der { $due } skulle ha stått; et trekk mangler, eller en kommentar er ikke avsluttet
pgn-null-move-in-check = et nulltrekk kan ikke besvare en sjakk
pgn-early-variation = en '(' innleder en variant, men det står ikke noe trekk foran som den kan erstatte
pgn-unopened-variation = en ')' har ingen '(' foran seg
pgn-unclosed-variation = en variant som begynner med '(', blir aldri avsluttet
pgn-unopened-comment = en '{"}"}' avslutter ingen kommentar; en kommentar kan ikke inneholde en annen
pgn-unclosed-comment = en kommentar som begynner med '{"{"}', blir aldri avsluttet
pgn-too-deep = variantene ligger inni hverandre i mer enn { $limit } nivåer
pgn-too-many-megabytes = partiet er større enn grensen på { $limit } MB
pgn-too-many-tokens = partiet overskrider grensen på { $limit } trekk, numre, tegn og kommentarer

## Vurderinger

score-won = vunnet
score-lost = tapt
standing-lead = { $score } for { $side }
standing-won = { $side } står til vinst
standing-mates = { $side } setter matt i { $moves } trekk
standing-mated = { $side } har satt matt

## Hva en variant fører til. Disse står etter «tillater», «går glipp av» og «truer med».

gain-mate = matt i { $moves } trekk
gain-back-rank-mate = matt på bakerste rad i { $moves } trekk
gain-smothered-mate = kvelermatt i { $moves } trekk
gain-stalemate = patt
gain-repetition = remis ved trekkgjentakelse
gain-fifty-moves = remis etter femtitrekksregelen
gain-insufficient-material = remis, med for lite materiell igjen til å sette matt
gain-perpetual-check = evig sjakk
gain-trade = { $taken } mot { $given }
motif-winning-capture = et slag som vinner materiell: { $taker } slår { $victim }
motif-fork = en gaffel: { $by } angriper både { $first } og { $second }
motif-pin = en binding: { $by } binder { $front } til { $behind }
motif-pinned-defender = et angrep som utnytter en binding: { $defender } er bundet til kongen og kan ikke slå på { $square }
motif-skewer = et spidd: { $by } angriper { $front } og vinner { $behind }, som står bak
motif-discovered-attack = en avdekker: { $by } åpner for { $uncovered }, som vinner { $target }
motif-discovered-check = en avdekkersjakk: { $by } åpner for sjakk fra { $uncovered }
motif-double-check = en dobbeltsjakk fra { $by } og { $uncovered }
motif-trapped-piece = en brikkefangst: { $victim } har ingen trygge felt
motif-capturing-defender = et slag som fjerner forsvareren: uten { $defender } er ikke { $square } godt nok dekket
motif-deflection = en avledning: { $defender } tvinges bort fra forsvaret av { $square }
motif-attraction = en henledning: { $piece } lokkes til { $square } og angripes der
motif-in-between-move = et mellomtrekk: { $piece } går til { $to } før det slås tilbake på { $square }
motif-promotion = en bondeforvandling på { $square }

## Hvorfor et trekk er dårlig. Disse står etter «trekket».

reason-allows = tillater { $gain }
reason-misses = går glipp av { $gain }
reason-ignores = overser en trussel og { $reason }
reason-undefended = lar { $victim } stå udekket
reason-lets-take = lar { $taker } slå { $victim }
reason-loses = taper { $material } etter { $line }
reason-and = { $first } og { $second }
reason-could-win = { $reason }, noe som kunne vunnet { $material }
sequel-sure = taper { $material }
sequel-likely = kan koste { $material }
reason-misses-material = overser en sjanse til å vinne { $material }
reason-likely-loses = åpner for trusler som kan koste { $material }, for eksempel etter { $line }
reason-misses-likely-material = går glipp av sterke trusler, som kunne vunnet { $material }
reason-stalemates = gir patt, og det er remis
reason-repeats = gir samme stilling for tredje gang, og det er remis
reason-only-repetition = kaster bort gevinsten, så det ikke finnes noe bedre enn trekkgjentakelse
reason-fifty-moves = gir remis etter femtitrekksregelen
reason-insufficient-material = etterlater for lite materiell til å sette matt, og det er remis
reason-won-to-drawn = gjør et vunnet sluttspill til remis
reason-won-to-lost = snur et vunnet sluttspill til tap
reason-drawn-to-lost = gjør at et sluttspill som var remis, nå er tapt
reason-won-to-worse = kaster bort et vunnet sluttspill
reason-to-worse = fører til et dårligere sluttspill
reason-to-drawn = fører til et sluttspill som bare er remis
reason-to-lost = fører til et tapt sluttspill
weakness-king-in-the-open = lar { $side }s konge havne ute på åpent brett
    .missed = overser en sjanse til å få { $side }s konge ut på åpent brett
weakness-king-attacked = lar motstanderens brikker samle seg mot { $side }s konge
    .missed = overser en sjanse til å angripe { $side }s konge
weakness-king-hunted = lar { $side }s konge bli jaget med sjakker
    .missed = overser en sjanse til å jage { $side }s konge med sjakker
weakness-shelter = svekker bondeskjoldet foran { $side }s konge
weakness-no-castling = lar { $side }s konge bli stående i midten uten å kunne rokere
weakness-uncastled = lar { $side }s konge bli stående i midten i stedet for å rokere
weakness-idle-king = lar { $side }s konge stå passivt i stedet for å gå mot sentrum
weakness-bad-exchange = innleder et bytte på { $square } som hjelper motstanderen
weakness-wrong-capture = slår på { $square } med feil brikke
weakness-threat = tillater et sterkt trekk som { $threat }
    .missed = går glipp av et sterkt trekk som { $threat }
weakness-attack = tillater et angrep
    .missed = går glipp av et angrep
weakness-combination = tillater en kombinasjon som vinner materiell
    .missed = går glipp av en kombinasjon som vinner materiell
weakness-promotion = lar en bonde løpe fram og forvandles på { $square }
    .missed = overser en sjanse til å få en bonde fram til forvandling på { $square }
weakness-race = tillater et bondekappløp der begge får forvandlet
    .missed = går glipp av et bondekappløp der begge får forvandlet
weakness-uprooting = tillater en sjakk som hindrer { $side } i å rokere
    .missed = går glipp av en sjakk som hindrer { $side } i å rokere
weakness-sacrifice = tillater et sterkt offer på { $square }
    .missed = går glipp av et sterkt offer på { $square }
weakness-exchange = tillater et bytte på { $square } som hjelper motstanderen
    .missed = går glipp av et godt bytte på { $square }
weakness-doubling = tillater et bytte på { $square } som gir { $side } dobbeltbonde
    .missed = går glipp av et bytte på { $square } som gir { $side } dobbeltbonde
weakness-capture = lar motstanderen slå { $piece } med fordel
    .missed = lar sjansen gå fra seg til å slå { $piece }
weakness-check = tillater en sterk sjakk
    .missed = går glipp av en sterk sjakk
weakness-pawn-break = tillater et sterkt bondeframstøt til { $square }
    .missed = går glipp av et sterkt bondeframstøt til { $square }
weakness-bishop-pair = gir { $side } fordelen av løperparet
weakness-traded-off = fører til et ugunstig bytte av { $pieces }
    .missed = overser en sjanse til å bytte { $pieces }
weakness-driven-away = lar { $by } jage bort { $piece }
    .missed = overser en sjanse til å jage bort { $piece } med { $by }
weakness-rook-on-seventh = slipper et tårn inn på nest bakerste rad, på { $square }
    .missed = overser en sjanse til å få et tårn inn på nest bakerste rad, på { $square }
weakness-shut-in = lar { $piece } bli stengt inne uten trygge trekk
weakness-passed-pawn = lar { $side } få en fribonde fram til { $square }
    .missed = overser en sjanse til å få en fribonde fram til { $square }
threat-mate = truer matt
threat-tactic = truer med { $motif }
threat-piece = truer { $piece }
follow-up = { $reason }; { $move } { $threat }
    .missed = { $reason }; et bedre trekk { $threat }
    .missed-next = { $reason }; et bedre trekk følges opp med et trekk som { $threat }
reason-also = { $first }; dessuten: trekket { $second }

## Dommer over trekk

inaccuracy = En unøyaktighet
    .count = { $count ->
        [one] 1 unøyaktighet
       *[other] { $count } unøyaktigheter
    }
mistake = En feil
    .count = { $count } feil
blunder = En tabbe
    .count = { $count ->
        [one] 1 tabbe
       *[other] { $count } tabber
    }
verdict = { $judgement }: trekket { $reason }.
    .with-line = { $judgement }: trekket { $reason } ({ $line }).
verdict-also = Dessuten: Trekket { $reason }.
    .with-line = Dessuten: Trekket { $reason } ({ $line }).
verdict-without-reason = { $judgement } på grunn av { $line }.
verdict-threatened-mate = Mattrusselen var der allerede.
swing = { $side }s sjanser går fra { $before } til { $after }.
swing-still-winning = { $side } står fortsatt til vinst.
swing-already-losing = { $side } sto allerede til tap.
better = Bedre er { $line } ({ $standing }).
better-move = Bedre er { $move }.
merit-sacrifice = Et korrekt offer av { $piece }.
merit-only-move = Det eneste gode trekket: alle andre ville vært tabber.
merit-punishes = Godt sett: trekket straffer motstanderens feil og { $idea }.

## Hva et trekk er godt for. Disse står etter «trekket».

idea = Trekket { $idea }.
idea-with-line = Trekket { $idea } ({ $line }).
idea-mates = setter matt
idea-forces = tvinger fram { $gain }
idea-takes = slår { $victim }
idea-wins = vinner { $material }
idea-likely-wins = skaper trusler som kan vinne { $material }
idea-wins-by = vinner materiell med { $gain }
idea-threatens = truer med { $gain }
idea-threatens-to-take = truer med å slå { $victim }
idea-threatens-to-win = truer med å vinne { $material }
idea-takes-back = slår tilbake og fjerner { $victim }
idea-stops-mate = avverger en mattrussel
idea-answers-check = opphever sjakken
idea-saves = redder { $piece }, som var i fare
idea-trades = bytter av { $victim }
idea-castles = bringer kongen i sikkerhet og tårnet inn mot midten
idea-develops = får { $piece } med i spillet
idea-claims-centre = kjemper om sentrum
idea-pushes-passed-pawn = fører en fribonde nærmere forvandling
idea-activates-king = fører kongen mot sentrum, der den er trygg nå som motstanderens dronning er borte
idea-gains-squares = gir { $piece } flere felt å gå til
idea-leads = kan føre til denne fortsettelsen

## rokade review

review-title = { $game }: { $white } - { $black }, { $result }
review-no-moves = Partiet har ingen trekk.
review-side = { $accuracy } nøyaktighet; { $faults }
review-side-idle = ingen trekk
review-best-moments = Høydepunkter
review-progress = {"{"}wide_bar{"}"} {"{"}percent{"}"} %, {"{"}eta_precise{"}"} igjen: {"{"}msg{"}"}
review-interrupted = avbrutt; dette gjelder bare partiene som ble ferdig gjennomgått
review-no-such-player = ingen av partiene som ble lest, har en spiller som heter { $name }. Navnene er: { $names }
review-more-names = { $names } og { $count } til
review-page-written = Nettsiden er lagret i { $file }.
chart-even = likt
chart-move = trekk

## Sammendrag for en spiller

games = { $count ->
    [one] 1 parti
   *[other] { $count } partier
}
times = { $count ->
    [one] 1 gang
   *[other] { $count } ganger
}
results = { $won } vunnet, { $drawn } remis, { $lost } tapt
summary-title = { $name }: { $games } ({ $results })
summary-faults = På { $moves } trekk: { $faults }.
summary-duplicates = { $count ->
    [one] Én kopi av et parti er utelatt.
   *[other] { $count } kopier av partier er utelatt.
}
summary-accuracy = Nøyaktighet
summary-all = I alt
summary-as = Med { $side }
summary-opening = Åpning
summary-middlegame = Midtspill
summary-endgame = Sluttspill
summary-over-time = Nøyaktighet over tid
summary-dates = { $first } til { $last }
summary-places = Parti { $first } til { $last }
summary-allowed = Oftest tillatt
summary-missed = Oftest oversett
summary-example = { $game }: { $move } { $reason }.
summary-openings = Åpninger
summary-opening-as = { $opening }, med { $side }
summary-repeated = Feiltrekk som er spilt mer enn én gang
summary-repeated-example = For eksempel i { $game }. { $verdict } { $better }
summary-hurry = Hastverk og tidsnød
summary-hurried-blunders = Tabber
summary-hurried-moves = Alle trekk
summary-share = { $part } av { $whole }
summary-hurry-meaning = Her telles trekk som ble gjort med under en tidel av starttiden igjen, eller som tok under en tohundredel av den.
theme-hanging-piece = Hengende brikke
theme-fork = Gaffel
theme-pin = Binding
theme-skewer = Spidd
theme-discovered-attack = Avdekker
theme-double-check = Dobbeltsjakk
theme-trapped-piece = Fanget brikke
theme-capturing-defender = Fjerning av forsvareren
theme-deflection = Avledning
theme-attraction = Henledning
theme-intermezzo = Mellomtrekk
theme-promotion = Bondeforvandling
theme-back-rank-mate = Matt på bakerste rad
theme-smothered-mate = Kvelermatt

## Siden

page =
    .title = Gjennomgang fra Rokade
    .needsScript = Denne siden trenger JavaScript.
    .summary = Sammendrag
    .games = Partier
    .game = Parti
    .practice = Øving
    .board = Brett
    .moves = Trekk
    .chart = Hvits vinnersjanser
    .timeline = Nøyaktighet, parti for parti
    .accuracy = Nøyaktighet
    .blunders = Tabber
    .result = Resultat
    .start = Utgangsstillingen
    .first = Til begynnelsen
    .previous = Ett trekk tilbake
    .next = Ett trekk fram
    .last = Til slutten
    .flip = Snu brettet
    .nextFault = Neste feil
    .showBetter = Vis den bedre varianten
    .showReply = Vis motstanderens svar
    .back = Tilbake til partiet
    .betterLine = Den bedre varianten
    .replyLine = Motstanderens svar
    .played = Spilt
    .better = Bedre
    .threat = Trussel
    .keys = Taster: ← og → blar, N går til neste feil, B til den bedre varianten, R til motstanderens svar, Esc tilbake, og F snur brettet.
    .task = <side> er i trekket. I partiet ble det spilt <move>. Finn et bedre trekk.
    .howToMove = Velg en brikke, og deretter feltet den skal til. På tastaturet bruker du piltastene og Enter.
    .right = Riktig: <move> er et godt trekk.
    .rightButBest = Riktig: <move> er godt nok. Rokade ville spilt <best>.
    .illegal = Det trekket er ikke lovlig.
    .answer = Løsningen er <move>.
    .comesBack = Denne oppgaven kommer igjen.
    .retry = Prøv igjen
    .reveal = Vis løsningen
    .nextPuzzle = Neste
    .seeGame = Se stillingen i partiet
    .promote = Forvandle til
    .progress = Løst: <solved> av <all>. Skal prøves igjen: <missed>.
    .allSolved = Du har løst alle oppgavene.
    .startOver = Begynn på nytt
    .empty = tomt
page-piece = { $role ->
    [rook] { $side ->
        [hvit] hvitt
       *[other] svart
    } { $piece }
   *[other] { $side } { $piece }
}

## rokade analyse og rokade explain

analyse-turn = { $side } er i trekket. Vurderinger og sjanser er sett fra hvits side.
analyse-heading = dybde   verdi  seier remis   tap   variant
analyse-best = Beste trekk: { $move } ({ $score })
analyse-terms = Stillingen slik den står: materiell { $material }, posisjonelt { $positional }
explain-legal = { $move } ({ $uci }) er lovlig
explain-topic = Les om regelen med: rokade rules { $topic }

## rokade play

command =
    .moves = trekk
    .hint = tips
    .why = hvorfor
    .undo = angre
    .board = brett
    .flip = snu
    .history = historikk
    .fen = fen
    .coach = trener
    .rules = regler
    .save = lagre
    .draw = remis, tilby remis, uavgjort
    .resign = gi opp
    .quit = avslutt, slutt
    .help = hjelp
    .on = på
    .off = av
    .yes = ja, j
    .no = nei, n
play-help =
    Skriv et trekk, som e4, Sf3, e2e4 eller O-O. Ved forvandling: e8=D.
      trekk      vis de lovlige trekkene dine; «trekk g1» viser dem for én brikke
      tips       foreslå et trekk, og forklar hvorfor
      hvorfor    forklar hensikten med Rokades siste trekk
      angre      ta tilbake det siste trekket ditt
      brett      vis brettet på nytt
      snu        se brettet fra den andre siden
      historikk  vis trekkene så langt
      fen        vis stillingen som FEN
      trener     slå advarsler om tabber på eller av
      regler     forklar reglene; «regler rokade» forklarer én av dem
      lagre FIL  lagre partiet i en ny fil, og hold den oppdatert
      remis      tilby remis
      gi opp     gi opp partiet
      avslutt    forlat partiet uten å fullføre det
play-welcome = Du spiller { $side } mot Rokade på nivå { $elo }. Skriv et trekk, for eksempel e4, eller «hjelp».
play-prompt = Ditt trekk:
play-prompt-in-check = Ditt trekk (du står i sjakk):
play-reply = Rokade spiller { $move }.
play-material = Materiell: hvit { $white }, svart { $black } ({ $lead })
play-material-level = likt
play-material-lead = { $side } leder med { $lead }
play-or-help = { $error }. Skriv «hjelp» for å se kommandoene.
play-did-you-mean = { $error }. Mente du «{ $word }»?
play-topic = { $error }. Skriv «regler { $topic }» for å lese om regelen.
play-nothing-to-undo = Du har ingen trekk å angre.
play-no-history = Ingen trekk er spilt.
play-name-square = Oppgi et felt, for eksempel «trekk g1».
play-piece-stuck = { $piece } har ingen lovlige trekk.
play-no-piece = Du har ingen brikke på { $square }.
play-hint = Prøv { $move }.
play-why = Rokade spilte { $move }.
play-why-blunder = Men det er en tabbe; skriv «tips» hvis du ikke ser hvorfor.
play-why-too-early = Rokade har ikke gjort noe trekk ennå.
play-coach-on = Treneren er på og advarer deg mot tabber.
play-coach-off = Treneren er av.
play-warning = Treneren: { $move }? { $verdict }
play-take-back = Vil du angre? [J/n]
play-yes-or-no = Svar ja eller nei.
play-draw-too-early = Rokade avslår remis og vil spille minst { $moves } trekk.
play-draw-declined = Rokade avslår remis og mener at den står best.
play-look-back = Ditt spill: { $summary }.
play-name-file = Oppgi en ny fil, for eksempel «lagre parti.pgn».
play-save-as = Oppgi en ny fil for å lagre partiet, eller trykk Enter:
play-saved = Partiet er lagret i { $file }.
play-to-review = Slik får du en grundigere gjennomgang:
play-to-resume = Slik spiller du videre:
play-unsaved = Partiet er ikke lagret. Trekkene var:
resume-refused = { $cause }; med --from kan du spille videre fra et hvilket som helst parti
resume-not-ours = filen er ikke lagret av rokade play
resume-several = filen inneholder flere partier
resume-finished = partiet er ferdigspilt

## rokade rules

rules-contents = Her er emnene, i anbefalt rekkefølge. Skriv ett av dem etter kommandoen.
rules-unknown = det finnes ikke noe emne som heter { $text }; emnene er { $topics }
rules-legend = Store bokstaver er hvits brikker: K konge, D dronning, T tårn, L løper, S springer, B bonde.
rules-marks = En stjerne viser et felt det går an å flytte til. En brikke i parentes kan slås.
rules-value = Brikken er verdt omtrent { $pawns } bønder.
rules-setup = Oppstillingen
    .names = oppstilling, oppstillingen, oppsett, brett, brettet
    .text =
        To spillere, hvit og svart, flytter én brikke hver etter tur. Hvit begynner, og ingen kan stå
        over et trekk. Målet er å fange motstanderens konge. Det kalles å sette matt.

        Legg brettet slik at du har et mørkt hjørnefelt nederst til venstre. På den første raden setter
        du tårnene i hjørnene, så springerne og så løperne. Da er to felt ledige: dronningen skal stå på
        sin egen farge, og kongen ved siden av. De åtte bøndene fyller den andre raden.

        En brikke slår en av motstanderens brikker ved å gå til feltet den står på, og den slåtte
        brikken tas av brettet. Du er aldri nødt til å slå, med mindre det er det eneste lovlige
        trekket. To brikker kan aldri stå på samme felt.
    .diagram = Utgangsstillingen.
rules-king = Kongen
    .names = konge, kongen
    .text =
        Kongen går ett felt i hvilken som helst retning, men aldri til et felt som motstanderen
        angriper. Derfor kan de to kongene aldri stå inntil hverandre. Kongen har ett spesialtrekk,
        rokade.

        Kongen blir aldri slått eller byttet, så den har ingen verdi i bønder: går den tapt, er partiet tapt.
    .diagram = Det svarte tårnet angriper e-linjen, så dit kan ikke kongen gå.
rules-rook = Tårnet
    .names = tårn, tårnet
    .text = Tårnet går langs en rad eller en linje, så langt det vil. Det kan ikke hoppe over andre brikker.
    .diagram = Tårnet kan slå den svarte bonden, men må stoppe foran sin egen.
rules-bishop = Løperen
    .names = løper, løperen
    .text =
        Løperen går diagonalt, så langt den vil, og holder seg derfor på samme feltfarge hele
        partiet. Den kan ikke hoppe over andre brikker.
    .diagram = Løperen kan slå den svarte bonden, men må stoppe foran sin egen.
rules-queen = Dronningen
    .names = dronning, dronningen
    .text =
        Dronningen går som et tårn eller som en løper, så langt hun vil, og er derfor den sterkeste
        brikken. Hun kan ikke hoppe over andre brikker.
    .diagram = Dronningen kan slå den svarte bonden, men må stoppe foran sin egen.
rules-knight = Springeren
    .names = springer, springeren, hest, hesten
    .text =
        Springeren går to felt én vei og ett felt til siden, som en L. Den er den eneste brikken som
        hopper: det spiller ingen rolle hva som står imellom.
    .diagram = Springeren hopper over sine egne bønder og kan slå den svarte.
rules-pawn = Bonden
    .names = bonde, bonden, bønder
    .text =
        Bonden går ett felt rett fram, hvis det er ledig, og aldri bakover. Fra startfeltet kan den gå
        to felt, hvis begge er ledige.

        Den slår på en annen måte: ett felt skrått framover. Den har to spesialtrekk, forvandling og
        en passant. Verdien av de andre brikkene regnes i bønder.
    .diagram = Denne bonden har ikke vært flyttet, så den kan gå ett eller to felt. Den kan også slå den svarte bonden.
rules-check = Sjakk
    .names = sjakk, binding
    .text =
        En konge som er angrepet, står i sjakk, og det må du svare på med en gang. Du har tre muligheter:
        1. Flytt kongen til et felt som ikke er angrepet.
        2. Slå brikken som angriper.
        3. Sett en brikke imellom. Det hjelper ikke mot en springer eller en bonde.

        Du kan aldri gjøre et trekk som lar din egen konge stå i sjakk. En brikke som skjermer kongen
        sin, er bundet: den kan ikke flyttes ut av veien.
    .diagram = Tårnet gir sjakk. Hvit kan flytte kongen, slå tårnet eller sette en brikke imellom på e2.
rules-mate = Matt
    .names = matt, sjakkmatt, sjakk matt
    .text =
        En spiller som står i sjakk og ikke har noen lovlige trekk, er matt og har tapt. Det spiller
        ingen rolle hvem som har flest brikker. En spiller kan også gi opp før det går så langt.
    .diagram = Svart er matt: tårnet angriper hele den bakerste raden, og bøndene stenger kongen inne.
rules-draws = Remis
    .names = remis, patt, uavgjort, trekkgjentakelse
    .text =
        Remis betyr at ingen vinner. Partiet ender med remis i disse tilfellene:
        1. Den som er i trekket, står ikke i sjakk, men har ingen lovlige trekk. Det kalles patt.
        2. Samme stilling oppstår tre ganger, med samme spiller i trekket.
        3. Begge spillerne har gjort 50 trekk uten slag eller bondetrekk.
        4. Ingen har nok brikker igjen til å sette matt, som med konge mot konge og løper.
        5. Spillerne blir enige om det.
    .diagram = Patt: svart er i trekket og står ikke i sjakk, men dronningen angriper alle feltene kongen kan gå til.
rules-promotion = Forvandling
    .names = forvandling, bondeforvandling
    .text =
        En bonde som når den andre enden av brettet, blir straks til dronning, tårn, løper eller
        springer, etter eget valg. Du kan ha flere dronninger. Skriv brikken du velger, etter trekket: e8=D.
    .diagram = Bonden forvandles ved å gå ett felt fram eller ved å slå tårnet.
rules-castling = Rokade
    .names = rokade, rokaden, rokering, rokere, kort rokade, lang rokade
    .text =
        Når du rokerer, går kongen to felt mot et tårn, og tårnet hopper til feltet som kongen
        passerte. Skriv O-O for kort rokade og O-O-O for lang. Alle disse seks vilkårene må være oppfylt:
        1. Kongen har ikke vært flyttet.
        2. Tårnet har ikke vært flyttet.
        3. Feltene mellom dem er ledige.
        4. Kongen står ikke i sjakk.
        5. Feltet som kongen passerer, er ikke angrepet.
        6. Feltet som kongen havner på, er ikke angrepet.

        Det gjør ikke noe om tårnet er angrepet eller passerer et felt som er angrepet.
    .diagram = Hvit kan rokere langt. Kort rokade er ikke lov, fordi løperen angriper f1.
    .after = Etter lang rokade.
rules-en-passant = En passant
    .names = en-passant, passant
    .text =
        Hvis en bonde går to felt og havner ved siden av en av motstanderens bønder, kan motstanderens
        bonde slå den som om den bare hadde gått ett. Navnet er fransk og betyr «i forbifarten». Vil du
        slå slik, må du gjøre det i det aller neste trekket, ellers er retten tapt.
    .diagram = Svarts bonde har nettopp gått fra d7 til d5. Hvits bonde kan slå den ved å gå til d6.
    .after = Etter slaget.
rules-notation = Å skrive trekk
    .names = notasjon, trekk, å skrive trekk
    .text =
        Et felt har navn etter linjen, a til h fra hvits venstre side, og raden, 1 til 8 fra hvits
        ende av brettet. Det enkleste er å skrive et trekk med de to feltene: g1f3.

        Sjakkspillere skriver bokstaven for brikken og feltet den går til: Sf3. Bonden har ingen
        bokstav: e4. En x betyr at brikken slår, + er sjakk og # er matt. Hvis to brikker kan gjøre
        trekket, tar du med linjen som brikken kommer fra: Sbd2.
    .diagram = Springeren på g1 kan gå til f3 eller h3: Sf3 eller Sh3.
