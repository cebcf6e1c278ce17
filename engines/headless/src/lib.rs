//! Lays out and paints Unity's UXML and USS without Unity.
//!
//! [`Project`] answers the protocol's methods for one folder. A view goes through these phases:
//!
//! | phase | module | gives |
//! |---|---|---|
//! | find and read | `assets`, `loader` | files, by path, GUID or resource name |
//! | parse | `uihub_uitk` | documents and sheets, with diagnostics |
//! | instantiate | `instantiate`, `controls` | a [`tree`] of elements with Unity's inner parts |
//! | cascade | `cascade` | a computed [`style`] for each element |
//! | lay out | [`layout`], [`text`] | rectangles |
//! | paint | [`paint`] | pixels |
//!
//! `rendering` runs the phases for one call, and applies its state and input in between.
//! [`link`] serves a project to a hub. [`frozen`] shows a folder on every core, for one run of a command.

mod assets;
mod cascade;
mod check;
mod controls;
pub mod font;
pub mod frozen;
pub mod geometry;
pub mod images;
mod instantiate;
pub mod layout;
pub mod limits;
pub mod link;
mod loader;
mod marks;
pub mod meter;
mod notes;
pub mod paint;
mod plain_path;
mod project;
#[doc(hidden)]
pub mod readers;
mod rendering;
mod sheets;
mod spelling;
pub mod style;
pub mod text;
mod theme;
pub mod tree;
mod widget;

pub use plain_path::plain_path;
pub use project::Project;
