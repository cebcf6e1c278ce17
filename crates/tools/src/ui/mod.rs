//! The tools that show a UI and judge it. They ask an engine for facts and leave the judging to
//! `uihub_analysis`.

pub mod about;
pub mod args;
pub mod audit;
mod budget;
mod captures;
pub mod compare;
mod content;
mod copies;
pub mod explain;
pub mod gallery;
pub mod inspect;
pub mod interact;
mod libraries;
pub mod list_targets;
pub mod live;
mod look;
mod pages;
mod plain_state;
mod project_files;
mod recordings;
pub mod reload;
mod resolve;
pub mod save_flow;
pub mod screenshot;
mod short_paths;
mod stand_ins;
mod told;
pub mod usages;
mod uss;
mod view;
