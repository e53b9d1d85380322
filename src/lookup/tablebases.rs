//! Syzygy endgame tablebases.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use shakmaty::Chess;
use shakmaty_syzygy::{ProbeError, SyzygyError, Tablebase, Wdl};

use super::adapter;
use crate::chess::{Board, FIFTY_MOVE_PLIES, Game, Move, Outcome};

/// Tables may round a distance down by a ply, so a win needs this much room to be certain.
const ROUNDING_PLIES: u32 = 1;
/// Ranks of wins start here and fall with their distance; those of losses mirror them.
const BEST_RANK: i32 = 1 << 20;

/// The result with best play, for the side to move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

/// What the tables say of one move at the root.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct RootVerdict {
    pub verdict: Verdict,
    /// A move is to be played only if none ranks higher.
    pub rank: i32,
    /// Whether the rank alone ensures progress, which needs the distance tables.
    pub knows_distance: bool,
}

pub struct Tablebases {
    tables: Tablebase<Chess>,
    /// The troubles met since they were last taken.
    troubles: Mutex<BTreeSet<String>>,
}

impl Tablebases {
    /// Finds the tables in `folders`, and says how many. They are opened when first probed.
    pub fn open(folders: &[PathBuf]) -> (Self, String) {
        // SAFETY: The files must not change while they are mapped, which the manual says. Reading
        // them through system calls instead makes ranking a root take a tenth of a second.
        let tables = unsafe { Tablebase::with_mmap_filesystem() };
        let mut tablebases = Self { tables, troubles: Mutex::default() };
        let mut counts = [0; 2];
        for folder in folders {
            if let Err(error) = tablebases.add_folder(folder, &mut counts) {
                tablebases
                    .note(format!("cannot use the tablebase folder {}: {error}", folder.display()));
            }
        }
        let ([results, distances], pieces) = (counts, tablebases.max_pieces());
        let summary = format!(
            "found {results} WDL and {distances} DTZ tablebase files, for up to {pieces} pieces"
        );
        (tablebases, summary)
    }

    fn add_folder(&mut self, folder: &Path, counts: &mut [usize; 2]) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let is_kind = |extension: &&str| path.extension() == Some(OsStr::new(extension));
            let Some(kind) = ["rtbw", "rtbz"].iter().position(is_kind) else { continue };
            match self.tables.add_file(&path) {
                Ok(()) => counts[kind] += 1,
                Err(error) => {
                    self.note(format!("cannot use the tablebase {}: {error}", path.display()));
                }
            }
        }
        Ok(())
    }

    /// The most pieces that any table has, kings included.
    pub fn max_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    pub fn take_troubles(&self) -> BTreeSet<String> {
        std::mem::take(&mut self.troubles())
    }

    /// The verdict on a position just after a capture or pawn move.
    pub fn probe(&self, board: &Board, fifty_move_rule: bool) -> Option<Verdict> {
        Some(
            match self.checked(self.tables.probe_wdl_after_zeroing(&adapter::to_library(board)?))? {
                Wdl::Win => Verdict::Win,
                Wdl::Loss => Verdict::Loss,
                Wdl::CursedWin if !fifty_move_rule => Verdict::Win,
                Wdl::BlessedLoss if !fifty_move_rule => Verdict::Loss,
                Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => Verdict::Draw,
            },
        )
    }

    /// A verdict on each of `moves`, if the tables have one for all of them. Distances are
    /// slow to look up, so once `is_out_of_time` the results alone have to do.
    pub fn judge_root(
        &self,
        game: &Game,
        moves: &[Move],
        fifty_move_rule: bool,
        is_out_of_time: impl Fn() -> bool,
    ) -> Option<Vec<RootVerdict>> {
        // After a repetition, the search has shown that it cannot be left to find the way.
        let must_hurry = game.has_repeated();
        let judge_all = |judge: &dyn Fn(&Game) -> Option<RootVerdict>| {
            let judge_move = |&chess_move: &Move| {
                let mut after = game.recent();
                after.play(chess_move);
                let is_drawn = match after.outcome() {
                    Some(Outcome::FiftyMoves) => fifty_move_rule,
                    outcome => outcome.is_some_and(|outcome| outcome.winner().is_none()),
                };
                if is_drawn { Some(RootVerdict::DRAWN) } else { judge(&after) }
            };
            moves.iter().map(judge_move).collect::<Option<Vec<_>>>()
        };
        judge_all(&|after| {
            (!is_out_of_time())
                .then(|| self.judge_by_distance(after.board(), fifty_move_rule, must_hurry))?
        })
        .or_else(|| judge_all(&|after| self.judge_by_result(after.board(), fifty_move_rule)))
    }

    /// The verdict for the side that has just moved.
    fn judge_by_distance(
        &self,
        after: &Board,
        fifty_move_rule: bool,
        must_hurry: bool,
    ) -> Option<RootVerdict> {
        let ranked = |verdict, rank| Some(RootVerdict { verdict, rank, knows_distance: true });
        if after.is_checkmate() {
            return ranked(Verdict::Win, BEST_RANK);
        }
        let distance = self.checked(self.tables.probe_dtz(&adapter::to_library(after)?))?;
        let plies_to_zero = distance.ignore_rounding().0;
        let (clock, sign) = (after.halfmove_clock().min(FIFTY_MOVE_PLIES), -plies_to_zero.signum());
        let final_clock = clock + plies_to_zero.unsigned_abs();
        let is_in_time = final_clock <= FIFTY_MOVE_PLIES;
        // A move that resets the clock is the progress that the distance counts down to.
        let urgency = if clock == 0 && is_in_time { 0 } else { final_clock as i32 };
        let has_room = final_clock + ROUNDING_PLIES < FIFTY_MOVE_PLIES;
        let verdict = match sign {
            _ if fifty_move_rule && !is_in_time => Verdict::Draw,
            1 => Verdict::Win,
            -1 => Verdict::Loss,
            _ => Verdict::Draw,
        };
        // With room to spare all wins rank alike, and the search picks one that people understand.
        // A loser always plays for the longest distance.
        let is_free = sign > 0 && has_room && !must_hurry;
        ranked(verdict, sign * (BEST_RANK - if is_free { 0 } else { urgency }))
    }

    fn judge_by_result(&self, after: &Board, fifty_move_rule: bool) -> Option<RootVerdict> {
        let (verdict, sign) = match self.probe(after, fifty_move_rule)? {
            Verdict::Loss => (Verdict::Win, 1),
            Verdict::Draw => (Verdict::Draw, 0),
            Verdict::Win => (Verdict::Loss, -1),
        };
        Some(RootVerdict { verdict, rank: sign * BEST_RANK, knows_distance: false })
    }

    /// A table that is absent is no fault, but one that cannot be read is.
    fn checked<T>(&self, probed: Result<T, SyzygyError>) -> Option<T> {
        if let Err(SyzygyError::ProbeFailed { metric, material, error }) = &probed {
            let cause = match &**error {
                // The library's own text for this holds a backtrace.
                ProbeError::CorruptedTable { .. } => "it is damaged".to_owned(),
                other => other.to_string(),
            };
            self.note(format!("cannot read the {metric} tablebase {material}: {cause}"));
        }
        probed.ok()
    }

    fn note(&self, trouble: String) {
        self.troubles().insert(trouble);
    }

    fn troubles(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.troubles.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl RootVerdict {
    const DRAWN: Self = Self { verdict: Verdict::Draw, rank: 0, knows_distance: true };
}
