//! The hub: engines dial in on one side, agents call tools on the other.

pub mod auth;
pub mod client;
pub mod commands;
pub mod http;
pub mod mdns;
pub mod server;
pub mod settings;
pub mod state_dir;
pub mod store;
pub mod tls;
