//! Finds cost that grows faster than the input. A fuzzer's inputs are too short to show that, or to overflow a stack,
//! so some are run again with parts of them repeated many times. All choices follow from the input, so a find repeats.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    time::Duration,
};

use rustix::time::{ClockId, clock_gettime};

use crate::targets::Target;

/// One input in this many is stretched, which takes about half of a run's time.
const ONE_IN: usize = 256;
const SIZES: [usize; 5] = [8 << 10, 32 << 10, 128 << 10, 512 << 10, 2 << 20];
/// From one size to the next, linear cost grows 4 times and quadratic cost 16 times.
const SUSPECT_GROWTH: u32 = 7;
const TOO_FAST_GROWTH: u32 = 10;
const TOO_LONG: Duration = Duration::from_millis(500);

/// Choices that depend on nothing but the input.
struct Dice(DefaultHasher);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.write_u8(0);
        self.0.finish() as usize % limit
    }
}

pub fn check(target: Target, input: &[u8]) {
    let mut dice = Dice(DefaultHasher::new());
    input.hash(&mut dice.0);
    if input.is_empty() || dice.below(ONE_IN) != 0 {
        return;
    }
    let (parts, is_numbered) = (parts(input, &mut dice), dice.below(2) == 0);
    let mut before: Option<Duration> = None;
    for size in SIZES {
        let stretched = stretch(input, &parts, size, is_numbered);
        // Written first, since a stack overflow leaves no time for it.
        std::fs::write("stretched", &stretched).expect("the working folder can be written");
        let cost = cpu_time_of(|| target(&stretched));
        if let Some(before) = before {
            let is_too_fast = cost > TOO_LONG && cost > before * TOO_FAST_GROWTH;
            assert!(!is_too_fast, "{size} bytes in `stretched` take {cost:?}, and a quarter take {before:?}");
            if cost < before * SUSPECT_GROWTH {
                return;
            }
        }
        before = Some(cost);
    }
}

/// One or two runs of whole words and signs, in order. Two can nest, as `(` and `)` do, or multiply each other's cost.
fn parts(input: &[u8], dice: &mut Dice) -> Vec<Range<usize>> {
    let is_cut = |&at: &usize| at == 0 || !input[at - 1..=at].iter().all(u8::is_ascii_alphanumeric);
    let cuts = Vec::from_iter((0..input.len()).filter(is_cut).chain([input.len()]));
    let (mut parts, mut from) = (Vec::new(), 0);
    while parts.len() < 2 && from + 1 < cuts.len() {
        let start = from + dice.below(cuts.len() - 1 - from);
        let longest = [1, 4, 16, 32][dice.below(4)];
        from = (start + 1 + dice.below(longest)).min(cuts.len() - 1);
        parts.push(cuts[start]..cuts[from]);
    }
    parts
}

/// With `is_numbered`, the first word of each copy gets a number, so that copies are not refused as duplicates.
fn stretch(input: &[u8], parts: &[Range<usize>], size: usize, is_numbered: bool) -> Vec<u8> {
    let (mut stretched, mut from) = (Vec::new(), 0);
    for part in parts {
        stretched.extend(&input[from..part.start]);
        let (copy, end) = (&input[part.clone()], stretched.len() + size / parts.len());
        let letter = copy.iter().position(u8::is_ascii_alphabetic).filter(|_| is_numbered);
        let (head, tail) = copy.split_at(letter.map_or(0, |at| at + 1));
        while stretched.len() < end {
            let number = letter.map(|_| stretched.len().to_string()).unwrap_or_default();
            [head, number.as_bytes(), tail].iter().for_each(|bytes| stretched.extend_from_slice(bytes));
        }
        from = part.end;
    }
    [&stretched, &input[from..]].concat()
}

/// Unlike the time on a clock, it does not depend on what else the machine does.
fn cpu_time_of(work: impl FnOnce()) -> Duration {
    let now = || Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).expect("it is never negative");
    let start = now();
    work();
    now() - start
}
