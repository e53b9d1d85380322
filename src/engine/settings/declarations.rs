//! Every setting, declared once. Its UCI option, `engine.toml` key, range and default follow.

use std::{ops::RangeInclusive, path::PathBuf};

use crate::{eval::PieceValues, search::ELO_RANGE};

pub const MAX_THREADS: u32 = 1024;
pub const MAX_LINES: u32 = 500;

/// The place of a setting's value, and what may go there.
pub enum Field<'a> {
    Switch(&'a mut bool),
    Number(&'a mut u32, RangeInclusive<u32>),
    /// Centipawns as an option, and pawns in `engine.toml`.
    Centipawns(&'a mut u32, RangeInclusive<u32>),
    File(&'a mut Option<PathBuf>),
    Folders(&'a mut Vec<PathBuf>),
}

pub struct Setting {
    pub id: SettingId,
    pub option: &'static str,
    /// As `section.name`.
    pub key: Option<&'static str>,
    pub field: fn(&mut Settings) -> Field<'_>,
}

macro_rules! settings {
    ($($id:ident, $field:ident: $type:ty = $default:expr, $kind:ident$(($range:expr))?, $option:literal $(, $key:literal)?;)*) => {
        /// How code names a setting. Only text from users is looked up by name.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum SettingId {
            $($id,)*
        }

        #[derive(Clone, PartialEq, Eq, Debug)]
        pub struct Settings {
            $(pub $field: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        pub static SETTINGS: &[Setting] = &[$(
            Setting {
                id: SettingId::$id,
                option: $option,
                key: settings!(@key $($key)?),
                field: |settings| Field::$kind(&mut settings.$field $(, $range)?),
            },
        )*];
    };
    (@key) => { None };
    (@key $key:literal) => { Some($key) };
}

const fn schoolbook(index: usize) -> u32 {
    PieceValues::SCHOOLBOOK.0[index] as u32
}

// A setting without a key lasts only for a game or a session.
settings! {
    Hash, hash_mb: u32 = 16, Number(1..=1_048_576), "Hash", "engine.hash_mb";
    Threads, threads: u32 = 1, Number(1..=MAX_THREADS), "Threads", "engine.threads";
    MoveOverhead, move_overhead_ms: u32 = 20, Number(0..=10_000), "Move Overhead", "engine.move_overhead_ms";
    Ponder, ponder: bool = false, Switch, "Ponder", "engine.ponder";
    Chess960, chess960: bool = false, Switch, "UCI_Chess960", "engine.chess960";

    MultiPv, multi_pv: u32 = 1, Number(1..=MAX_LINES), "MultiPV", "analysis.multi_pv";
    ShowWdl, show_wdl: bool = false, Switch, "UCI_ShowWDL", "analysis.show_wdl";
    AnalyseMode, analyse_mode: bool = false, Switch, "UCI_AnalyseMode";

    Pawn, pawn: u32 = schoolbook(0), Centipawns(0..=5000), "PawnValue", "piece_values.pawn";
    Knight, knight: u32 = schoolbook(1), Centipawns(0..=5000), "KnightValue", "piece_values.knight";
    Bishop, bishop: u32 = schoolbook(2), Centipawns(0..=5000), "BishopValue", "piece_values.bishop";
    Rook, rook: u32 = schoolbook(3), Centipawns(0..=5000), "RookValue", "piece_values.rook";
    Queen, queen: u32 = schoolbook(4), Centipawns(0..=5000), "QueenValue", "piece_values.queen";
    Positional, positional: bool = true, Switch, "Positional", "evaluation.positional";
    EvalFile, eval_file: Option<PathBuf> = None, File, "EvalFile", "evaluation.file";

    SyzygyPath, syzygy_path: Vec<PathBuf> = Vec::new(), Folders, "SyzygyPath", "syzygy.path";
    SyzygyProbeLimit, syzygy_probe_limit: u32 = 7, Number(0..=7), "SyzygyProbeLimit", "syzygy.probe_limit";
    SyzygyProbeDepth, syzygy_probe_depth: u32 = 1, Number(1..=100), "SyzygyProbeDepth", "syzygy.probe_depth";
    SyzygyFiftyMoveRule, syzygy_fifty_move_rule: bool = true, Switch, "Syzygy50MoveRule", "syzygy.fifty_move_rule";

    OwnBook, own_book: bool = false, Switch, "OwnBook", "book.enabled";
    BookFile, book_file: Option<PathBuf> = None, File, "BookFile", "book.file";

    LimitStrength, limit_strength: bool = false, Switch, "UCI_LimitStrength", "strength.limit";
    Elo, elo: u32 = 1500, Number(ELO_RANGE), "UCI_Elo", "strength.elo";
}

impl SettingId {
    pub fn setting(self) -> &'static Setting {
        &SETTINGS[self as usize]
    }
}

impl Settings {
    pub fn piece_values(&self) -> PieceValues {
        PieceValues(
            [self.pawn, self.knight, self.bishop, self.rook, self.queen].map(|value| value as i32),
        )
    }
}
