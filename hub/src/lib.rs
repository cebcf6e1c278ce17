//! The hub: engines dial in on one side, agents call tools on the other.

mod activity;
mod audit;
mod auth;
mod budget;
mod client;
pub mod commands;
mod dashboard;
mod hosted;
mod http;
mod hub;
mod ids;
mod jobs;
mod json;
mod link;
mod mcp;
mod mdns;
mod metrics;
mod on_demand;
mod router;
mod server;
mod settings;
mod snippets;
mod state_dir;
mod store;
mod switchboard;
mod team;
mod text;
mod tls;
mod tools;
mod usage;
mod web_sdk;
mod withheld;

pub use budget::Allocator;
use hub::Hub;
