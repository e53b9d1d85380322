//! The embedded bitbases: win, draw or loss for every position of three and four pieces.
//!
//! The file has the blocks of [`Ending::all`], in order. Each is a byte that gives the order of its
//! pieces, a 32-bit length, and a deflated stream of two bits a position. Where a capture is as good
//! as any move, a position may be stored as worse than it is, whichever packs best.

use std::sync::{LazyLock, OnceLock};

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};

use super::layout::{Ending, MAX_PIECES, SQUARE_BITS};
use crate::chess::{Board, Verdict};

pub(super) static FILE: &[u8] = include_bytes!("bitbases.bin");

const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];
/// The orders in which the three squares of an index can be nested. A block has the one that packs
/// best. The first two leave the highest square alone, which an ending of three pieces lacks.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const QUICK_LEVEL: u8 = 2;
const BEST_LEVEL: u8 = 9;

struct PackedBlock {
    order: usize,
    deflated: &'static [u8],
    unpacked: OnceLock<Vec<u8>>,
}

/// By [`Ending::number`].
static TABLES: LazyLock<Vec<Vec<PackedBlock>>> = LazyLock::new(|| {
    let mut rest = FILE;
    let mut blocks = std::iter::from_fn(|| {
        let (&[order, length @ ..], body) = rest.split_first_chunk::<5>()?;
        let deflated;
        (deflated, rest) = body.split_at(u32::from_le_bytes(length) as usize);
        Some(PackedBlock { order: order.into(), deflated, unpacked: OnceLock::new() })
    });
    let mut tables: Vec<_> = std::iter::repeat_with(Vec::new).take(Ending::NUMBERS).collect();
    for ending in Ending::all() {
        tables[ending.number].extend(blocks.by_ref().take(ending.blocks()));
    }
    tables
});

/// The mover's result with best play and a fresh fifty-move count, if the bitbases cover `board`.
pub fn probe(board: &Board) -> Option<Verdict> {
    let is_covered = board.piece_count() <= MAX_PIECES && !board.has_castling_rights();
    is_covered.then(|| with_captures(board, &stored))
}

fn stored(ending: &Ending, index: usize) -> Verdict {
    let block = &TABLES[ending.number][index >> ending.block_bits()];
    let unpack = || decompress_to_vec(block.deflated).expect("the embedded file is whole");
    let place = reordered(index % (1 << ending.block_bits()), block.order);
    VERDICTS[usize::from(block.unpacked.get_or_init(unpack)[place / 4] >> (place % 4 * 2) & 3)]
}

/// The better of the stored verdict and the best capture, among which is en passant.
pub(super) fn with_captures(board: &Board, stored: &impl Fn(&Ending, usize) -> Verdict) -> Verdict {
    let Some((ending, index)) = Ending::locate(board) else { return Verdict::Draw };
    let moves = board.legal_moves();
    let captures = moves.iter().filter(|&&each| board.victim(each).is_some());
    captures
        .map(|&capture| !with_captures(&board.after(capture), stored))
        .fold(stored(&ending, index), Verdict::max)
}

fn reordered(index: usize, order: usize) -> usize {
    let square = |digit: usize| (index >> (SQUARE_BITS * digit)) % 64;
    ORDERS[order].iter().rev().fold(0, |place, &digit| place << SQUARE_BITS | square(digit))
}

/// What may be stored for a position.
#[derive(Clone, Copy)]
pub(super) enum Allowed {
    Only(Verdict),
    AtMost(Verdict),
}

/// A block as the file has it.
pub(super) fn pack_block(block: &[Allowed]) -> Vec<u8> {
    let orders = if block.len() > 64 * 64 { ORDERS.len() } else { 2 };
    let tries = (0..orders).map(|order| (order, two_bits_each(block, order)));
    let best = tries.min_by_key(|(_, bytes)| compress_to_vec(bytes, QUICK_LEVEL).len());
    let (order, bytes) = best.expect("there are orders");
    let deflated = compress_to_vec(&bytes, BEST_LEVEL);
    [&[order as u8], &(deflated.len() as u32).to_le_bytes()[..], &deflated].concat()
}

/// Where there is a choice, a run of one verdict goes on.
fn two_bits_each(block: &[Allowed], order: usize) -> Vec<u8> {
    let mut ordered = block.to_vec();
    for (index, &allowed) in block.iter().enumerate() {
        ordered[reordered(index, order)] = allowed;
    }
    let (mut bytes, mut last) = (vec![0; block.len() / 4], Verdict::Draw);
    for (place, allowed) in ordered.into_iter().enumerate() {
        last = match allowed {
            Allowed::Only(verdict) => verdict,
            Allowed::AtMost(verdict) => last.min(verdict),
        };
        bytes[place / 4] |= (last as u8) << (place % 4 * 2);
    }
    bytes
}
