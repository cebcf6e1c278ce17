//! The engine through its public front, on real files.

mod cascade;
mod controls;
mod corpus;
mod documents;
mod files;
mod fuzz;
mod interact;
mod limits;
mod support;
mod views;
