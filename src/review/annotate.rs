//! Writing a review into its game. Only additions are made, and none that is there already.

use super::{
    assessment::Standing,
    reviewer::{Review, ReviewedMove},
};
use crate::{
    chess::notation::pgn::{Ply, Record, Variation},
    engine::ENGINE_NAME,
};

pub fn annotate(record: &mut Record, review: &Review) {
    record.complete_tags();
    if record.tag("Annotator").is_none() {
        record.set_tag("Annotator", ENGINE_NAME);
    }
    for (ply, reviewed) in record.main_line.plies.iter_mut().zip(&review.moves) {
        if !ply.comments.iter().any(|comment| comment.contains("[%eval")) {
            ply.comments.extend(evaluation(reviewed.after));
        }
        add_fault(ply, reviewed);
    }
}

/// None once mate is on the board, since `#0` cannot say for whom.
fn evaluation(standing: Standing) -> Option<String> {
    let pawns = standing.centipawns().map(|lead| format!("{:.2}", f64::from(lead) / 100.0));
    let mate = standing.mate().filter(|&moves| moves != 0).map(|moves| format!("#{moves}"));
    pawns.or(mate).map(|value| format!("[%eval {value}]"))
}

fn add_fault(ply: &mut Ply, reviewed: &ReviewedMove) {
    let Some(fault) = &reviewed.fault else { return };
    let reason = fault.reason.map(|reason| format!(": it {reason}")).unwrap_or_default();
    let better = reviewed.board.san(fault.better_line[0]);
    let comment =
        format!("This is {}{reason}. Better is {better}.", fault.judgement.with_article());
    add_once(&mut ply.nags, fault.judgement.nag());
    add_once(&mut ply.comments, comment);
    add_once(&mut ply.variations, Variation::of(&fault.better_line));
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
