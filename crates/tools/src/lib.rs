//! The tools that agents call. Each is one file that implements [`Tool`], and one line in [`BUILT_IN`].

mod agent;
mod arguments;
mod built_in;
mod checked_arguments;
mod context;
mod custom;
mod dispatch;
mod guard;
mod heavy;
mod holds;
mod hub;
mod in_process;
mod job_result;
mod jobs;
mod list_projects;
mod list_tasks;
mod memory;
mod once;
mod record;
#[cfg(test)]
mod reference;
mod reply;
mod run_task;
mod scene;
pub mod schema;
mod select_project;
pub mod status;
mod task_reply;
mod tool;
pub mod ui;
mod unsupported;

pub use agent::Agent;
pub use built_in::{BUILT_IN, BuiltIn, built_in_names, is_built_in};
pub use context::Context;
pub use hub::Hub;
pub use in_process::InProcess;
pub use list_projects::ProjectSummary;
pub use reply::{Reply, ToolResult, base64, base64_engine, picture_type};
pub use tool::{Listing, Tool, TypedTool};

pub type JsonObject = serde_json::Map<String, serde_json::Value>;
