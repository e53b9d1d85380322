//! Writing a review into its game. What an earlier review wrote is replaced, and all else is kept.

use std::mem;

use crate::{
    chess::notation::pgn::{Flaw, Nag, Ply, Record, Variation},
    cli::remarks::{after_signature, cut_out, remark, variation_mark},
    engine::ENGINE_NAME,
    review::{Judgement, Review, ReviewedMove, Standing},
    words::{Words, text},
};

/// Names the program that wrote all of a game's `[%eval]`s, which may then be written anew.
const EVALUATOR_TAG: &str = "Evaluator";
/// The glyphs from `!` to `?!`, of which a move can have only one.
const VERDICT_GLYPHS: [u8; 2] = [1, 6];
/// How release 0.1.0 began its comments, in the order of [`Judgement::ALL`].
const RELEASED_VERDICTS: [&str; 3] =
    ["This is an inaccuracy", "This is a mistake", "This is a blunder"];

pub fn annotate(record: &mut Record, review: &Review, words: Words) {
    record.complete_tags();
    if record.tag("Annotator").is_none_or(|name| name.starts_with("Rokade ")) {
        record.set_tag("Annotator", ENGINE_NAME);
    }
    let has_our_evaluations =
        record.tag(EVALUATOR_TAG).is_some_and(|name| name.starts_with("Rokade "));
    let mut keeps_an_evaluation = false;
    for (ply, reviewed) in record.main_line.plies.iter_mut().zip(&review.moves) {
        remove_earlier_review(ply, has_our_evaluations);
        let has_evaluation = comments_of(ply).any(|comment| comment.contains("[%eval"));
        keeps_an_evaluation |= has_evaluation;
        ply.comments.extend(evaluation(reviewed.after).filter(|_| !has_evaluation));
        add_verdict(ply, reviewed, words);
    }
    if !keeps_an_evaluation && record.tag(EVALUATOR_TAG).is_none_or(|_| has_our_evaluations) {
        record.set_tag(EVALUATOR_TAG, ENGINE_NAME);
    }
    for flaw in mem::take(&mut record.flaws) {
        let note = match flaw {
            Flaw::TwoResults { dropped, .. } => text!(words, "pgn-other-result", dropped),
            Flaw::NoEndMarker => text!(words, "pgn-may-be-truncated"),
            Flaw::BadVariation { .. } => continue,
        };
        record.last_comments().push(note);
    }
    join_comments(&mut record.main_line);
}

fn comments_of(ply: &mut Ply) -> impl Iterator<Item = &mut String> {
    ply.comments.iter_mut().chain(ply.variations.iter_mut().flat_map(|it| &mut it.afterword))
}

/// None once mate is on the board, since `#0` cannot say for whom.
fn evaluation(standing: Standing) -> Option<String> {
    let pawns = standing.centipawns().map(|lead| format!("{:.2}", f64::from(lead) / 100.0));
    let mate = standing.mate().filter(|&moves| moves != 0).map(|moves| format!("#{moves}"));
    pawns.or(mate).map(|value| format!("[%eval {value}]"))
}

fn add_verdict(ply: &mut Ply, reviewed: &ReviewedMove, words: Words) {
    let board = reviewed.board();
    let said = match (&reviewed.fault, &reviewed.merit, reviewed.played) {
        (Some(fault), _, Some(played)) => {
            let mut better = Variation::of(&fault.better_line);
            let is_known = |known: &Variation| {
                known
                    .plies
                    .iter()
                    .map(|it| it.chess_move)
                    .eq(better.plies.iter().map(|it| it.chess_move))
            };
            if !ply.variations.iter().any(is_known) {
                better.plies[fault.better_line.len() - 1].comments.push(variation_mark());
                ply.variations.push(better);
            }
            format!("{} {}", words.verdict(board, played, fault), words.better_move(board, fault))
        }
        (_, Some(merit), _) => words.merit(merit),
        _ => return,
    };
    let has_verdict =
        ply.nags.iter().any(|nag| (VERDICT_GLYPHS[0]..=VERDICT_GLYPHS[1]).contains(&nag.0));
    let glyph = reviewed.sign().parse::<Nag>().ok().filter(|_| !has_verdict);
    ply.nags.splice(..0, glyph);
    ply.comments.push(remark(glyph.map(|_| reviewed.sign()), &said));
}

fn remove_earlier_review(ply: &mut Ply, with_evaluation: bool) {
    let mut glyphs = Vec::new();
    for comment in comments_of(ply) {
        let (kept, cut) = cut_out(comment, |inside| {
            after_signature(inside).is_some() || with_evaluation && inside.starts_with("%eval")
        });
        let signs = cut.into_iter().filter_map(|inside| after_signature(inside)?.split_once(':'));
        glyphs.extend(signs.filter_map(|(sign, _)| sign.trim().parse::<Nag>().ok()));
        *comment = kept;
    }
    let mut has_released_verdict = false;
    ply.comments.retain(|comment| {
        let released = released_verdict(comment);
        has_released_verdict |= released.is_some();
        glyphs.extend(released.map(Judgement::nag));
        released.is_none() && !comment.trim().is_empty()
    });
    ply.nags.retain(|nag| !glyphs.contains(nag));

    // A variation that the user has added to is theirs.
    let has_only_comments = |ply: &Ply| ply.nags.is_empty() && ply.variations.is_empty();
    let is_bare = |ply: &Ply| has_only_comments(ply) && ply.comments.is_empty();
    let is_mark =
        |comment: &str| comment.trim().strip_prefix('[').and_then(after_signature) == Some("]");
    let is_ours = |line: &Variation| {
        line.plies.split_last().is_some_and(|(last, others)| {
            let is_marked = matches!(&last.comments[..], [only] if is_mark(only));
            line.comments.is_empty()
                && others.iter().all(is_bare)
                && has_only_comments(last)
                && (is_marked || has_released_verdict && is_bare(last))
        })
    };
    if let Some(place) = ply.variations.iter().rposition(is_ours) {
        let afterword = ply.variations.remove(place).afterword;
        let before =
            place.checked_sub(1).map_or(&mut ply.comments, |it| &mut ply.variations[it].afterword);
        before.extend(afterword);
    }
}

/// The judgement of a comment that is all as release 0.1.0 wrote it.
fn released_verdict(comment: &str) -> Option<Judgement> {
    let (verdict, better) = comment.trim().strip_suffix('.')?.rsplit_once(". Better is ")?;
    let verdict = verdict.split(": it ").next().filter(|_| !better.contains(' '))?;
    Some(Judgement::ALL[RELEASED_VERDICTS.iter().position(|known| *known == verdict)?])
}

/// Some programs keep only one comment of a move.
fn join_comments(line: &mut Variation) {
    let join = |comments: &mut Vec<String>| {
        if comments.len() > 1 {
            *comments = vec![comments.iter().map(|it| it.trim()).collect::<Vec<_>>().join(" ")];
        }
    };
    join(&mut line.comments);
    join(&mut line.afterword);
    for ply in &mut line.plies {
        join(&mut ply.comments);
        ply.variations.iter_mut().for_each(join_comments);
    }
}
