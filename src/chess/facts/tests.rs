use super::{
    kings::{Checks, KingSafety},
    pawns::{PassedPawn, PawnStructure},
};
use crate::{
    chess::{
        Board,
        Colour::{Black, White},
        Role::{self, Knight, Pawn},
    },
    cpu::baseline_simd,
};

#[test]
fn threats_activity_and_king_safety_are_read_from_the_attack_map() {
    let board = Board::from_fen("6k1/5ppp/8/2n3NQ/1P6/8/8/R3K3 b - -").unwrap();
    let facts = board.facts(baseline_simd());

    let mut threats = Vec::new();
    facts.for_each_threat(|colour, threat| {
        threats.push((colour, threat.victim, threat.attacker, threat.defenders));
    });
    assert_eq!(threats, [(Black, Knight, 0, 0), (Black, Pawn, 1, 1), (Black, Pawn, 1, 1)]);

    let activities = [White, Black].map(|colour| {
        let activities = Role::MINORS_AND_MAJORS.map(|role| facts.activity(colour, role));
        activities.map(|pieces| (pieces.mobility, pieces.king_attacks))
    });
    assert_eq!(activities, [[(5, 2), (0, 0), (10, 0), (10, 4)], [(8, 1), (0, 0), (0, 0), (0, 0)]]);

    assert_eq!(
        [White, Black].map(|colour| facts.king_safety(colour)),
        [
            KingSafety { weak_squares: 0, flights: 5, shelter: 0, open_files: 3 },
            KingSafety { weak_squares: 2, flights: 2, shelter: 3, open_files: 0 },
        ]
    );
    assert_eq!([White, Black].map(|colour| facts.loose_minors_and_majors(colour)), [2, 1]);
    assert_eq!([White, Black].map(|colour| facts.minors_and_majors(colour)), [3, 1]);
    assert_eq!([White, Black].map(|colour| facts.king_to_pawns(colour)), [[3, 5], [1, 5]]);
}

#[test]
fn a_check_is_safe_where_the_piece_cannot_be_taken() {
    let none = Checks { are_safe: [false; 4], has_unsafe: false, ring_attacks: 0 };
    let [by_knight, _, by_rook, by_queen] =
        [0, 1, 2, 3].map(|role| Checks { are_safe: std::array::from_fn(|at| at == role), ..none });
    for (fen, expected) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3", by_rook),
        ("r5k1/5ppp/8/8/8/8/8/1R2K3", Checks { has_unsafe: true, ..none }),
        ("6k1/5ppp/8/8/8/8/P7/R3K3", none),
        ("6k1/5ppp/2N5/8/8/8/8/4K3", by_knight),
        ("5rk1/5ppp/8/7Q/8/8/8/4K3", Checks { has_unsafe: true, ring_attacks: 2, ..none }),
        // The rook guards f7, but only the king guards h7.
        ("5rk1/5ppp/8/6NQ/8/8/8/4K3", Checks { has_unsafe: true, ring_attacks: 2, ..by_queen }),
    ] {
        for turn in ["w", "b"] {
            let board = Board::from_fen(&format!("{fen} {turn} - -")).unwrap();
            assert_eq!(board.facts(baseline_simd()).checks_by(White), expected, "{fen}");
        }
    }
}

#[test]
fn pawns_are_counted_by_how_they_stand_to_each_other() {
    let board = Board::from_fen("4k3/8/8/p2p4/P2P4/8/1P1P2PP/4K3 w - -").unwrap();
    assert_eq!(
        [White, Black].map(|colour| board.facts(baseline_simd()).pawn_structure(colour)),
        [
            PawnStructure { isolated: 2, doubled: 1, connected: 2, blocked: 2, loose: 5 },
            PawnStructure { isolated: 2, doubled: 0, connected: 0, blocked: 2, loose: 2 },
        ]
    );
}

#[test]
fn a_passed_pawn_is_known_by_its_path_and_by_the_kings() {
    let free = PassedPawn {
        rank: 4,
        freedom: 4,
        is_defended: false,
        outruns_king: true,
        king_distances: [5, 4],
    };
    for (fen, expected) in [
        ("8/8/8/P3k3/8/8/8/4K3 w", Some(free)),
        ("8/8/8/P3k3/8/8/8/4K3 b", Some(PassedPawn { outruns_king: false, ..free })),
        ("7r/8/8/P3k3/8/8/8/4K3 w", Some(PassedPawn { freedom: 3, ..free })),
        ("8/8/7r/P3k3/8/8/8/4KB2 w", Some(PassedPawn { freedom: 2, ..free })),
        ("8/8/7r/P3k3/8/8/8/4K3 w", Some(PassedPawn { freedom: 1, ..free })),
        ("8/8/n7/P3k3/8/8/8/R3K3 w", Some(PassedPawn { freedom: 0, is_defended: true, ..free })),
        ("8/1p6/8/P3k3/8/8/8/4K3 w", None),
    ] {
        let (board, mut found) = (Board::from_fen(&format!("{fen} - -")).unwrap(), None);
        board.facts(baseline_simd()).for_each_passed_pawn(White, |pawn| found = Some(pawn));
        assert_eq!(found, expected, "{fen}");
    }
}
