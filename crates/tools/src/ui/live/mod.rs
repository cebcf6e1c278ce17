//! The live view. A [`Viewer`] is one person's seat at a running target: it is shown what the target's one feed
//! captures, and its [`Hand`] sends that person's input.

mod feed;
mod feeds;
mod hand;
mod screen;
mod standing;
mod viewer;

pub use self::{
    hand::{Hand, LiveInput, PickedElement, RecordedInput},
    screen::{LiveElement, LiveScreen},
    viewer::{Participant, Presence, Sight, Viewer},
};
