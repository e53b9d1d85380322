#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rokade::fuzzing::pgn(bytes));
