//! Every setting, declared once. Its UCI option, `engine.toml` key, range and default follow.

use std::path::PathBuf;

use super::{Field, Setting};
use crate::{eval::PieceValues, search::ELO_RANGE};

pub const MAX_THREADS: u32 = 1024;
pub const MAX_LINES: u32 = 500;

macro_rules! settings {
    ($($field:ident: $type:ty = $default:expr, $kind:ident$(($range:expr))?, $option:literal $(, $key:literal)?;)*) => {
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
    hash_mb: u32 = 16, Number(1..=1_048_576), "Hash", "engine.hash_mb";
    threads: u32 = 1, Number(1..=MAX_THREADS), "Threads", "engine.threads";
    move_overhead_ms: u32 = 20, Number(0..=10_000), "Move Overhead", "engine.move_overhead_ms";
    ponder: bool = false, Switch, "Ponder", "engine.ponder";
    chess960: bool = false, Switch, "UCI_Chess960", "engine.chess960";

    multi_pv: u32 = 1, Number(1..=MAX_LINES), "MultiPV", "analysis.multi_pv";
    show_wdl: bool = false, Switch, "UCI_ShowWDL", "analysis.show_wdl";
    analyse_mode: bool = false, Switch, "UCI_AnalyseMode";
    opponent: String = String::new(), Text, "UCI_Opponent";

    pawn: u32 = schoolbook(0), Centipawns(0..=5000), "PawnValue", "piece_values.pawn";
    knight: u32 = schoolbook(1), Centipawns(0..=5000), "KnightValue", "piece_values.knight";
    bishop: u32 = schoolbook(2), Centipawns(0..=5000), "BishopValue", "piece_values.bishop";
    rook: u32 = schoolbook(3), Centipawns(0..=5000), "RookValue", "piece_values.rook";
    queen: u32 = schoolbook(4), Centipawns(0..=5000), "QueenValue", "piece_values.queen";
    positional: bool = true, Switch, "Positional", "evaluation.positional";
    eval_file: Option<PathBuf> = None, File, "EvalFile", "evaluation.file";

    syzygy_path: Vec<PathBuf> = Vec::new(), Folders, "SyzygyPath", "syzygy.path";
    syzygy_probe_limit: u32 = 7, Number(0..=7), "SyzygyProbeLimit", "syzygy.probe_limit";
    syzygy_probe_depth: u32 = 1, Number(1..=100), "SyzygyProbeDepth", "syzygy.probe_depth";
    syzygy_fifty_move_rule: bool = true, Switch, "Syzygy50MoveRule", "syzygy.fifty_move_rule";

    own_book: bool = false, Switch, "OwnBook", "book.enabled";
    book_file: Option<PathBuf> = None, File, "BookFile", "book.file";

    limit_strength: bool = false, Switch, "UCI_LimitStrength", "strength.limit";
    elo: u32 = 1500, Number(ELO_RANGE), "UCI_Elo", "strength.elo";
}

impl Settings {
    pub fn piece_values(&self) -> PieceValues {
        PieceValues(
            [self.pawn, self.knight, self.bishop, self.rook, self.queen].map(|value| value as i32),
        )
    }
}
