//! The search parameters as UCI options, for SPSA tuning.

use std::sync::atomic::Ordering::Relaxed;

use crate::{engine::SettingError, search::parameters::ALL};

/// The last perturbation is this share of a parameter's range.
const FINAL_STEPS_PER_RANGE: f64 = 20.0;
const FINAL_LEARNING_RATE: f64 = 0.002;

pub fn options() -> impl Iterator<Item = String> {
    ALL.iter().map(|parameter| {
        let (name, default, range) = (parameter.name, parameter.default, &parameter.range);
        format!(
            "option name {name} type spin default {default} min {} max {}",
            range.start(),
            range.end()
        )
    })
}

/// None if no parameter has that name.
pub fn set(name: &str, value: &str) -> Option<Result<(), SettingError>> {
    let parameter = ALL.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))?;
    let number = value.parse().ok().filter(|number| parameter.range.contains(number));
    let number = number.ok_or_else(|| {
        let range = *parameter.range.start() as u32..=*parameter.range.end() as u32;
        SettingError::OutOfRange { option: parameter.name, range, value: value.into() }
    });
    Some(number.map(|number| parameter.value.store(number, Relaxed)))
}

/// A line for each parameter, as `OpenBench` takes them.
pub fn spsa_input() -> impl Iterator<Item = String> {
    ALL.iter().map(|parameter| {
        let (least, most) = (*parameter.range.start(), *parameter.range.end());
        let step = (f64::from(most - least) / FINAL_STEPS_PER_RANGE).max(0.5);
        format!(
            "{}, int, {}, {least}, {most}, {step}, {FINAL_LEARNING_RATE}",
            parameter.name, parameter.default
        )
    })
}
