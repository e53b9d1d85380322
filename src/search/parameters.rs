//! The search's tunable numbers. They are constants, unless the `tune` feature makes them options.
//!
//! Margins are in centipawns, and reductions in 1024ths of a ply.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering};

/// One ply of reduction.
pub(super) const PLY: i32 = 1024;

/// So many 1024ths of `value`, rounded down, which takes one instruction where dividing takes four.
#[inline(always)]
pub(super) const fn scaled(value: i32, weight: i32) -> i32 {
    (value * weight) >> PLY.ilog2()
}

#[cfg(feature = "tune")]
pub struct Parameter {
    pub name: &'static str,
    pub default: i32,
    pub range: std::ops::RangeInclusive<i32>,
    pub value: &'static AtomicI32,
}

macro_rules! parameters {
    ($($name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        $(
            #[cfg(not(feature = "tune"))]
            pub(super) const fn $name() -> i32 {
                $default
            }

            #[cfg(feature = "tune")]
            pub(super) fn $name() -> i32 {
                $name::VALUE.load(Ordering::Relaxed)
            }

            #[cfg(feature = "tune")]
            mod $name {
                pub static VALUE: super::AtomicI32 = super::AtomicI32::new($default);
            }
        )*

        #[cfg(feature = "tune")]
        pub static ALL: &[Parameter] = &[$(
            Parameter {
                name: stringify!($name),
                default: $default,
                range: $min..=$max,
                value: &$name::VALUE,
            },
        )*];
    };
}

parameters! {
    aspiration_window = 12 in 4..=50;
    aspiration_score_divisor = 30 in 8..=128;

    razor_base = 200 in 0..=600;
    razor_per_depth = 215 in 50..=500;
    reverse_futility_per_depth = 40 in 20..=160;
    reverse_futility_per_depth_squared = 5 in 0..=16;
    reverse_futility_improving = 43 in 0..=160;
    reverse_futility_opponent_worsening = 18 in 0..=60;
    reverse_futility_correction_sixteenths = 10 in 0..=32;
    reverse_futility_safe = 14 in 0..=100;
    reverse_futility_in_danger = 55 in 0..=160;
    null_move_base = 4450 in 2048..=7168;
    null_move_per_depth = 360 in 100..=600;
    null_move_lead_per_ply = 180 in 60..=400;
    null_move_margin = 18 in 0..=150;
    null_move_eval_margin = 97 in 0..=300;
    null_move_eval_per_depth = 17 in 0..=40;
    null_move_eval_improving = 30 in 0..=100;
    probcut_margin = 190 in 80..=400;
    probcut_improving = 57 in 0..=120;
    probcut_lead_per_ply = 250 in 100..=600;
    probcut_table_margin = 300 in 150..=600;
    hindsight_margin = 86 in 0..=300;

    late_move_base = 4 in 1..=8;
    late_move_growth_sixteenths = 13 in 6..=24;
    late_move_growth_per_improvement = 48 in 0..=96;
    futility_base = 50 in 0..=300;
    futility_per_depth = 50 in 30..=200;
    futility_improving = 40 in 0..=120;
    futility_per_history = 5 in 0..=20;
    bad_noisy_futility_per_depth = 128 in 40..=250;
    history_pruning_per_depth = 4800 in 500..=8000;
    quiet_see_per_depth_squared = 29 in 5..=60;
    quiet_see_per_history = 4 in 0..=16;
    noisy_see_per_depth = 100 in 30..=200;
    quiescence_futility = 100 in 30..=350;
    quiescence_see_loss = 30 in 0..=150;
    quiescence_see_per_gap = 160 in 0..=512;

    singular_margin_sixteenths = 16 in 6..=48;
    exact_singular_margin_sixteenths = 9 in 2..=48;
    double_extension_margin = 10 in 0..=60;
    pv_double_extension_margin = 220 in 60..=400;
    triple_extension_margin = 80 in 20..=250;

    reduction_base = 900 in 0..=2048;
    reduction_growth = 450 in 200..=700;
    reduction_noisy = 1000 in 0..=2048;
    reduction_tt_pv = 1350 in 0..=2048;
    reduction_pv = 580 in 0..=2048;
    reduction_cut_node = 1400 in 0..=3072;
    reduction_not_improving = 525 in 0..=2048;
    reduction_check = 900 in 0..=2048;
    reduction_killer = 800 in 0..=2048;
    reduction_noisy_tt_move = 800 in 0..=2048;
    reduction_many_cutoffs = 820 in 0..=2048;
    reduction_deep_tt_pv = 600 in 0..=2048;
    reduction_failed_tt_pv = 900 in 0..=2048;
    reduction_no_tt_move = 600 in 0..=2048;
    reduction_alpha_raise = 580 in 0..=1536;
    reduction_cramped = 1500 in 0..=3072;
    reduction_per_history = 88 in 30..=300;
    reduction_per_correction = 7 in 0..=20;
    deeper_margin = 45 in 10..=120;
    shallower_margin = 12 in 0..=30;

    bonus_per_depth = 265 in 60..=450;
    bonus_limit = 1450 in 600..=4000;
    wide_cutoff_margin = 50 in 10..=200;
    butterfly_bonus_sixteenths = 20 in 8..=32;
    malus_per_depth = 205 in 60..=500;
    malus_limit = 830 in 600..=4000;
    malus_halving_moves = 14 in 4..=40;
    refuted_malus_percent = 52 in 0..=150;
    re_search_bonus_percent = 70 in 0..=200;
    tt_cutoff_bonus_percent = 59 in 0..=150;
    threat_order_bonus = 6500 in 0..=20000;
    check_order_bonus = 10050 in 0..=20000;
    killer_order_bonus = 5500 in 0..=20000;
    unrefuted_bonus_percent = 72 in 0..=200;
    evaluation_gain_bonus = 6 in 0..=20;
    evaluation_gain_limit = 480 in 100..=2000;
    correction_rate_percent = 18 in 5..=70;
    pawn_correction_weight = 84 in 0..=256;
    piece_correction_weight = 108 in 0..=256;
    move_correction_weight = 104 in 0..=256;
    earlier_move_correction_weight = 64 in 0..=256;

    time_share_permille = 22 in 15..=90;
    time_share_growth_permille = 22 in 0..=60;
    increment_share_percent = 66 in 30..=100;
}
