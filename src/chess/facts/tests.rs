use super::{
    pawns::{PassedPawn, PawnStructure},
    pieces::KingSafety,
};
use crate::{
    chess::{
        Board,
        Colour::{Black, White},
        Role::{Knight, Pawn, Queen, Rook},
    },
    io::processor::baseline_simd,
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

    let mut pieces = Vec::new();
    facts.for_each_activity(|colour, piece| {
        let is_clear = piece.is_clear_of_pawns;
        pieces.push((colour, piece.role, piece.mobility, piece.king_attacks, is_clear));
    });
    let expected = [
        (White, Queen, 10, 4, true),
        (White, Rook, 10, 0, true),
        (White, Knight, 5, 2, false),
        (Black, Knight, 8, 1, false),
    ];
    assert_eq!(pieces, expected);

    assert_eq!(
        [White, Black].map(|colour| facts.king_safety(colour)),
        [
            KingSafety { weak_squares: 0, flights: 5, shelter: 0, open_files: 3 },
            KingSafety { weak_squares: 2, flights: 2, shelter: 3, open_files: 0 },
        ]
    );
    assert_eq!([White, Black].map(|colour| facts.loose_officers(colour)), [2, 1]);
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
