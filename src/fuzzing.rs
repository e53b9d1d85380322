//! An entry point for each parser, for the targets in `tests/fuzz`. Whatever a parser accepts is
//! then used, and any position is searched.

use std::{cell::RefCell, path::Path, sync::Arc};

use fastrand::Rng;

use crate::{
    chess::{
        Board, CastlingStyle, Game,
        notation::{
            epd::{self, Epd},
            pgn,
        },
        start_of_last_move,
    },
    engine::{Config, Settings, UciOption},
    eval::{EvalConfig, Network},
    io::{input, text},
    lookup::Book,
    search::{Limits, Request, Searcher},
    train::{DataSet, GameReader, Labelling, Samples, Stretch},
    uci::{self, command::Command},
    words::Words,
};

const NODES: u64 = 300;

thread_local! {
    static SEARCHER: RefCell<Searcher> = RefCell::new(searcher(Network::embedded()));
}

fn searcher(network: Arc<Network>) -> Searcher {
    Searcher::new(1, EvalConfig::with_network(Some(network))).expect("a megabyte can be had")
}

fn check_search(searcher: &mut Searcher, mut request: Request) {
    request.limits.nodes = Some(NODES);
    let legal = request.game.board().legal_moves();
    let best = searcher.search(&request, drop).best_move();
    assert!(best.map_or(legal.is_empty(), |best| legal.contains(&best)));
}

fn search(game: &Game) {
    SEARCHER
        .with_borrow_mut(|searcher| check_search(searcher, Request::new(game, Limits::default())));
}

pub fn uci_lines(mut bytes: &[u8]) {
    let (mut game, mut settings) = (Game::new(&Board::start()), Settings::default());
    let lines = std::iter::from_fn(|| input::read_line(&mut bytes).ok()?);
    for command in lines.take(4).flat_map(|line| uci::command::parse(&line)) {
        match command {
            Command::Position(Ok(position)) => {
                game = position.set_up().map_or(game, |(new, _)| new);
            }
            Command::SetOption { name, value } => {
                if let Ok(UciOption::Setting(setting)) = UciOption::named(&name) {
                    setting.set(&mut settings, &value).ok();
                }
            }
            Command::Go(go) => {
                let request = Request {
                    search_moves: go.search_moves(&game).0,
                    line_count: settings.multi_pv as usize,
                    ..Request::new(&game, go.limits(game.board().turn()))
                };
                SEARCHER.with_borrow_mut(|searcher| check_search(searcher, request));
            }
            _ => {}
        }
    }
}

pub fn fen_and_epd(bytes: &[u8]) {
    let text = text::decode_file(bytes);
    epd::perft_counts(&text).ok();
    if let Ok(board) =
        Board::from_fen(&text).or_else(|_| Epd::split(&text).board().map(|(board, _)| board))
    {
        for style in [CastlingStyle::Standard, CastlingStyle::Chess960] {
            assert_eq!(Board::from_fen(&board.fen(style)).map(|read| read.key()), Ok(board.key()));
        }
        search(&Game::new(&board));
    }
}

/// A FEN on the first line, or else the starting position, and moves after it.
pub fn moves(bytes: &[u8]) {
    let text = text::decode_line(bytes);
    let (fen, list) = text.split_once('\n').unwrap_or(("", &text));
    let mut game = Game::new(&Board::from_fen(fen).unwrap_or_else(|_| Board::start()));
    game.play_typed(list).map_err(|error| error.to_string()).ok();
    let question = &list[start_of_last_move(list)..];
    for chess_move in
        [game.read_typed(question, list), game.read_uci(question)].into_iter().flatten()
    {
        assert!(game.board().legal_moves().contains(&chess_move));
    }
    assert!(game.history().all(|(board, played)| board.legal_moves().contains(&played)));
    search(&game);
}

/// Every game that is read must also survive being written and read again.
pub fn pgn(bytes: &[u8]) {
    // A byte order mark at the start of a line is dropped each time, even within a comment.
    let write = |record: &pgn::Record| record.to_string().replace('\u{feff}', "");
    let games = pgn::Reader::new(bytes).flatten();
    for record in
        games.filter_map(|game| game.map_err(|bad| Words::english().bad_game(&bad, None)).ok())
    {
        let text = record.to_string();
        let again: Vec<_> = pgn::Reader::new(text.as_bytes()).flatten().flatten().collect();
        assert_eq!(again.iter().map(write).collect::<Vec<_>>(), [write(&record)]);
        let game = record.game_after(usize::MAX);
        assert!(game.history().all(|(board, played)| board.legal_moves().contains(&played)));
    }
}

pub fn settings_file(bytes: &[u8]) {
    Config::parse(&text::decode_file(bytes), Path::new("engine.toml"))
        .map_err(|error| error.to_string())
        .ok();
}

pub fn book(bytes: &[u8]) {
    let game = Game::new(&Board::start());
    let chosen = Book::from_bytes(bytes.to_vec())
        .ok()
        .and_then(|book| book.choose(&game, &mut Rng::with_seed(0)));
    assert!(chosen.is_none_or(|chosen| game.board().legal_moves().contains(&chosen)));
}

/// The checksum is also tried mended, or no changed weight would ever be searched with.
pub fn network(bytes: &[u8]) {
    let mended = [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    for network in [bytes, &mended].into_iter().flat_map(Network::from_bytes) {
        let game = Game::new(&Board::start());
        check_search(&mut searcher(Arc::new(network)), Request::new(&game, Limits::default()));
    }
}

pub fn game_file(bytes: &[u8]) {
    if let Ok(Some(record)) = GameReader::new(bytes).next_game() {
        DataSet::default().add(&record).expect("one game fits");
        let labelling = Labelling { wdl_weight: 0.5, lambda: 0.5, huber_delta: 1.0, tables: None };
        labelling
            .replay(&record, &mut Samples::new(Network::embedded().shape()), |_| Stretch::Take(8));
        search(&Game::new(&record.start));
    }
}
