//! One program for all targets, since linking is slow. `UIHUB_FUZZ_TARGET` names the one to run.

#![no_main]

mod growth;
mod targets;

use std::sync::LazyLock;

use self::targets::Target;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("UIHUB_FUZZ_TARGET").unwrap_or_default();
    targets::named(&name).unwrap_or_else(|| panic!("there is no target {name:?}: use scripts/fuzz"))
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    TARGET(input);
    growth::check(*TARGET, input);
});
