//! The engine through its public front, on real files.

mod boxes;
mod cascade;
mod controls;
mod corpus;
mod documents;
mod files;
mod fuzz;
mod interact;
mod layout;
mod limits;
mod paint;
mod styles;
mod support;
mod text;
mod truth;
mod views;
