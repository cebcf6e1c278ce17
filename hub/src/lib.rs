//! The hub: engines dial in on one side, agents call tools on the other.

pub mod activity;
pub mod audit;
pub mod auth;
pub mod client;
pub mod commands;
pub mod dashboard;
pub mod http;
mod hub;
mod ids;
mod jobs;
mod json;
pub mod link;
pub mod mcp;
pub mod mdns;
pub mod metrics;
mod on_demand;
pub mod router;
pub mod server;
pub mod settings;
pub mod snippets;
pub mod state_dir;
pub mod store;
pub mod switchboard;
pub mod team;
pub mod text;
pub mod tls;
pub mod tools;
pub mod web_sdk;

pub use hub::Hub;
