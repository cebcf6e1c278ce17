//! The tools that show a UI and judge it. They ask an engine for facts and leave the judging to
//! `uihub_analysis`.

mod about;
mod args;
pub mod audit;
mod budget;
mod captures;
pub mod compare;
pub mod explain;
mod gallery;
pub mod inspect;
pub mod interact;
mod libraries;
pub mod list_targets;
mod pages;
pub mod reload;
mod resolve;
pub mod screenshot;
mod view;

/// What the view tools keep between calls.
#[derive(Default)]
pub struct Memory {
    libraries: libraries::Libraries,
    captures: captures::Captures,
}

impl Memory {
    /// Drops what is too old, or takes memory that work waits for.
    pub fn tick(&self, budget: &crate::budget::Budget) {
        self.captures.tick(budget);
    }
}
